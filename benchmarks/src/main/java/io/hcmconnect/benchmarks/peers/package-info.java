/** The alternatives, written as a competent user would write them. */
@NullMarked
package io.hcmconnect.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
