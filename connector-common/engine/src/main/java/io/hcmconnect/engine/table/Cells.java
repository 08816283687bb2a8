package io.hcmconnect.engine.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Flattens a record into the text of its cells. */
final class Cells {
    private static final String JOINER = "; ";

    private final Columns columns;
    private final Repeats repeats;

    Cells(Columns columns, Repeats repeats) {
        this.columns = columns;
        this.repeats = repeats;
    }

    /** A null or absent value has no entry. */
    Map<Column, String> of(JsonNode record) {
        Map<Column, String> cells = new HashMap<>();
        add(columns.root(), record, cells);
        return cells;
    }

    private void add(Column column, JsonNode value, Map<Column, String> cells) {
        if (value.isArray()) {
            addMembers(column, value, cells);
        } else if (value.isObject() && column.chosen && column.type instanceof Scalar) {
            // The schema was wrong about this field, and the header may already be written.
            put(column, JsonTrees.write(value).toString(), cells);
        } else if (value.isObject()) {
            value.properties().forEach(field -> add(columns.child(column, field.getKey()), field.getValue(), cells));
        } else if (!value.isNull()) {
            put(column, JsonTrees.text(value), cells);
        }
    }

    private void addMembers(Column column, JsonNode array, Map<Column, String> cells) {
        if (repeats == Repeats.JOINED && array.size() > 1) {
            join(column, array, cells);
            return;
        }
        int members = repeats == Repeats.FIRST ? Math.min(1, array.size()) : array.size();
        for (int i = 0; i < members; i++) {
            add(column.chosen ? column : columns.member(column, i), array.get(i), cells);
        }
    }

    private void join(Column column, JsonNode array, Map<Column, String> cells) {
        List<Map<Column, String>> members = new ArrayList<>();
        for (JsonNode member : array) {
            Map<Column, String> own = new HashMap<>();
            add(column, member, own);
            members.add(own);
        }
        members.stream().flatMap(member -> member.keySet().stream()).distinct().forEach(filled -> {
            Stream<String> values = members.stream().map(member -> member.getOrDefault(filled, ""));
            put(filled, values.collect(Collectors.joining(JOINER)), cells);
        });
    }

    private static void put(Column column, String text, Map<Column, String> cells) {
        column.holdsValues = true;
        if (cells.put(column, text) != null) {
            throw new ConnectorException(
                    ConnectorException.Kind.RECORD,
                    ("'%s' has several values, and a cell holds one. Choose among them with [field=value], set 'rows' to"
                                    + " the repeating path, or set 'repeats' to first or joined.")
                            .formatted(column.title));
        }
    }
}
