package io.hcmconnect.spi.result;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * Once everything before it is delivered, the host stores this cursor together with the feed's keyed state.
 *
 * @param from where the window began, by the server's clock; absent for a full read
 * @param through where it ended
 */
public record Checkpoint(Map<String, String> cursor, Optional<Instant> from, Instant through) implements FeedItem {
    public Checkpoint {
        cursor = Map.copyOf(cursor);
    }
}
