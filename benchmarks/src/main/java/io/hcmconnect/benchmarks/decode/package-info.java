/** From one page of bytes to one JSON line a record, on one warmed thread. */
@NullMarked
package io.hcmconnect.benchmarks.decode;

import org.jspecify.annotations.NullMarked;
