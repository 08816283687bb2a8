package io.hcmconnect.sql;

import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.ObjectType.Use;
import io.hcmconnect.spi.metadata.Structure;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A table or a view.
 *
 * @param name as the user gave it
 * @param quoted as statements name it
 * @param columns by name, in the table's order
 * @param key the columns of its primary key
 */
record Table(String name, String quoted, Kind kind, Map<String, Column> columns, List<String> key) {
    enum Kind {
        TABLE,
        VIEW,
        /** It does not exist yet, and a write is to create it. */
        MISSING
    }

    static ObjectSummary summary(String name, boolean view) {
        return view ? new ObjectSummary(name, "view", "", Set.of(Use.QUERY)) : new ObjectSummary(name, "table", "");
    }

    static Table of(String name, String quoted, Kind kind, List<Column> columns, List<String> key) {
        Map<String, Column> byName = new LinkedHashMap<>();
        columns.forEach(
                column -> byName.put(column.name(), kind == Kind.VIEW ? column.with(Column.Input.NONE) : column));
        return new Table(name, quoted, kind, byName, key);
    }

    Column column(String columnName) {
        return Objects.requireNonNull(columns.get(columnName), columnName);
    }

    ObjectType type() {
        Set<Use> uses = EnumSet.of(Use.QUERY);
        if (kind != Kind.VIEW) {
            uses.addAll(key.isEmpty() ? List.of(Use.CREATE) : List.of(Use.CREATE, Use.UPDATE, Use.UPSERT, Use.DELETE));
        }
        return ObjectType.builder(
                        name,
                        Structure.of(
                                name,
                                columns.values().stream().map(Column::field).toList()))
                .keys(key)
                .uses(uses)
                .build();
    }
}
