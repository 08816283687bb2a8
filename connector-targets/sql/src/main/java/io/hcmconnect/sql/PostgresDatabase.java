package io.hcmconnect.sql;

import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.engine.settings.SecretRedactor;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionCheck.Finding;
import io.hcmconnect.spi.ConnectionCheck.Status;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.ObjectSummary;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A PostgreSQL database, with a few connections kept open between uses. */
final class PostgresDatabase extends Database {
    private static final int MAX_IDLE = 4;
    private static final int VALIDATION_SECONDS = 5;

    /** By the start of the SQLSTATE. Any other error of a statement is put down to a row, as a trigger's own is. */
    private static final Map<String, Kind> WHOLE_FAILURES = Map.ofEntries(
            Map.entry("08", Kind.NETWORK),
            Map.entry("08004", Kind.AUTHENTICATION),
            Map.entry("28", Kind.AUTHENTICATION),
            Map.entry("42501", Kind.PERMISSION),
            Map.entry("25", Kind.REFUSED),
            Map.entry("0A", Kind.REFUSED),
            Map.entry("3D", Kind.REFUSED),
            Map.entry("3F", Kind.REFUSED),
            Map.entry("42", Kind.REFUSED),
            Map.entry("40", Kind.UNAVAILABLE),
            Map.entry("53", Kind.UNAVAILABLE),
            Map.entry("55", Kind.UNAVAILABLE),
            Map.entry("57", Kind.UNAVAILABLE),
            Map.entry("58", Kind.UNAVAILABLE),
            Map.entry("XX", Kind.UNAVAILABLE));

    private final PostgresUrl url;
    private final Properties properties = new Properties();
    private final List<Secret> secrets;
    private final BlockingQueue<Connection> idle = new ArrayBlockingQueue<>(MAX_IDLE);
    private volatile boolean closed;

    PostgresDatabase(Settings settings, Path directory) {
        url = PostgresUrl.parse(settings.text(SqlConnector.URL));
        int seconds = (int) Math.min(
                Integer.MAX_VALUE / 1000,
                Math.max(1, settings.duration(SqlConnector.TIMEOUT).toSeconds()));
        PGProperty.SOCKET_TIMEOUT.set(properties, seconds);
        PGProperty.APPLICATION_NAME.set(properties, "hcm");
        // The driver's own default would fall back to plain text, and trust any certificate.
        PGProperty.SSL_MODE.set(
                properties, url.isLoopback() && !url.parameters().containsKey("ssl") ? "prefer" : "verify-full");
        properties.putAll(url.parameters());
        if (verifies()
                && !PGProperty.SSL_ROOT_CERT.isPresent(properties)
                && !PGProperty.SSL_CERT.isPresent(properties)) {
            properties.putIfAbsent(PGProperty.SSL_FACTORY.getName(), DefaultJavaSSLFactory.class.getName());
        }
        for (PGProperty file : List.of(PGProperty.SSL_ROOT_CERT, PGProperty.SSL_CERT, PGProperty.SSL_KEY)) {
            properties.computeIfPresent(
                    file.getName(),
                    (name, path) -> directory.resolve((String) path).toString());
        }
        settings.optional(SqlConnector.USERNAME, Settings::text)
                .ifPresent(user -> PGProperty.USER.set(properties, user));
        settings.optional(SqlConnector.PASSWORD, Settings::secret)
                .ifPresent(password -> PGProperty.PASSWORD.set(properties, password.reveal()));
        // Values go as text of no type, which the server reads as the column's. A cast could cut them.
        PGProperty.STRING_TYPE.set(properties, "unspecified");
        // The driver would no longer say how many rows each statement wrote.
        PGProperty.REWRITE_BATCHED_INSERTS.set(properties, false);
        secrets = Stream.of(PGProperty.PASSWORD, PGProperty.SSL_PASSWORD)
                .flatMap(secret -> Stream.ofNullable(secret.getOrNull(properties)))
                .map(Secret::new)
                .toList();
    }

    private boolean verifies() {
        return String.valueOf(PGProperty.SSL_MODE.getOrNull(properties)).startsWith("verify-");
    }

    @Override
    String address() {
        return url.address();
    }

    @Override
    Connection connect() throws SQLException {
        for (Connection kept = idle.poll(); kept != null; kept = idle.poll()) {
            if (kept.isValid(VALIDATION_SECONDS)) {
                return kept;
            }
            kept.close();
        }
        Connection connection = new Driver().connect(url.address(), properties);
        return Objects.requireNonNull(connection);
    }

    @Override
    void release(Connection connection) throws SQLException {
        if (closed || !idle.offer(connection)) {
            connection.close();
        }
    }

