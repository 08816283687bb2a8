/** How the company appears in SuccessFactors: the IDs and codes on which all its APIs agree. */
@NullMarked
package io.hcmconnect.tenants.successfactors.people;

import org.jspecify.annotations.NullMarked;
