/** A simulated SAP SuccessFactors tenant. */
@NullMarked
package io.hcmconnect.tenants.successfactors;

import org.jspecify.annotations.NullMarked;
