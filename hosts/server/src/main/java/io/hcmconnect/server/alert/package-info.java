/** Tells people once of each problem of a flow, by email and webhook, and tells them when it is over. */
@NullMarked
package io.hcmconnect.server.alert;

import org.jspecify.annotations.NullMarked;
