package io.hcmconnect.sync.state;

import io.hcmconnect.spi.result.Checkpoint;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/**
 * Where a named feed stands.
 *
 * @param fingerprint a hash of each part of the query; empty before the first run
 * @param since how the feed began, if not with a full read: {@code now} or an instant
 * @param cursor absent until a run has stored one
 * @param watermark the end of the last delivered window, by the server's clock
 * @param period the first day of the pay period that the cursor was stored for
 * @param reconciled when the ledger was last compared with the source; absent while a baseline is unfinished
 * @param requeried whether that unfinished baseline follows a changed query, which explains any number of deletes
 */
public record Position(
        Map<String, String> fingerprint,
        Optional<String> since,
        Optional<Map<String, String>> cursor,
        Optional<Instant> watermark,
        Optional<LocalDate> period,
        Optional<Instant> reconciled,
        boolean requeried) {
    /** Before a baseline. */
    public static Position start(Map<String, String> fingerprint, Optional<String> since, boolean requeried) {
        return new Position(
                fingerprint, since, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), requeried);
    }

    public Position at(Checkpoint checkpoint, Optional<LocalDate> newPeriod) {
        return new Position(
                fingerprint,
                since,
                Optional.of(checkpoint.cursor()),
                Optional.of(checkpoint.through()),
                newPeriod,
                reconciled,
                requeried);
    }

    public Position reconciledAt(Instant time) {
        return new Position(fingerprint, since, cursor, watermark, period, Optional.of(time), false);
    }
}
