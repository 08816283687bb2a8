package io.hcmconnect.sync.state;

import io.hcmconnect.delivery.BrakeState;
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
 */
public record FeedPosition(
        Map<String, String> fingerprint,
        Optional<String> since,
        Optional<Map<String, String>> cursor,
        Optional<Instant> watermark,
        Optional<LocalDate> period,
        ReconciliationState compared,
        BrakeState brake) {

    /** The position of a feed that has never run. */
    public static final FeedPosition NONE = new FeedPosition(
            Map.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            ReconciliationState.NONE,
            BrakeState.EMPTY);

    /** The position from which a new baseline starts. */
    public FeedPosition restarted(Optional<String> newSince) {
        return new FeedPosition(
                fingerprint, newSince, Optional.empty(), Optional.empty(), Optional.empty(), compared.owed(), brake);
    }

    public FeedPosition at(Checkpoint checkpoint, Optional<LocalDate> newPeriod) {
        return new FeedPosition(
                fingerprint,
                since,
                Optional.of(checkpoint.cursor()),
                Optional.of(checkpoint.through()),
                newPeriod,
                compared,
                brake);
    }

    public FeedPosition with(Map<String, String> newFingerprint) {
        return new FeedPosition(newFingerprint, since, cursor, watermark, period, compared, brake);
    }

    public FeedPosition with(ReconciliationState newCompared) {
        return new FeedPosition(fingerprint, since, cursor, watermark, period, newCompared, brake);
    }

    public FeedPosition with(BrakeState newBrake) {
        return new FeedPosition(fingerprint, since, cursor, watermark, period, compared, newBrake);
    }
}
