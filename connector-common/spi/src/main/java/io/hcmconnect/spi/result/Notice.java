package io.hcmconnect.spi.result;

import java.util.Optional;

/**
 * Something that the user should know, and that cost no record.
 *
 * @param key the record that it concerns, if it concerns one
 */
public record Notice(Optional<String> key, String message) implements ReadItem, FeedItem {
    public static Notice of(String message) {
        return new Notice(Optional.empty(), message);
    }

    @Override
    public String toString() {
        return key.map(known -> known + ": ").orElse("") + message;
    }
}
