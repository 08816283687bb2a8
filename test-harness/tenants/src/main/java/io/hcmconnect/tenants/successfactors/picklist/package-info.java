/** The tenant's pick lists, which every API shares. */
@NullMarked
package io.hcmconnect.tenants.successfactors.picklist;

import org.jspecify.annotations.NullMarked;
