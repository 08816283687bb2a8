package io.hcmconnect.engine.client;

import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.Connector;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.picklist.PickLists;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.write.WriteRequest;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A plain client of one tenant. It is safe for many threads, and should be kept for as long as it is needed: it holds
 * the sockets, the login and the metadata. Every failure is a {@link ConnectorException}.
 */
public abstract class HcmClient implements AutoCloseable {
    private final Connection connection;
    private final Clock clock;

    protected HcmClient(Connector connector, ConnectionContext context) {
        this.connection = connector.open(context);
        this.clock = context.clock();
    }

    /** Starts a query of every record of an object. Nothing is sent until it is read. */
    public final QueryBuilder query(String object) {
        return new QueryBuilder(connection, clock, Query.of(object), Optional.empty(), QueryBuilder::log);
    }

    /** Starts a write. Nothing is sent until it is given its rows. */
    public final WriteBuilder write(String object, WriteRequest.Action action) {
        return new WriteBuilder(
                offered(connection.writes(), "writes"), WriteRequest.of(object, action), Optional.empty());
    }

    /**
     * Calls any operation, and gives its reply. Warnings in the reply are logged.
     *
     * @param input a {@link Json}, a map, a record or a bean
     * @return absent if the operation has no output
     * @throws ConnectorException of kind {@code RECORD} if the reply reports errors
     */
    public final Optional<Json> execute(String operation, Object input) {
        List<ReadItem> items = offered(connection.executions(), "operations to execute")
                .execute(operation, InputObjects.toJson(input))
                .toList();
        Optional<Json> reply = Optional.empty();
        List<String> errors = new ArrayList<>();
        for (ReadItem item : items) {
            if (item instanceof Document document) {
                reply = Optional.of(document.json());
            } else if (item instanceof Notice notice) {
                QueryBuilder.log(notice);
            } else {
                errors.add(item.toString());
            }
        }
        if (!errors.isEmpty()) {
            throw new ConnectorException(
                    ConnectorException.Kind.RECORD, operation + " reported errors:\n- " + String.join("\n- ", errors));
        }
        return reply;
    }

    public final List<ObjectSummary> objects() {
        return connection.browser().objects();
    }

    public final ObjectType describe(String object) {
        return connection.browser().describe(object);
    }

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

    @Override
    public final void close() {
        connection.close();
    }

    static <T> T offered(Optional<T> capability, String name) {
        return capability.orElseThrow(() -> ConnectorException.invalid("This connector has no " + name + "."));
    }
}
