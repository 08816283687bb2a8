/** Keeps what is slow to fetch, in memory or on disk, until it is old. */
@NullMarked
package io.hcmconnect.engine.cache;

import org.jspecify.annotations.NullMarked;
