/** Reads page after page, and starts again without repeats when the service loses its place. */
@NullMarked
package io.hcmconnect.successfactors.paging;

import org.jspecify.annotations.NullMarked;
