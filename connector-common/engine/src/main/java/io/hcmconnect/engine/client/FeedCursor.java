package io.hcmconnect.engine.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Start;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Where a feed starts. Store {@link #toString}, which is one line of JSON, and read it back with {@link #parse}. It holds
 * moments and record keys, and no other personal data.
 *
 * @param state what the feed remembers of single records, such as its announcements
 * @param rejected the keys of records that could not be delivered, which the next run reads again
 */
public record FeedCursor(Start start, Map<String, String> state, Set<String> rejected) {
    public FeedCursor {
        state = Map.copyOf(state);
        rejected = Set.copyOf(rejected);
    }

    /** A full read, which hands over to changes with no gap. */
    public static FeedCursor baseline() {
        return at(new Start.Baseline());
    }

    /** No full read: changes from the server's present moment on. */
    public static FeedCursor now() {
        return at(new Start.Now());
    }

    /** No full read: changes from a given moment on. */
    public static FeedCursor since(Instant moment) {
        return at(new Start.Since(moment));
    }

    private static FeedCursor at(Start start) {
        return new FeedCursor(start, Map.of(), Set.of());
    }

    /** @throws ConnectorException of kind {@code INVALID} unless {@link #toString} wrote the text */
    public static FeedCursor parse(String text) {
        try {
            JsonNode json = JsonTrees.read(Json.of(text));
            String start = json.path("start").asText();
            FeedCursor cursor = switch (start) {
                case "baseline" -> baseline();
                case "now" -> now();
                case "resume" ->
                    new FeedCursor(
                            new Start.Resume(texts(json.required("cursor"))),
                            texts(json.required("state")),
                            json.required("rejected")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .collect(Collectors.toSet()));
                default -> since(Instant.parse(start));
            };
            if (!cursor.tree().equals(json)) {
                throw new IllegalArgumentException("A part of it would be left out.");
            }
            return cursor;
        } catch (ConnectorException | IllegalArgumentException | DateTimeParseException e) {
            throw new ConnectorException(
                    ConnectorException.Kind.INVALID, "This is not the text of a feed's cursor.", e);
        }
    }

    private static Map<String, String> texts(JsonNode object) {
        return object.propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().asText()));
    }

    @Override
    public String toString() {
        return JsonTrees.write(tree()).toString();
    }

    private ObjectNode tree() {
        ObjectNode json = JsonTrees.object();
        if (start instanceof Start.Resume resume) {
            json.put("start", "resume");
            new TreeMap<>(resume.cursor()).forEach(json.putObject("cursor")::put);
            new TreeMap<>(state).forEach(json.putObject("state")::put);
            new TreeSet<>(rejected).forEach(json.putArray("rejected")::add);
        } else if (start instanceof Start.Since since) {
            json.put("start", since.moment().toString());
        } else {
            json.put("start", start instanceof Start.Now ? "now" : "baseline");
        }
        return json;
    }
}
