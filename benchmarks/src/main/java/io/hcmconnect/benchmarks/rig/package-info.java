/** What every suite measures with: processes, timings, targets and tables. */
@NullMarked
package io.hcmconnect.benchmarks.rig;

import org.jspecify.annotations.NullMarked;
