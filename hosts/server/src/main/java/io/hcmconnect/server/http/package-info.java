/** One HTTP exchange, as the rest of the server sees it. */
@NullMarked
package io.hcmconnect.server.http;

import org.jspecify.annotations.NullMarked;
