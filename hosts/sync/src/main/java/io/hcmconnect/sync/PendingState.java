package io.hcmconnect.sync;

import io.hcmconnect.spi.changes.KeyedState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A feed's keyed state during a run. Its edits count from the checkpoint that follows them. */
final class PendingState implements KeyedState {
    private final Map<String, String> before;
    private final Map<String, String> entries;
    private final Set<String> withheld = new HashSet<>();
    private Map<String, String> atCheckpoint;

    PendingState(Map<String, String> stored) {
        before = stored;
        atCheckpoint = stored;
        entries = new HashMap<>(stored);
    }

    /** Leaves this run's edits of a key unstored, so that the feed makes its announcement again. */
    void withhold(String key) {
        withheld.add(key);
    }

    void checkpoint() {
        atCheckpoint = entries();
    }

    Map<String, String> toStore() {
        Map<String, String> stored = new HashMap<>(atCheckpoint);
        withheld.forEach(key -> stored.compute(key, (same, edited) -> before.get(same)));
        return stored;
    }

    @Override
    public Optional<String> get(String key) {
        return Optional.ofNullable(entries.get(key));
    }

    @Override
    public void put(String key, String value) {
        entries.put(key, value);
    }

    @Override
    public void remove(String key) {
        entries.remove(key);
    }

    @Override
    public Map<String, String> entries() {
        return Map.copyOf(entries);
    }
}
