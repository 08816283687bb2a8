package io.hcmconnect.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.write.Batch;
import io.hcmconnect.engine.write.Group;
import io.hcmconnect.engine.write.MetadataTarget;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.write.Outcome.Status;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes a batch in one transaction. If the database refuses that because of a row, each half is tried in a transaction
 * of its own, and so on until the bad rows stand alone. Savepoints would not do, as a deferred constraint fails only at
 * the commit.
 */
final class TableTarget extends MetadataTarget {
    /** One batch at a time, since a row may refer to an earlier one. */
    private static final Limits LIMITS = new Limits(1000, 1000, 1);

    private final Database database;
    private final Table table;
    private boolean missing;

    TableTarget(Database database, Table table, Action action) {
        super(allowing(table, action), action);
        this.database = database;
        this.table = table;
        this.missing = table.kind() == Table.Kind.MISSING;
    }

    private static ObjectType allowing(Table table, Action action) {
        if (table.kind() == Table.Kind.VIEW) {
            throw ConnectorException.invalid(table.name() + " is a view, and can only be read.");
        } else if (table.key().isEmpty() && action != Action.CREATE) {
            throw ConnectorException.invalid(
                    table.name() + " has no primary key to find a row by, so it allows only the action create.");
        }
        return table.type();
    }

    @Override
    public Limits limits() {
        return LIMITS;
    }

    @Override
    public boolean isMissing() {
        return missing;
    }

    @Override
    public List<String> faults(ObjectNode values) {
        if (values.isEmpty()) {
            return List.of("The row has no values.");
        }
        List<String> faults = new ArrayList<>();
        for (Map.Entry<String, JsonNode> value : values.properties()) {
            if (action() != Action.DELETE || table.key().contains(value.getKey())) {
                table.column(value.getKey()).fault(value.getValue()).ifPresent(faults::add);
            }
        }
        return faults;
    }

    @Override
    public Plan plan(Batch batch) {
        List<RowStatement> statements = statements(Group.rowsOf(batch.groups()));
        for (RowStatement statement : statements) {
            if (!missing && statement.cannotAddRows()) {
                database.inSession(session -> {
                    statement.findUnmatched(session, batch::notFound);
                    return statement;
                });
            }
        }
        List<Plan.Request> requests =
                statements.stream().map(RowStatement::plan).toList();
        return new Plan(
                requests,
                missing && addsRows()
                        ? List.of("The table is missing, and is created first: "
                                + NewTable.statement(table).text())
                        : List.of());
    }

    @Override
    public void send(Batch batch) {
        List<Row> rows = Group.rowsOf(batch.groups());
        if (missing && !addsRows()) {
            rows.forEach(row -> batch.notFound(row, "The table " + table.name() + " does not exist yet."));
            return;
        } else if (missing) {
            create();
        }
        database.inSession(session -> {
            // A row may have been refused only for want of a later one, as an employee is for the manager's.
            List<Row> tried = rows;
            List<Row> refused = write(session, batch, tried);
            while (!refused.isEmpty() && refused.size() < tried.size()) {
                tried = refused;
                refused = write(session, batch, tried);
            }
            return refused;
        });
    }

    private boolean addsRows() {
        return action() == Action.CREATE || action() == Action.UPSERT;
    }

    private void create() {
        database.createIfMissing();
        missing = database.inSession(session -> {
            session.execute(NewTable.statement(table));
            session.commit();
            return false;
        });
    }

    /** Settles the rows, and gives those that the database refused. */
    private List<Row> write(Session session, Batch batch, List<Row> rows) throws SQLException {
        Optional<String> fault = attempt(session, batch, rows);
        if (fault.isEmpty()) {
            return List.of();
        }
        session.rollback();
        if (rows.size() == 1) {
            batch.settle(rows.get(0), Status.REJECTED, fault.get());
            return rows;
        }
        int half = rows.size() / 2;
        List<Row> refused = new ArrayList<>(write(session, batch, rows.subList(0, half)));
        refused.addAll(write(session, batch, rows.subList(half, rows.size())));
        return refused;
    }

    /** Commits and settles all the rows, or else says what is wrong with one of them. */
    private Optional<String> attempt(Session session, Batch batch, List<Row> rows) throws SQLException {
        IdentityHashMap<Row, String> unmatched = new IdentityHashMap<>();
        try {
            for (RowStatement statement : statements(rows)) {
                if (!statement.execute(session, unmatched::put)) {
                    return Optional.of("The database skipped the row without an error, as a trigger or a rule can.");
                }
            }
            rows.forEach(row -> batch.settle(row, Status.UNKNOWN, "The database did not confirm the commit."));
            session.commit();
        } catch (SQLException e) {
            return Optional.of(database.rowFault(e).orElseThrow(() -> e));
        }
        rows.forEach(row -> batch.settle(row, Status.APPLIED, ""));
        unmatched.forEach(batch::notFound);
        return Optional.empty();
    }

    /** A column that a row leaves out must stay as it is, so each set of columns has a statement of its own. */
    private List<RowStatement> statements(List<Row> rows) {
        Map<Set<String>, List<Row>> byColumns = new LinkedHashMap<>();
        List<Row> alike = new ArrayList<>();
        for (Row row : rows) {
            if (alike.isEmpty() || !givesTheSameColumns(alike.get(0).values(), row.values())) {
                Set<String> given =
                        row.values().propertyStream().map(Map.Entry::getKey).collect(Collectors.toSet());
                alike = byColumns.computeIfAbsent(given, any -> new ArrayList<>());
            }
            alike.add(row);
        }
        return byColumns.entrySet().stream()
                .map(each -> new RowStatement(
                        database,
                        table,
                        action(),
                        table.columns().values().stream()
                                .filter(column -> each.getKey().contains(column.name()))
                                .toList(),
                        each.getValue()))
                .toList();
    }

    private static boolean givesTheSameColumns(ObjectNode one, ObjectNode other) {
        return one.size() == other.size() && one.propertyStream().allMatch(value -> other.has(value.getKey()));
    }
}
