/** Turns what a flow says about its source into a feed for the delivery loop. */
@NullMarked
package io.hcmconnect.flows.source;

import org.jspecify.annotations.NullMarked;
