/** Decides about each record, and makes the target's rows of it. */
@NullMarked
package io.hcmconnect.flows.mapping;

import org.jspecify.annotations.NullMarked;
