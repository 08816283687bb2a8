/** Wording that error messages share. */
@NullMarked
package io.hcmconnect.engine.text;

import org.jspecify.annotations.NullMarked;
