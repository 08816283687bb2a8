/** The server: it runs a folder of flows, and serves the JSON API and the console. */
@NullMarked
package io.hcmconnect.server;

import org.jspecify.annotations.NullMarked;
