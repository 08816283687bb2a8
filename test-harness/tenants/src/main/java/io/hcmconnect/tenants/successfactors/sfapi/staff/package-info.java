/** The company as people, who can be found by each of their IDs. */
@NullMarked
package io.hcmconnect.tenants.successfactors.sfapi.staff;

import org.jspecify.annotations.NullMarked;
