package io.hcmconnect.sync;

import io.hcmconnect.spi.Json;
import io.hcmconnect.sync.state.Hash;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the user wrote to define a feed, by which a later run notices a changed query. Give text as it was written, not
 * as it was evaluated, so that a new {@code today} is no change. Leave out the period, and whatever cannot change the
 * records, such as the page size. Only hashes are kept.
 */
public record Fingerprint(Map<String, String> hashes) {
    public static final Fingerprint EMPTY = new Fingerprint(Map.of());

    public Fingerprint {
        hashes = Map.copyOf(hashes);
    }

    /** Of several parts, each as {@link #with} takes it. */
    public static Fingerprint of(Map<String, String> parts) {
        Fingerprint all = EMPTY;
        for (Map.Entry<String, String> part : parts.entrySet()) {
            all = all.with(part.getKey(), part.getValue());
        }
        return all;
    }

    /** @param part what a message calls it, such as {@code where}; with empty text it counts as absent */
    public Fingerprint with(String part, String text) {
        Map<String, String> more = new HashMap<>(hashes);
        if (!text.isEmpty()) {
            more.put(part, Hash.of(List.of(Json.of(text))));
        }
        return new Fingerprint(more);
    }

    /** The parts that differ from those of an earlier run. */
    List<String> changedSince(Map<String, String> earlier) {
        return Stream.concat(hashes.keySet().stream(), earlier.keySet().stream())
                .filter(part -> !Objects.equals(hashes.get(part), earlier.get(part)))
                .distinct()
                .sorted()
                .toList();
    }
}
