/** Requests to the OData service: its sessions, addresses and errors. */
@NullMarked
package io.hcmconnect.successfactors.odata.http;

import org.jspecify.annotations.NullMarked;
