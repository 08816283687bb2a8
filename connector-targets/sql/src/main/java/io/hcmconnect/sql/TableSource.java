package io.hcmconnect.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a table with one {@code SELECT}, which sees it as of one moment. */
record TableSource(Database database, Table table) implements Source {
    /** Below what SQLite and PostgreSQL's driver can bind in one statement. */
    static final int MAX_PARAMETERS = 30_000;

    @Override
    public ObjectType type() {
        return table.type();
    }

    @Override
    public Scan scan(Read read) {
        return new TableScan(read);
    }

    /** The row as a record, in the order of the columns. */
    private ReadItem item(ResultSet row, List<Column> columns) throws SQLException {
        ObjectNode record = JsonTrees.object();
        Optional<Rejected> unfit = Optional.empty();
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            Object stored = row.getObject(index + 1);
            Optional<JsonNode> value = column.value(stored);
            if (value.isPresent()) {
                record.set(column.name(), value.get());
            } else {
                String reason = "%s holds %.60s, which cannot be read as %s."
                        .formatted(
                                column.name(),
                                stored instanceof byte[] ? "bytes" : "'" + stored + "'",
                                column.type().type() instanceof Scalar scalar ? scalar.label() : "JSON");
                unfit = Optional.of(
                        new Rejected(Rejected.Code.BAD_VALUE, Optional.empty(), reason).at(Place.field(column.name())));
            }
        }
        Optional<String> key = Row.key(record, table.key());
        if (unfit.isPresent()) {
            return unfit.get().withKey(key);
        }
        return key.isEmpty() && !table.key().isEmpty()
                ? new Rejected(
                        Rejected.Code.BAD_VALUE,
                        key,
                        "A row's primary key is empty. Give the row a key in the database, or filter it out.")
                : new Document(key, JsonTrees.write(record));
    }

    private Sql select(List<Column> columns, Sql condition) {
        String list = columns.stream().map(database::selected).collect(Collectors.joining(", "));
        return condition.between("SELECT " + list + " FROM " + table.quoted() + " AS t WHERE ", "");
    }

    private Column column(String path) {
        return table.column(FieldPath.plain(path).steps().get(0).name());
    }

    private Sql condition(Filter filter) {
        if (filter instanceof Filter.Comparison comparison) {
            return comparison(comparison);
        } else if (filter instanceof Filter.Or or) {
            return balanced(" OR ", or.members());
        }
        return filter.equals(Filter.all()) ? Sql.of("1 = 1") : balanced(" AND ", filter.conjuncts());
    }

    /** SQLite refuses an expression that is more than 1,000 deep, as a plain chain of conditions would be. */
    private Sql balanced(String operator, List<Filter> members) {
        int half = members.size() / 2;
        return half == 0
                ? condition(members.get(0))
                : Sql.join(
                                operator,
                                List.of(
                                        balanced(operator, members.subList(0, half)),
                                        balanced(operator, members.subList(half, members.size()))))
                        .between("(", ")");
    }

    private Sql comparison(Filter.Comparison comparison) {
        Column column = column(comparison.field());
        if (comparison.operator() == Operator.LIKE) {
            return database.like(column, comparison.value().text());
        }
        String left = database.comparable(column.quoted(), column);
        String right = database.comparable("?", column);
        String text = switch (comparison.operator()) {
            case IS_NULL -> column.quoted() + " IS NULL";
            case IS_NOT_NULL -> column.quoted() + " IS NOT NULL";
            case IN -> left + " IN (" + Sql.repeat(right, comparison.values().size()) + ")";
            // Plain <> would leave out the rows that have no value.
            case NE -> left + " IS DISTINCT FROM " + right;
            default -> left + " " + comparison.operator().symbol() + " " + right;
        };
        return new Sql(
                text,
                comparison.values().stream()
                        .map(value -> database.parameter(column, value.text()))
                        .toList());
    }

    private final class TableScan implements Scan {
        private final Read read;
        private final List<Column> columns;

        TableScan(Read read) {
            this.read = read;
            this.columns = table.columns().values().stream()
                    .filter(column -> read.defaultFields()
                            || read.fields().stream().anyMatch(path -> (path + "/").startsWith(column.name() + "/")))
                    .toList();
        }

        @Override
        public int maxInValues() {
            return MAX_PARAMETERS;
        }

        @Override
        public boolean fits(Filter part) {
            return part.comparisons().mapToInt(leaf -> leaf.values().size()).sum() <= MAX_PARAMETERS;
        }

        @Override
        public int concurrency() {
            return 1;
        }

        @Override
        public Plan plan(Filter part) {
            String values = part.comparisons()
                    .flatMap(leaf -> leaf.values().stream())
                    .map(Value::text)
                    .collect(Collectors.joining("\n"));
            return new Plan(List.of(new Plan.Request(statement(part).text(), values)), List.of());
        }

        /** It never waits for the consumer, who may be writing to the same file, which an open read locks. */
        @Override
        public void read(Filter part, Sink sink) {
            database.inSession(session -> {
                session.forEachRow(statement(part), read.pageSize().orElse(1000), row -> sink.add(item(row, columns)));
                return part;
            });
        }

        /** It has no LIMIT, since a rejected row does not count towards the read's. The engine stops the read. */
        private Sql statement(Filter part) {
            // The table's alias makes it sort by the column, and not by the text that is selected under its name.
            String order = Stream.concat(
                            read.orderBy().stream().map(sort -> {
                                Column column = column(sort.field());
                                return database.comparable("t." + column.quoted(), column)
                                        + (sort.descending() ? " DESC NULLS LAST" : " NULLS FIRST");
                            }),
                            table.key().stream().map(name -> "t." + Sql.quote(name)))
                    .collect(Collectors.joining(", "));
            return select(columns, condition(part)).between("", order.isEmpty() ? "" : " ORDER BY " + order);
        }
    }
}
