package io.hcmconnect.sql;

import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.engine.write.Target;
import io.hcmconnect.engine.write.WritePipeline;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectionCheck.Finding;
import io.hcmconnect.spi.ConnectionCheck.Status;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.UnlistedObjects;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import java.util.List;
import java.util.Optional;

/** Finds tables by name. Nothing is cached, so a column that somebody adds or narrows counts at once. */
final class SqlConnection implements Connection, Browser, WritePipeline.Targets {
    private final Database database;
    private final WriteOperation writes;

    SqlConnection(Database database) {
        this.database = database;
        this.writes = new WritePipeline(this).comparingWith(queries());
    }

    @Override
    public Browser browser() {
        return this;
    }

    @Override
    public List<ObjectSummary> objects() {
        return database.tables();
    }

    @Override
    public List<UnlistedObjects> unlisted() {
        return List.of(NewTable.KIND);
    }

    @Override
    public ObjectType describe(String object) {
        return table(object).type();
    }

    @Override
    public QueryOperation queries() {
        return new Pipeline(object -> new TableSource(database, table(object)));
    }

    @Override
    public Optional<WriteOperation> writes() {
        return Optional.of(writes);
    }

    @Override
    public List<Setting> options(String object) {
        return NewTable.OPTIONS;
    }

    @Override
    public Optional<ObjectType> objectToCreate(WriteRequest request, Settings options) {
        return database.table(request.object()).isPresent()
                ? Optional.empty()
                : NewTable.askedFor(request, options, database).map(Table::type);
    }

    @Override
    public Target target(WriteRequest request, Settings options) {
        Table table = database.table(request.object())
                .or(() -> NewTable.askedFor(request, options, database))
                .orElseThrow(() -> noSuchTable(request.object()));
        NewTable.checkKey(table, options);
        return new TableTarget(database, table, request.action());
    }

    private Table table(String name) {
        return database.table(name).orElseThrow(() -> noSuchTable(name));
    }

    private ConnectorException noSuchTable(String name) {
        List<String> known = objects().stream().map(ObjectSummary::name).toList();
        return ConnectorException.invalid(
                "%s has no table '%s'.%s A flow can create it, with the options create and key."
                        .formatted(database.address(), name, Spelling.suggestion(name, known)));
    }

    @Override
    public Optional<ConnectionCheck> check() {
        return Optional.of(() -> {
            try {
                return database.check();
            } catch (ConnectorException e) {
                return List.of(new Finding(blamed(e.kind()), Status.FAILED, String.valueOf(e.getMessage())));
            }
        });
    }

    private static String blamed(ConnectorException.Kind kind) {
        return switch (kind) {
            case NETWORK, UNAVAILABLE -> "host";
            case TLS -> "TLS";
            case AUTHENTICATION -> "credentials";
            case PERMISSION -> "permission";
            default -> "database";
        };
    }

    @Override
    public long requestCount() {
        return database.statementCount();
    }

    @Override
    public void close() {
        database.close();
    }
}
