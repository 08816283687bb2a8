/** Collections that overflow to private temporary files, so that memory does not grow with the data. */
@NullMarked
package io.hcmconnect.engine.spill;

import org.jspecify.annotations.NullMarked;
