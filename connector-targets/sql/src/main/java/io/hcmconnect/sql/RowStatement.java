package io.hcmconnect.sql;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The INSERT, UPDATE or DELETE of rows that give the same columns. */
record RowStatement(Database database, Table table, Action action, List<Column> columns, List<Row> rows) {
    /** Longer statements are no faster. */
    private static final int ROWS_PER_INSERT = 100;

    /**
     * @param unmatched takes each row whose key the table lacks, with the reason
     * @return false if the database passed over a row that it should have inserted or updated
     */
    boolean execute(Session session, BiConsumer<Row, String> unmatched) throws SQLException {
        if (inserts()) {
            int step = Math.min(ROWS_PER_INSERT, TableSource.MAX_PARAMETERS / columns.size());
            int whole = rows.size() - rows.size() % step;
            return insertAll(session, rows.subList(0, whole), step)
                    && insertAll(session, rows.subList(whole, rows.size()), rows.size() - whole);
        }
        String text = byKey();
        List<Column> bound = Stream.concat(assigned().stream(), key().stream()).toList();
        int[] counts = session.executeBatch(rows.stream()
                .map(row -> new Sql(text, parameters(List.of(row), bound)))
                .toList());
        for (int index = 0; index < counts.length; index++) {
            Row row = rows.get(index);
            if (counts[index] == 0 && exists(session, row)) {
                return false;
            } else if (counts[index] == 0) {
                unmatched.accept(row, noSuchRow(row));
            }
        }
        return true;
    }

    /** The statements travel together, each with so many rows. */
    private boolean insertAll(Session session, List<Row> some, int step) throws SQLException {
        if (some.isEmpty()) {
            return true;
        }
        String text = insert(step);
        int[] counts = session.executeBatch(IntStream.range(0, some.size() / step)
                .mapToObj(index -> new Sql(text, parameters(some.subList(index * step, (index + 1) * step), columns)))
                .toList());
        return IntStream.of(counts).allMatch(count -> count == step);
    }

    /** Whether it is an upsert that can only update, as when its rows lack a required column. */
    boolean cannotAddRows() {
        return action == Action.UPSERT && !inserts();
    }

    /** Finds the rows that {@link #execute} would leave unmatched, and writes nothing. */
    void findUnmatched(Session session, BiConsumer<Row, String> unmatched) throws SQLException {
        for (Row row : rows) {
            if (!exists(session, row)) {
                unmatched.accept(row, noSuchRow(row));
            }
        }
    }

    Plan.Request plan() {
        return new Plan.Request(
                inserts() ? insert(1) : byKey(),
                rows.stream()
                        .map(row -> JsonTrees.write(row.values()).toString())
                        .collect(Collectors.joining("\n")));
    }

    /** Both databases refuse an upsert that could not be a new row, even where it would only update an old one. */
    private boolean inserts() {
        return action == Action.CREATE
                || (action == Action.UPSERT && obstaclesToInserting().isEmpty());
    }

    private List<String> obstaclesToInserting() {
        return table.columns().values().stream()
                .filter(column ->
                        column.input() == (columns.contains(column) ? Column.Input.NONE : Column.Input.REQUIRED))
                .map(column -> (column.input() == Column.Input.NONE ? "cannot give " : "needs ") + column.name())
                .toList();
    }

    private String insert(int rowCount) {
        String insert = "INSERT%s INTO %s (%s) VALUES %s"
                .formatted(
                        database.conflictClause(),
                        table.quoted(),
                        each(columns, Column::quoted, ", "),
                        Sql.repeat("(" + Sql.repeat("?", columns.size()) + ")", rowCount));
        return action == Action.CREATE
                ? insert
                : "%s ON CONFLICT (%s) DO UPDATE SET %s"
                        .formatted(
                                insert,
                                Sql.quoteAll(table.key()),
                                each(assigned(), column -> column.quoted() + " = excluded." + column.quoted(), ", "));
    }

    private String byKey() {
        return action == Action.DELETE
                ? "DELETE FROM " + table.quoted() + whereKey()
                : "UPDATE" + database.conflictClause() + " " + table.quoted() + " SET "
                        + each(assigned(), column -> column.quoted() + " = ?", ", ") + whereKey();
    }

    private String whereKey() {
        return " WHERE " + each(key(), column -> column.quoted() + " = ?", " AND ");
    }

    /** A row that has only its key assigns that, so that it still counts as written. */
    private List<Column> assigned() {
        if (action == Action.DELETE) {
            return List.of();
        }
        List<Column> others = columns.stream()
                .filter(column -> !table.key().contains(column.name()))
                .toList();
        return others.isEmpty() ? columns : others;
    }

    private List<Column> key() {
        return table.key().stream().map(table::column).toList();
    }

    /** A trigger or a policy can keep a row from a DELETE. Taken for not found, it would count as gone. */
    private boolean exists(Session session, Row row) throws SQLException {
        Sql query = new Sql("SELECT 1 FROM " + table.quoted() + whereKey(), parameters(List.of(row), key()));
        return !session.list(query, found -> true).isEmpty();
    }

    private String noSuchRow(Row row) {
        return "%s has no row with the key '%s'%s."
                .formatted(
                        table.name(),
                        row.key(table.key()).orElse(""),
                        action == Action.UPSERT
                                ? ", and a new one " + String.join(" and ", obstaclesToInserting())
                                : "");
    }

    private List<@Nullable Object> parameters(List<Row> some, List<Column> bound) {
        List<@Nullable Object> parameters = new ArrayList<>(some.size() * bound.size());
        for (Row row : some) {
            for (Column column : bound) {
                JsonNode value = row.values().get(column.name());
                parameters.add(value.isNull() ? null : database.parameter(column, column.spelling(value)));
            }
        }
        return parameters;
    }

    private static String each(List<Column> some, Function<Column, String> spelling, String separator) {
        return some.stream().map(spelling).collect(Collectors.joining(separator));
    }
}
