/** Runs flows by timer, on request and after events, one run of a flow at a time. */
@NullMarked
package io.hcmconnect.server.run;

import org.jspecify.annotations.NullMarked;
