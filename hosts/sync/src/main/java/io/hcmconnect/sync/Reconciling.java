package io.hcmconnect.sync;

import io.hcmconnect.spi.ConnectorException;
import java.time.Duration;
import java.time.Instant;

/**
 * When a feed's ledger is compared with its source, and how much that may delete.
 *
 * @param every how old the last comparison may get; zero for only on request
 * @param maxDeletePercent the share of the target's keys above which it stops; 100 for no limit
 */
public record Reconciling(Duration every, int maxDeletePercent) {
    public static final Reconciling DEFAULT = new Reconciling(Duration.ofDays(7), 10);

    /** In a small feed, a few ordinary deletes are a large share. */
    private static final int FEW = 10;

    public Reconciling {
        if (maxDeletePercent < 0 || maxDeletePercent > 100) {
            throw ConnectorException.invalid(
                    "The share of deletes is a percentage from 0 to 100, not " + maxDeletePercent + ".");
        }
    }

    boolean isDue(Instant last, Instant now) {
        return !every.isZero() && !now.isBefore(last.plus(every));
    }

    boolean isAbnormal(long deletes, long held) {
        boolean few = deletes <= FEW && (deletes < held || held == 1) && maxDeletePercent > 0;
        return !few && deletes * 100 > held * maxDeletePercent;
    }
}
