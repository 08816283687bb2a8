/** Keeps large metadata on disk. */
@NullMarked
package io.hcmconnect.successfactors.cache;

import org.jspecify.annotations.NullMarked;
