package io.hcmconnect.spi.result;

import io.hcmconnect.spi.Json;
import java.util.Optional;

/**
 * One whole record.
 *
 * @param key in the form of {@link RecordKey}, where the object has one
 */
public record Document(Optional<String> key, Json json) implements ReadItem {
    public Document withJson(Json other) {
        return new Document(key, other);
    }
}
