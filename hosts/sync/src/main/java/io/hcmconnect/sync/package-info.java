/** The delivery loop: from a feed, through a host's step, to a target, losing nothing. */
@NullMarked
package io.hcmconnect.sync;

import org.jspecify.annotations.NullMarked;
