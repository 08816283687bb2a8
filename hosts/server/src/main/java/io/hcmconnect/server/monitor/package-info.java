/** What the server tells machines about itself: Prometheus metrics, and a log of JSON lines. */
@NullMarked
package io.hcmconnect.server.monitor;

import org.jspecify.annotations.NullMarked;
