/** Checks rows, keeps their groups together, sends them in batches, and accounts for each. */
@NullMarked
package io.hcmconnect.engine.write;

import org.jspecify.annotations.NullMarked;
