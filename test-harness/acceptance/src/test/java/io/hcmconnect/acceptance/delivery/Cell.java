package io.hcmconnect.acceptance.delivery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One of the fields that can be emptied, in one place of a target. */
record Cell(String place, String field) {
    /** No field of the target, but the source's name within a label that is calculated from it. */
    static final String NAME = "name in the label";

    static final List<String> FIELDS = List.of(Table.LABEL, Table.EMAIL, NAME);

    static boolean isFilled(ObjectNode row, String field) {
        return field.equals(NAME)
                ? row.path(Table.LABEL).asText().matches("[^?].* of (Leeds|Lyon|Lima)")
                : row.has(field);
    }

    static boolean isEmptied(ObjectNode row, String field) {
        return field.equals(NAME) ? row.path(Table.LABEL).asText().startsWith("? of ") : !row.has(field);
    }

    static Set<Cell> filledIn(Map<String, ObjectNode> rows) {
        return rows.keySet().stream()
                .flatMap(place -> FIELDS.stream()
                        .filter(field -> isFilled(rows.get(place), field))
                        .map(field -> new Cell(place, field)))
                .collect(Collectors.toSet());
    }
}