    @Override
    List<Finding> check() {
        Sql about = Sql.of("SELECT current_user, current_setting('server_version'), ssl"
                + " FROM pg_catalog.pg_stat_ssl WHERE pid = pg_backend_pid()");
        return inSession(session -> session.list(
                        about,
                        row -> List.of(
                                new Finding(
                                        "host", Status.PASSED, address() + " is PostgreSQL " + row.getString(2) + "."),
                                tls(row.getBoolean(3)),
                                new Finding("credentials", Status.PASSED, "Signed in as " + row.getString(1) + "."))))
                .get(0);
    }

    private Finding tls(boolean encrypted) {
        if (verifies()) {
            return new Finding("TLS", Status.PASSED, "The certificate is trusted.");
        } else if (url.isLoopback()) {
            return new Finding("TLS", Status.SKIPPED, "Not needed on loopback.");
        }
        return new Finding(
                "TLS",
                Status.WARNING,
                "By the URL's sslmode, " + (encrypted ? "any certificate is trusted." : "nothing is encrypted."));
    }

    @Override
    List<ObjectSummary> tables() {
        return inSession(PostgresCatalog::tables);
    }

    @Override
    Optional<Table> table(String name) {
        return inSession(session -> PostgresCatalog.table(session, name));
    }

    @Override
    String newTableName(String name) {
        return Stream.of(name.split("\\.", 2))
                .map(part -> Sql.quote(PostgresCatalog.newName(part)))
                .collect(Collectors.joining("."));
    }

    @Override
    Column newColumn(String name, ColumnType type) {
        return PostgresCatalog.newColumn(name, type);
    }

    @Override
    String conflictClause() {
        return "";
    }

    @Override
    String selected(Column column) {
        return switch (column.type()) {
            case BINARY -> column.quoted();
            case INSTANT -> "CAST(" + column.quoted() + " AT TIME ZONE 'UTC' AS text) || 'Z'";
            default -> "CAST(" + column.quoted() + " AS text)";
        };
    }

    @Override
    String comparable(String expression, Column column) {
        return expression;
    }

    @Override
    Sql like(Column column, String pattern) {
        return Sql.of(selected(column) + " LIKE ?", pattern.replaceAll("[\\\\_]", "\\\\$0"));
    }

    @Override
    Object parameter(Column column, String value) {
        return column.type() == ColumnType.BINARY ? Base64.getDecoder().decode(value) : value;
    }

    @Override
    Optional<String> rowFault(SQLException failure) {
        // A row that a security policy forbids has the same SQLSTATE as a missing grant.
        return serverError(failure)
                .filter(error -> wholeFailure(failure).isEmpty() || "ExecWithCheckOptions".equals(error.getRoutine()))
                .map(error -> message(failure));
    }

    @Override
    ConnectorException failure(SQLException cause) {
        Kind kind = wholeFailure(cause).orElse(Kind.REFUSED);
        String message = address() + ": " + message(cause);
        if (cause.getCause() instanceof SSLException
                || (serverError(cause).isEmpty() && message(cause).contains("SSL"))) {
            return new ConnectorException(
                    Kind.TLS, message + " The URL's parameters sslrootcert and sslmode say what is trusted.");
        }
        boolean retryable = kind == Kind.NETWORK || kind == Kind.UNAVAILABLE;
        // The cause is left out, since a batch's own message quotes the rows.
        return new ConnectorException(kind, message, cause.getSQLState(), retryable, null);
    }

    private static Optional<Kind> wholeFailure(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "XX");
        return Optional.ofNullable(WHOLE_FAILURES.getOrDefault(state, WHOLE_FAILURES.get(state.substring(0, 2))));
    }

    private static SQLException reason(SQLException failure) {
        return Objects.requireNonNullElse(failure.getNextException(), failure);
    }

    private static Optional<ServerErrorMessage> serverError(SQLException failure) {
        return reason(failure) instanceof PSQLException error
                ? Optional.ofNullable(error.getServerErrorMessage())
                : Optional.empty();
    }

    /** Without the server's detail, which lists every value of the row. */
    private String message(SQLException failure) {
        String message = serverError(failure)
                .map(ServerErrorMessage::getMessage)
                .orElseGet(() -> String.valueOf(reason(failure).getMessage()));
        return SecretRedactor.masked(message.endsWith(".") ? message : message + ".", secrets);
    }

    @Override
    public void close() {
        closed = true;
        for (Connection kept = idle.poll(); kept != null; kept = idle.poll()) {
            try {
                kept.close();
            } catch (SQLException e) {
                throw failure(e);
            }
        }
    }
}
