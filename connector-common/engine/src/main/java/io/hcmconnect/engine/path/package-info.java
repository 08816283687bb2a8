/** Field paths and select lists. */
@NullMarked
package io.hcmconnect.engine.path;

import org.jspecify.annotations.NullMarked;
