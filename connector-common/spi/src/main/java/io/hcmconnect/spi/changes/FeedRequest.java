package io.hcmconnect.spi.changes;

import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.util.Optional;
import java.util.Set;

/**
 * What to watch.
 *
 * @param query its options include the feed's own
 * @param period for a feed that reports one pay period at a time
 * @param events only changes with one of these events are wanted; empty for all
 */
public record FeedRequest(Query query, Optional<PayPeriod> period, Set<Change.Event> events) {
    /** Both days are included. */
    public record PayPeriod(LocalDate from, LocalDate to) {}

    public FeedRequest {
        events = Set.copyOf(events);
    }

    public static FeedRequest of(Query query) {
        return new FeedRequest(query, Optional.empty(), Set.of());
    }
}
