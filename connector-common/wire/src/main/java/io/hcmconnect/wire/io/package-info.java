/** Stream plumbing that the other packages share. */
@NullMarked
package io.hcmconnect.wire.io;

import org.jspecify.annotations.NullMarked;
