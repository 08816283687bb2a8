/** Limits on what is held in memory, which follow the size of the heap. */
@NullMarked
package io.hcmconnect.engine.limit;

import org.jspecify.annotations.NullMarked;
