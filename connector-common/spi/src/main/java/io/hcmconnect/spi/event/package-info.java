/** Events that a service pushes. */
@NullMarked
package io.hcmconnect.spi.event;

import org.jspecify.annotations.NullMarked;
