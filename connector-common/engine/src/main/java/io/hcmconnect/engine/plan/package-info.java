/** Splits a filter that is past a service's limits into requests that give the same result. */
@NullMarked
package io.hcmconnect.engine.plan;

import org.jspecify.annotations.NullMarked;
