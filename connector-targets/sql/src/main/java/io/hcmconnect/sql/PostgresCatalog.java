package io.hcmconnect.sql;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.ObjectSummary;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** PostgreSQL's tables and types. A table is {@code schema.name}, or just its name if the search path finds it. */
final class PostgresCatalog {
    private static final int MAX_NAME_BYTES = 63;
    private static final int MICROSECONDS = 6;

    /** A type's modifier, such as the 10 of {@code varchar(10)}, is stored with this added. It is -1 if there is none. */
    private static final int MODIFIER_OFFSET = 4;

    private static final String RELATIONS = """
            SELECT c.oid, n.nspname::text AS schema, c.relname::text AS name, c.relkind IN ('v', 'm') AS view,
                   pg_catalog.pg_table_is_visible(c.oid) AS visible
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^(pg_|information_schema$)'
            """;

    /** A domain counts as the type that it is based on. */
    private static final String COLUMNS = """
            SELECT a.attname AS name, pg_catalog.format_type(a.atttypid, a.atttypmod) AS declared,
                   CASE base.typtype WHEN 'e' THEN 'text' ELSE base.typname END AS type,
                   CASE t.typtype WHEN 'd' THEN t.typtypmod ELSE a.atttypmod END AS modifier,
                   a.attgenerated <> '' OR a.attidentity = 'a' AS generated,
                   (a.attnotnull OR t.typnotnull) AND NOT a.atthasdef AND t.typdefault IS NULL AND a.attidentity = ''
                       AS required,
                   array_position(k.conkey, a.attnum) AS key_position
            FROM pg_catalog.pg_attribute a
            JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
            JOIN pg_catalog.pg_type base ON base.oid = CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END
            LEFT JOIN pg_catalog.pg_constraint k ON k.conrelid = a.attrelid AND k.contype = 'p'
            WHERE a.attrelid = ? AND a.attnum > 0 AND NOT a.attisdropped
            ORDER BY a.attnum
            """;

    private record Relation(long oid, String schema, String name, boolean view, boolean visible) {
        static Relation of(ResultSet row) throws SQLException {
            return new Relation(
                    row.getLong("oid"),
                    row.getString("schema"),
                    row.getString("name"),
                    row.getBoolean("view"),
                    row.getBoolean("visible"));
        }

        ObjectSummary summary() {
            return Table.summary(visible ? name : schema + "." + name, view);
        }
    }

    private PostgresCatalog() {}

    static List<ObjectSummary> tables(Session session) throws SQLException {
        return session.list(
                Sql.of(RELATIONS + "ORDER BY 2, 3"), row -> Relation.of(row).summary());
    }

    static Optional<Table> table(Session session, String name) throws SQLException {
        List<Relation> found = session.list(
                Sql.of(
                        "SELECT * FROM (" + RELATIONS + ") r WHERE (name = ? AND visible) OR schema || '.' || name = ?"
                                + " ORDER BY visible DESC",
                        name,
                        name),
                Relation::of);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Relation relation = found.get(0);
        Map<Integer, String> key = new TreeMap<>();
        List<Column> columns = session.list(Sql.of(COLUMNS, relation.oid()), row -> {
            if (row.getInt("key_position") > 0) {
                key.put(row.getInt("key_position"), row.getString("name"));
            }
            return column(
                            row.getString("name"),
                            row.getString("declared"),
                            row.getString("type"),
                            row.getInt("modifier"))
                    .with(Column.Input.of(row.getBoolean("generated"), row.getBoolean("required")));
        });
        return Optional.of(Table.of(
                name,
                Sql.quote(relation.schema()) + "." + Sql.quote(relation.name()),
                relation.view() ? Table.Kind.VIEW : Table.Kind.TABLE,
                columns,
                List.copyOf(key.values())));
    }

    static Column newColumn(String name, ColumnType type) {
        String declared = switch (type) {
            case TEXT, OTHER -> "text";
            case BOOLEAN -> "bool";
            case INTEGER -> "int8";
            case DECIMAL -> "numeric";
            case DATE -> "date";
            case LOCAL_DATE_TIME -> "timestamp";
            case INSTANT -> "timestamptz";
            case TIME -> "time";
            case BINARY -> "bytea";
            case JSON -> "jsonb";
        };
        return column(newName(name), declared, declared, -1);
    }

    /** PostgreSQL would cut a longer one without an error. */
    static String newName(String name) {
        if (name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
            throw ConnectorException.invalid(
                    "'%s' is longer than the %d bytes that a name has in PostgreSQL.".formatted(name, MAX_NAME_BYTES));
        }
        return name;
    }

    private static Column column(String name, String declared, String type, int modifier) {
        BiFunction<ColumnType, Capacity, Column> holding =
                (values, capacity) -> new Column(name, declared, values, capacity, Column.Input.OPTIONAL);
        int size = modifier - MODIFIER_OFFSET;
        Capacity seconds = Capacity.fractionalSeconds(modifier < 0 ? MICROSECONDS : modifier);
        return switch (type) {
            case "text", "citext", "uuid" -> holding.apply(ColumnType.TEXT, Capacity.ANY);
            case "varchar", "bpchar" ->
                holding.apply(ColumnType.TEXT, size < 0 ? Capacity.ANY : Capacity.characters(size));
            case "bool" -> holding.apply(ColumnType.BOOLEAN, Capacity.ANY);
            case "int2" -> holding.apply(ColumnType.INTEGER, Capacity.bits(Short.SIZE));
            case "int4" -> holding.apply(ColumnType.INTEGER, Capacity.bits(Integer.SIZE));
            case "int8" -> holding.apply(ColumnType.INTEGER, Capacity.bits(Long.SIZE));
            // The precision is in the upper half, and the scale is a signed number in the lowest 11 bits.
            case "numeric" ->
                holding.apply(
                        ColumnType.DECIMAL, size < 0 ? Capacity.ANY : Capacity.digits(size >> 16, (size << 21) >> 21));
            case "float4" -> holding.apply(ColumnType.DECIMAL, Capacity.FLOAT);
            case "float8" -> holding.apply(ColumnType.DECIMAL, Capacity.DOUBLE);
            case "date" -> holding.apply(ColumnType.DATE, Capacity.ANY);
            case "timestamp" -> holding.apply(ColumnType.LOCAL_DATE_TIME, seconds);
            case "timestamptz" -> holding.apply(ColumnType.INSTANT, seconds);
            case "time" -> holding.apply(ColumnType.TIME, seconds);
            case "bytea" -> holding.apply(ColumnType.BINARY, Capacity.BASE64);
            case "json", "jsonb" -> holding.apply(ColumnType.JSON, Capacity.ANY);
            default -> holding.apply(ColumnType.OTHER, Capacity.ANY);
        };
    }
}
