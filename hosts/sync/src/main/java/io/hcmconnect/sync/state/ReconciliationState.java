package io.hcmconnect.sync.state;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * When the ledger was last compared with the whole source, and what has happened since that calls for another time.
 *
 * @param time absent while a comparison is owed
 * @param mapping a hash of each part of the mapping then; absent before the first run, and in a file of format 1
 * @param day what the mapping had taken from the clock
 */
public record ReconciliationState(
        Optional<Instant> time, Optional<Map<String, String>> mapping, String day, Trust trust) {
    static final ReconciliationState NONE =
            new ReconciliationState(Optional.empty(), Optional.empty(), "", Trust.SOUND);

    /** How far the ledger can be relied on, from best to worst. A completed comparison makes it sound. */
    public enum Trust {
        SOUND,
        /** Some entries were made under another mapping, or before a spell with another target. */
        REVISED,
        /** The target has lost all that it was sent. */
        EMPTIED,
        /** The state file is an old copy. */
        RESTORED,
        /** The feed has run, and the state file knows nothing of it. */
        LOST
    }

    public ReconciliationState owed() {
        return new ReconciliationState(Optional.empty(), mapping, day, trust);
    }

    public ReconciliationState atBest(Trust limit) {
        return new ReconciliationState(time, mapping, day, limit.compareTo(trust) > 0 ? limit : trust);
    }

    public ReconciliationState under(Map<String, String> newMapping) {
        return new ReconciliationState(time, Optional.of(newMapping), day, trust);
    }
}
