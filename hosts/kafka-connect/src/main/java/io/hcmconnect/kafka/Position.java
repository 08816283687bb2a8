package io.hcmconnect.kafka;

import io.hcmconnect.engine.request.RequestOptions;
import io.hcmconnect.spi.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * How far one source has got: what Connect stores as its offset. It holds moments, hashes and record keys.
 *
 * @param definition a hash of each part of the source's definition
 * @param ran when the last complete run ended
 * @param cursor the feed's; empty before its first checkpoint
 * @param unsettled whether the topic may hold records that going on from the cursor would not put right
 * @param deltas whether the feed has ever given a delta
 * @param rejected keys to read again for both topics, each with the hash of what was last sent, if anything was
 * @param ahead keys whose whole record was read after the checkpoint, each with that record's hash
 */
record Position(
        Map<String, String> definition,
        Instant ran,
        Map<String, String> cursor,
        boolean unsettled,
        boolean deltas,
        Map<String, String> rejected,
        Map<String, String> ahead) {

    static Position first(Map<String, String> definition) {
        Map<String, String> hashes = new HashMap<>();
        definition.forEach((part, text) -> hashes.put(part, hash(Json.of(text))));
        return new Position(hashes, Instant.EPOCH, Map.of(), false, false, Map.of(), Map.of());
    }

    /** @throws ConnectException unless {@link #offset} wrote it */
    static Position of(Map<String, ?> offset) {
        Map<String, String> flat = new HashMap<>();
        offset.forEach((name, value) -> flat.put(name, String.valueOf(value)));
        try {
            return new Position(
                    RequestOptions.under(flat, "definition."),
                    Instant.parse(flat.getOrDefault("ran", "")),
                    RequestOptions.under(flat, "cursor."),
                    Boolean.parseBoolean(flat.get("unsettled")),
                    Boolean.parseBoolean(flat.get("deltas")),
                    RequestOptions.under(flat, "rejected."),
                    RequestOptions.under(flat, "ahead."));
        } catch (DateTimeParseException e) {
            throw new ConnectException("This connector did not write that offset.", e);
        }
    }

    static String hash(Json json) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(json.bytes()), 0, 12);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Connect takes only a flat map. */
    Map<String, String> offset() {
        Map<String, String> flat = new TreeMap<>(Map.of(
                "ran", ran.toString(), "unsettled", String.valueOf(unsettled), "deltas", String.valueOf(deltas)));
        Map.of("definition.", definition, "cursor.", cursor, "rejected.", rejected, "ahead.", ahead)
                .forEach((prefix, entries) -> entries.forEach((name, value) -> flat.put(prefix + name, value)));
        return flat;
    }

    /** The parts of the definition that differ from another's. */
    List<String> differences(Position other) {
        return definition.keySet().stream()
                .filter(part -> !Objects.equals(definition.get(part), other.definition.get(part)))
                .sorted()
                .toList();
    }

    Position unsettledAt(Map<String, String> since, boolean byDeltas) {
        return new Position(definition, ran, since, true, byDeltas, rejected, ahead);
    }

    /** At the end of a run. */
    Position settledAt(Map<String, String> reached, Map<String, String> nowRejected, Map<String, String> nowAhead) {
        return new Position(definition, Instant.now(), reached, false, deltas, nowRejected, nowAhead);
    }
}
