/** SFAPI's envelopes, requests and faults, in SOAP 1.1 and 1.2. */
@NullMarked
package io.hcmconnect.tenants.successfactors.sfapi.soap;

import org.jspecify.annotations.NullMarked;
