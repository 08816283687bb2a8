/** The state file: cursors, receipts and the ledger. */
@NullMarked
package io.hcmconnect.sync.state;

import org.jspecify.annotations.NullMarked;
