/** Writes, and calls of any other operation. */
@NullMarked
package io.hcmconnect.spi.write;

import org.jspecify.annotations.NullMarked;
