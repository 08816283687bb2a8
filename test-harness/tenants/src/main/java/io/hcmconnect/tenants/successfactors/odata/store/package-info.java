/** The rows behind each entity: views of the company, and tables that the tenant holds. */
@NullMarked
package io.hcmconnect.tenants.successfactors.odata.store;

import org.jspecify.annotations.NullMarked;
