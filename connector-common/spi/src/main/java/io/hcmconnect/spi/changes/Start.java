package io.hcmconnect.spi.changes;

import io.hcmconnect.spi.result.Checkpoint;
import java.time.Instant;
import java.util.Map;

/** Where a run of a feed begins. */
public sealed interface Start {
    /** A full read that hands over to changes with no gap. */
    record Baseline() implements Start {}

    /** No full read: changes from the server's present moment on. */
    record Now() implements Start {}

    /** No full read: changes from a given moment on. */
    record Since(Instant moment) implements Start {}

    /** After the last {@link Checkpoint} that the host stored. */
    record Resume(Map<String, String> cursor) implements Start {
        public Resume {
            cursor = Map.copyOf(cursor);
        }
    }
}
