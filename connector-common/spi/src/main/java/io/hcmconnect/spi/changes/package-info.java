/** Change feeds. */
@NullMarked
package io.hcmconnect.spi.changes;

import org.jspecify.annotations.NullMarked;
