package io.hcmconnect.sync;

import io.hcmconnect.spi.ConnectorException;

/** A reconciliation stopped before its deletes. A higher {@link Reconciling#maxDeletePercent} lets it go on. */
public final class TooManyDeletesException extends ConnectorException {
    private final int percent;

    TooManyDeletesException(long deletes, long held, int limit) {
        super(
                Kind.LIMIT,
                ("Reconciliation would delete %d of %d records, more than the limit of %d%%, so it deleted none."
                                + " Check that the account can still see them.")
                        .formatted(deletes, held, limit));
        this.percent = (int) Math.min(100, (deletes * 100 + held - 1) / held);
    }

    /** The lowest limit that allows these deletes. */
    public int percent() {
        return percent;
    }
}
