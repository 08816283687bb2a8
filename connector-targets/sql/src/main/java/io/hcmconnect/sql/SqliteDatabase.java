package io.hcmconnect.sql;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.file.PrivateFile;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionCheck.Finding;
import io.hcmconnect.spi.ConnectionCheck.Status;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.ObjectSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** A SQLite file. Each use opens it anew, so that nothing is written to a file that has been deleted or replaced. */
final class SqliteDatabase extends Database {
    static final String PREFIX = "jdbc:sqlite:";

    private static final String RELATIONS =
            "SELECT name, type FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'";

    private static final Set<Integer> ROW_FAULTS = Set.of(
            SQLiteErrorCode.SQLITE_CONSTRAINT.code,
            SQLiteErrorCode.SQLITE_MISMATCH.code,
            SQLiteErrorCode.SQLITE_TOOBIG.code);

    private final Path file;
    private final int timeoutMillis;

    SqliteDatabase(Settings settings, Path directory) {
        String path = settings.text(SqlConnector.URL).substring(PREFIX.length());
        // The driver has further forms: for memory, which would lose every row, and for downloads.
        if (path.isBlank()
                || path.startsWith(":")
                || path.startsWith("file:")
                || path.contains("?")
                || path.contains("\0")) {
            throw SqlConnector.badUrl("name a file and nothing else, as in jdbc:sqlite:staff.db");
        } else if (settings.has(SqlConnector.USERNAME) || settings.has(SqlConnector.PASSWORD)) {
            throw ConnectorException.invalid("A SQLite file has no user or password. Leave out 'auth'.");
        }
        file = directory.resolve(path).toAbsolutePath().normalize();
        timeoutMillis = (int) Math.min(
                Integer.MAX_VALUE, settings.duration(SqlConnector.TIMEOUT).toMillis());
    }

    @Override
    String address() {
        return file.toString();
    }

    @Override
    Connection connect() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        config.setBusyTimeout(timeoutMillis);
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        return config.createConnection(PREFIX + file.toUri());
    }

    @Override
    void release(Connection connection) throws SQLException {
        connection.close();
    }

    @Override
    void createIfMissing() {
        try {
            Files.createDirectories(file.getParent());
            PrivateFile.create(file);
        } catch (IOException e) {
            throw new ConnectorException(Kind.STORAGE, "Cannot create " + file + ": " + FileFailure.reason(e) + ".", e);
        }
    }

    @Override
    List<Finding> check() {
        if (Files.notExists(file)) {
            return List.of(new Finding(
                    "file", Status.WARNING, file + " does not exist. A flow that creates a table makes it."));
        }
        return List.of(
                new Finding(
                        "file",
                        Status.PASSED,
                        "%s is a SQLite database. Tables and views: %d.".formatted(file, tables().size())),
                // The journal lies beside the file.
                Files.isWritable(file) && Files.isWritable(file.getParent())
                        ? new Finding("permission", Status.PASSED, "It can be written.")
                        : new Finding("permission", Status.WARNING, "It or its folder is read-only."));
    }

    @Override
    List<ObjectSummary> tables() {
        if (Files.notExists(file)) {
            throw ConnectorException.invalid(
                    file + " does not exist. A flow can create it, with the options create and key.");
        }
        return inSession(session -> session.list(
                Sql.of(RELATIONS + " ORDER BY name"),
                row -> Table.summary(
                        row.getString("name"), row.getString("type").equals("view"))));
    }

    @Override
    Optional<Table> table(String name) {
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        return inSession(session -> {
            List<String> types = session.list(
                    Sql.of(RELATIONS + " AND name = ? COLLATE NOCASE", name), row -> row.getString("type"));
            return types.isEmpty()
                    ? Optional.empty()
                    : Optional.of(table(session, name, types.contains("view") ? Table.Kind.VIEW : Table.Kind.TABLE));
        });
    }

    private static Table table(Session session, String name, Table.Kind kind) throws SQLException {
        Map<Integer, String> key = new TreeMap<>();
        List<Column> columns =
                session.list(Sql.of("SELECT * FROM pragma_table_xinfo(?) WHERE hidden <> 1", name), row -> {
                    boolean inKey = row.getInt("pk") > 0;
                    if (inKey) {
                        key.put(row.getInt("pk"), row.getString("name"));
                    }
                    // SQLite numbers an INTEGER PRIMARY KEY itself, and would let any other key be null.
                    boolean needsValue =
                            inKey ? !row.getString("type").equalsIgnoreCase("INTEGER") : row.getBoolean("notnull");
                    return SqliteTypes.column(row.getString("name"), row.getString("type"))
                            .with(Column.Input.of(
                                    row.getInt("hidden") != 0, needsValue && row.getString("dflt_value") == null));
                });
        return Table.of(name, Sql.quote(name), kind, columns, List.copyOf(key.values()));
    }

    @Override
    String newTableName(String name) {
        return Sql.quote(name);
    }

    @Override
    Column newColumn(String name, ColumnType type) {
        return SqliteTypes.column(name, SqliteTypes.declaration(type));
    }

    /** A table's own ON CONFLICT REPLACE would delete another row that has the same unique value. */
    @Override
    String conflictClause() {
        return " OR ABORT";
    }

    @Override
    String selected(Column column) {
        return column.quoted();
    }

    /** Times are text, in which 10:15:00.5Z would come before 10:15:00Z. */
    @Override
    String comparable(String expression, Column column) {
        return column.type() == ColumnType.INSTANT || column.type() == ColumnType.LOCAL_DATE_TIME
                ? "julianday(" + expression + ")"
                : expression;
    }

    /** SQLite's LIKE ignores letter case. */
    @Override
    Sql like(Column column, String pattern) {
        return Sql.of(
                column.quoted() + " GLOB ?",
                pattern.replaceAll("[*?\\[]", "[$0]").replace('%', '*'));
    }

    @Override
    Object parameter(Column column, String value) {
        return SqliteTypes.parameter(column.type(), value);
    }

    @Override
    Optional<String> rowFault(SQLException failure) {
        return ROW_FAULTS.contains(failure.getErrorCode()) ? Optional.of(message(failure)) : Optional.empty();
    }

    @Override
    ConnectorException failure(SQLException cause) {
        Kind kind = switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode())) {
            case SQLITE_BUSY, SQLITE_LOCKED -> Kind.UNAVAILABLE;
            case SQLITE_READONLY, SQLITE_PERM -> Kind.PERMISSION;
            case SQLITE_ERROR -> Kind.REFUSED;
            default -> Kind.STORAGE;
        };
        return new ConnectorException(kind, file + ": " + message(cause), cause);
    }

    /** The driver puts SQLite's own words in brackets, after the name of the error and a general sentence. */
    private static String message(SQLException failure) {
        return String.valueOf(failure.getMessage()).replaceFirst("(?s)^\\[\\w+] [^(]*\\((.*)\\)$", "$1") + ".";
    }

    @Override
    public void close() {}
}
