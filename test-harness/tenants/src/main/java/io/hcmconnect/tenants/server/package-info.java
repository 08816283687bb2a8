/** The loopback HTTP server under every simulated tenant, with its request log and injected faults. */
@NullMarked
package io.hcmconnect.tenants.server;

import org.jspecify.annotations.NullMarked;
