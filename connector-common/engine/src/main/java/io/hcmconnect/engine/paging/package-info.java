/** Reading ahead of the consumer, on several threads. */
@NullMarked
package io.hcmconnect.engine.paging;

import org.jspecify.annotations.NullMarked;
