package io.hcmconnect.kafka;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * What Connect stores for a source. A feed's cursor is in its ledger, and the offset only names a run that the ledger
 * must know. So resetting the offset starts the feed afresh, and a ledger that lacks the run is known to be lost.
 *
 * @param definition a hash of the source's definition, by which an edited query runs at once
 * @param ran when the last run that needs no repeating ended
 * @param run the number of a run that the topic's ledger has finished; absent without a ledger
 */
record SourceOffset(String topic, String definition, Instant ran, Optional<Long> run) {
    static final SourceOffset NONE = new SourceOffset("", "", Instant.EPOCH, Optional.empty());

    /** @throws ConnectException unless this connector wrote it. One of the first format gives only its time. */
    static SourceOffset of(Map<String, String> flat) {
        try {
            return new SourceOffset(
                    flat.getOrDefault("topic", ""),
                    flat.getOrDefault("definition", ""),
                    Instant.parse(flat.getOrDefault("ran", "")),
                    Optional.ofNullable(flat.get("run")).map(Long::valueOf));
        } catch (DateTimeParseException | NumberFormatException e) {
            throw new ConnectException(
                    "This connector did not write that offset. Reset the source's offset, or restore one that it wrote.",
                    e);
        }
    }

    /** A stored offset's values as text; those of {@link #NONE} if there is none. */
    static Map<String, String> flatten(Optional<Map<String, ?>> stored) {
        Map<String, String> flat = new TreeMap<>();
        stored.orElseGet(NONE::flat).forEach((name, value) -> flat.put(name, String.valueOf(value)));
        return flat;
    }

    Map<String, String> flat() {
        Map<String, String> flat =
                new TreeMap<>(Map.of("topic", topic, "definition", definition, "ran", ran.toString()));
        run.ifPresent(number -> flat.put("run", number.toString()));
        return flat;
    }

    boolean vouchesFor(String ledgersTopic) {
        return run.isPresent() && topic.equals(ledgersTopic);
    }
}
