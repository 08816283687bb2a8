package io.hcmconnect.acceptance.feeds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** One employee as a payroll system might keep them: for each thing, the days on which it takes a new value. */
final class Timelines {
    /** Where undated data begins. */
    static final LocalDate ALWAYS = LocalDate.of(1, 1, 1);

    static final String NOTHING = "";

    private final Map<String, NavigableMap<LocalDate, String>> lines = new TreeMap<>();

    static Timelines of(JsonNode kept) {
        Timelines all = new Timelines();
        kept.forEachEntry((name, steps) ->
                steps.forEachEntry((day, value) -> all.line(name).put(LocalDate.parse(day), value.asText())));
        return all;
    }

    String on(String name, LocalDate day) {
        return Objects.requireNonNull(line(name).floorEntry(day)).getValue();
    }

    /** Both days are included. */
    void set(String name, LocalDate first, LocalDate last, String value) {
        NavigableMap<LocalDate, String> line = line(name);
        line.put(last.plusDays(1), on(name, last.plusDays(1)));
        line.subMap(first, true, last, true).clear();
        line.put(first, value);
    }

    /** Without the steps that change nothing, so that it does not matter where slices were cut. */
    JsonNode upTo(LocalDate lastDay) {
        ObjectNode kept = JsonTrees.object();
        lines.forEach((name, line) -> {
            String before = NOTHING;
            for (Map.Entry<LocalDate, String> step : line.headMap(lastDay, true).entrySet()) {
                if (!step.getValue().equals(before)) {
                    kept.withObjectProperty(name).put(step.getKey().toString(), step.getValue());
                }
                before = step.getValue();
            }
        });
        return kept;
    }

    private NavigableMap<LocalDate, String> line(String name) {
        return lines.computeIfAbsent(name, absent -> new TreeMap<>(Map.of(LocalDate.MIN, NOTHING)));
    }
}
