package io.hcmconnect.spi.event;

import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/**
 * A pointer to something that happened. The record itself must be read.
 *
 * @param id the same when the event is sent again
 * @param keys the names and values that identify what it concerns
 */
public record PushedEvent(String id, String type, Optional<LocalDate> effectiveDate, Map<String, String> keys) {
    public PushedEvent {
        keys = Map.copyOf(keys);
    }
}
