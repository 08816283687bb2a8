package io.hcmconnect.kafka;

import io.hcmconnect.engine.request.RequestOptions;
import io.hcmconnect.spi.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * How far one source has got: what Connect stores as its offset. It holds moments, hashes and record keys.
 *
 * @param definition a hash of each part of the source's definition
 * @param ran when the last complete run ended
 * @param cursor the feed's; empty before its first checkpoint
 * @param unsettled whether the topic may hold records that going on from the cursor would not put right
 * @param rejected keys to read again for both topics; while unsettled, also those of changes that may have been sent
 * @param ahead keys whose record in the topic may be newer than the cursor
 */
record Position(
        Map<String, String> definition,
        Instant ran,
        Map<String, String> cursor,
        boolean unsettled,
        Set<String> rejected,
        Set<String> ahead) {

    static Position first(Map<String, String> definition) {
        Map<String, String> hashes = new HashMap<>();
        definition.forEach((part, text) -> hashes.put(part, hash(Json.of(text))));
        return new Position(hashes, Instant.EPOCH, Map.of(), false, Set.of(), Set.of());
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
                    RequestOptions.under(flat, "rejected.").keySet(),
                    RequestOptions.under(flat, "ahead.").keySet());
        } catch (DateTimeParseException e) {
            throw new ConnectException("This connector did not write that offset.", e);
        }
    }

    private static String hash(Json json) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(json.bytes()), 0, 12);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Connect takes only a flat map. */
    Map<String, String> offset() {
        Map<String, String> flat = new TreeMap<>(Map.of("ran", ran.toString(), "unsettled", String.valueOf(unsettled)));
        definition.forEach((name, value) -> flat.put("definition." + name, value));
        cursor.forEach((name, value) -> flat.put("cursor." + name, value));
        rejected.forEach(key -> flat.put("rejected." + key, ""));
        ahead.forEach(key -> flat.put("ahead." + key, ""));
        return flat;
    }

    /** The parts of the definition that differ from another's. */
    List<String> differences(Position other) {
        return definition.keySet().stream()
                .filter(part -> !Objects.equals(definition.get(part), other.definition.get(part)))
                .sorted()
                .toList();
    }

    Position unsettledAt(Map<String, String> since) {
        return new Position(definition, ran, since, true, rejected, ahead);
    }

    /** At the same cursor, with more keys to read again for both topics. */
    Position unsettledWith(Collection<String> keys) {
        Set<String> again = new HashSet<>(rejected);
        again.addAll(keys);
        return new Position(definition, ran, cursor, true, again, ahead);
    }

    /** At the end of a run. */
    Position settledAt(Map<String, String> reached, Set<String> nowRejected, Set<String> nowAhead) {
        return new Position(definition, Instant.now(), reached, false, nowRejected, nowAhead);
    }
}
