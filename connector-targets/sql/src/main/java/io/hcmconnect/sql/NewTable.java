package io.hcmconnect.sql;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType.Use;
import io.hcmconnect.spi.metadata.UnlistedObjects;
import io.hcmconnect.spi.write.WriteRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out a missing table from the shape of the rows to come. */
final class NewTable {
    private static final Setting CREATE = Setting.defaulted(
            "create",
            Setting.Kind.BOOLEAN,
            "false",
            "In a flow, creates the table from the flow's fields if it is missing. An existing one is never altered.");
    private static final Setting KEY =
            Setting.optional("key", Setting.Kind.LIST, "The columns of the primary key, which 'create' needs.");

    static final List<Setting> OPTIONS = List.of(CREATE, KEY);
    static final UnlistedObjects KIND = new UnlistedObjects(
            "new table",
            "",
            "The first run creates it, with a column for each of the flow's fields.",
            Set.of(Use.CREATE, Use.UPDATE, Use.UPSERT, Use.DELETE),
            Map.of(CREATE.name(), "true"));

    private NewTable() {}

    static Optional<Table> askedFor(WriteRequest request, Settings options, Database database) {
        if (!options.flag(CREATE) || request.shape().isEmpty()) {
            return Optional.empty();
        }
        List<Field> fields = request.shape().get().fields();
        List<String> names = fields.stream().map(Field::name).toList();
        List<String> key = options.list(KEY).stream().distinct().toList();
        if (names.isEmpty()) {
            throw ConnectorException.invalid(
                    "To create " + request.object() + ", the flow needs a 'map', since the source names no fields.");
        } else if (key.isEmpty() || !names.containsAll(key)) {
            throw badKey("To create %s, name its primary key in the option 'key'. The fields are: %s."
                    .formatted(request.object(), Spelling.list(names)));
        }
        List<Column> columns = fields.stream()
                .map(field -> database.newColumn(field.name(), ColumnType.holding(field))
                        .with(Column.Input.of(false, key.contains(field.name()))))
                .toList();
        return Optional.of(
                Table.of(request.object(), database.newTableName(request.object()), Table.Kind.MISSING, columns, key));
    }

    /** Whoever edits the option would otherwise believe that rows are now matched by it. */
    static void checkKey(Table table, Settings options) {
        if (options.has(KEY) && !Set.copyOf(options.list(KEY)).equals(Set.copyOf(table.key()))) {
            throw badKey("The option 'key' is %s, and the primary key of %s is %s. A table is never altered."
                    .formatted(
                            Spelling.list(options.list(KEY)),
                            table.name(),
                            table.key().isEmpty() ? "missing" : Spelling.list(table.key())));
        }
    }

    static Sql statement(Table table) {
        String columns = table.columns().values().stream()
                .map(column -> column.quoted() + " " + column.declared()
                        + (column.input() == Column.Input.REQUIRED ? " NOT NULL" : ""))
                .collect(Collectors.joining(", "));
        return Sql.of("CREATE TABLE IF NOT EXISTS %s (%s, PRIMARY KEY (%s))"
                .formatted(table.quoted(), columns, Sql.quoteAll(table.key())));
    }

    private static ConnectorException badKey(String message) {
        return ConnectorException.invalid(Code.BAD_VALUE, Place.option(KEY.name()), message);
    }
}
