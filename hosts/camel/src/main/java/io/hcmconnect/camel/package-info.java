/** The {@code hcm:} component for Apache Camel. */
@NullMarked
package io.hcmconnect.camel;

import org.jspecify.annotations.NullMarked;
