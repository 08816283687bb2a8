/** What a service offers: objects, their fields, and what may be done with each. */
@NullMarked
package io.hcmconnect.spi.metadata;

import org.jspecify.annotations.NullMarked;
