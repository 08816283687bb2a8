/** Change feeds, through the transaction log or an updated range. */
@NullMarked
package io.hcmconnect.workday.changes;

import org.jspecify.annotations.NullMarked;
