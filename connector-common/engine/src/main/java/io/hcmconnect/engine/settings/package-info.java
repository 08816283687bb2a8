/** Typed values for declared settings and options. */
@NullMarked
package io.hcmconnect.engine.settings;

import org.jspecify.annotations.NullMarked;
