package io.hcmconnect.spi.result;

import java.util.Optional;

/**
 * A record that was asked for and cannot be delivered. The others are not affected.
 *
 * @param key the record's key or else the ID that it was asked for by, if either is known
 * @param reason names the field where one is at fault
 */
public record Rejected(Optional<String> key, String reason) implements ReadItem, FeedItem {
    public static Rejected of(String key, String reason) {
        return new Rejected(Optional.of(key), reason);
    }

    @Override
    public String toString() {
        return key.map(known -> known + ": ").orElse("") + reason;
    }
}
