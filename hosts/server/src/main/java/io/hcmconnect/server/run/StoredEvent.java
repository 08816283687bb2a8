package io.hcmconnect.server.run;

import io.hcmconnect.spi.event.PushedEvent;
import java.time.Instant;
import java.util.Optional;

/**
 * An event in a flow's inbox.
 *
 * @param due when it is tried next; absent once it is done
 * @param problem why the last attempt was not the end of it, or who dismissed it
 */
public record StoredEvent(
        PushedEvent event,
        String sender,
        Instant received,
        int attempts,
        Optional<Instant> due,
        Optional<String> problem) {
    /** An event that was sent has no problem left. */
    public boolean isDismissed() {
        return due.isEmpty() && problem.isPresent();
    }
}
