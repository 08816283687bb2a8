/** Whole reads over HTTP, each in a process of its own. */
@NullMarked
package io.hcmconnect.benchmarks.extract;

import org.jspecify.annotations.NullMarked;
