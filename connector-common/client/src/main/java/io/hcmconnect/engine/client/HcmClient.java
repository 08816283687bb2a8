package io.hcmconnect.engine.client;

import static io.hcmconnect.spi.SupportedFor.Audience.CLIENTS;
import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.Connector;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickLists;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.write.ExecuteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/**
 * A plain client of one tenant. It is safe for many threads, and should be kept for as long as it is needed: it holds
 * the sockets, the login and the metadata. Every failure is a {@link ConnectorException}.
 */
@SupportedFor({CLIENTS, CONNECTORS})
public abstract class HcmClient implements AutoCloseable {
    private final Connection connection;
    private final TenantIdentity tenant;
    private final Clock clock;

    protected HcmClient(Connector connector, ConnectionContext context) {
        this.connection = connector.open(context);
        this.tenant = TenantIdentity.of(connector, context.settings());
        this.clock = context.clock();
    }

    /** Starts a query of every record of an object. Nothing is sent until it is read. */
    public final QueryBuilder query(String object) {
        return new QueryBuilder(connection, tenant, clock, Query.of(object), Optional.empty(), QueryBuilder::log);
    }

    /** Starts a write. Nothing is sent until it is given its rows. */
    public final WriteBuilder write(String object, WriteRequest.Action action) {
        return new WriteBuilder(
                offered(connection.writes(), "writes"),
                Structure.lazy(
                        object,
                        () -> describe(object).record().nearFields(),
                        () -> describe(object).record().fields()),
                connection.pickLists(),
                WriteRequest.of(object, action),
                Optional.empty());
    }

    /**
     * Calls any operation. One that may change data is never sent twice.
     *
     * @param input a {@link Json}, a map, a record or a bean, in the shape that {@link #describe} gives
     * @throws ConnectorException of kind {@code INVALID} if the input does not fit, and of kind {@code REFUSED} if the
     *     service reports errors, even inside a successful reply
     */
    public final Executed execute(String operation, Object input) {
        return Executed.of(
                operation,
                executions().execute(operation, InputSerializer.toJson(input)).toList());
    }

    /** What {@link #execute} would send, with secrets masked. */
    public final Plan explain(String operation, Object input) {
        return executions().plan(operation, InputSerializer.toJson(input));
    }

    /**
     * Binds a change's record or an operation's reply to a record or bean, by field name.
     *
     * @throws ConnectorException of kind {@code RECORD} if it does not fit
     */
    public final <T> T bind(Json json, Class<T> type) {
        return new RecordBinder<>(type, Structure.EMPTY).bind(json);
    }

    /** Everything that can be read, written or executed. */
    public final List<ObjectSummary> objects() {
        return connection.browser().objects();
    }

    /** An object's fields, keys, operators and options. */
    public final ObjectType describe(String object) {
        return connection.browser().describe(object);
    }

    /** Lists and translates pick-list options. */
    public final PickLists pickLists() {
        return offered(connection.pickLists(), "pick lists");
    }

    /** Tests the connection with reads alone. A failure is a finding, not an exception. */
    public final List<ConnectionCheck.Finding> check() {
        return offered(connection.check(), "connection check").run();
    }

    /** The same tenant through the SPI, as a host sees it. */
    public final Connection connection() {
        return connection;
    }

    /** Logs out, and frees threads and sockets. Closing twice is harmless. */
    @Override
    public final void close() {
        connection.close();
    }

    private ExecuteOperation executions() {
        return offered(connection.executions(), "operations to execute");
    }

    static <T> T offered(Optional<T> capability, String name) {
        return capability.orElseThrow(() -> ConnectorException.invalid("This connector has no " + name + "."));
    }
}
