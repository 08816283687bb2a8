/** The command that runs the benchmarks. */
@NullMarked
package io.hcmconnect.benchmarks;

import org.jspecify.annotations.NullMarked;
