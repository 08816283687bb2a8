/** What reads and change feeds yield. */
@NullMarked
package io.hcmconnect.spi.result;

import org.jspecify.annotations.NullMarked;
