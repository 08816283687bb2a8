/** Numbered pages, read ahead and shown complete. */
@NullMarked
package io.hcmconnect.workday.paging;

import org.jspecify.annotations.NullMarked;
