/** Calculated fields and filters: paths, CEL, and text with placeholders. */
@NullMarked
package io.hcmconnect.flows.calc;

import org.jspecify.annotations.NullMarked;
