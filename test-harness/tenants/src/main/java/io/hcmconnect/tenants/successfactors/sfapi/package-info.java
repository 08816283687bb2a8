/** The SOAP API of the simulated SuccessFactors tenant: sessions, operations and paging. */
@NullMarked
package io.hcmconnect.tenants.successfactors.sfapi;

import org.jspecify.annotations.NullMarked;
