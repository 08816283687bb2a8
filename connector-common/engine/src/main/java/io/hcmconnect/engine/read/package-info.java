/** The read pipeline, and what a connector gives it. */
@NullMarked
package io.hcmconnect.engine.read;

import org.jspecify.annotations.NullMarked;
