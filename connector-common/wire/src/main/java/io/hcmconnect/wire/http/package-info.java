/** HTTP with bounded retries, a cap on concurrent requests, and failures that name their cause. */
@NullMarked
package io.hcmconnect.wire.http;

import org.jspecify.annotations.NullMarked;
