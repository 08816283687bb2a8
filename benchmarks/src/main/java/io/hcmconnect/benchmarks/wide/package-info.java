/** Every feature through every interface that offers it, on a small input and one ten times as large. */
@NullMarked
package io.hcmconnect.benchmarks.wide;

import org.jspecify.annotations.NullMarked;
