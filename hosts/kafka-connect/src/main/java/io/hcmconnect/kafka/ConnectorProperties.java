package io.hcmconnect.kafka;

import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.formats.connection.ConnectionFile;
import io.hcmconnect.runtime.options.RequestOptions;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A connector's properties. Each method throws a {@link ConnectorException} of kind {@code INVALID} for its own. */
final class ConnectorProperties {
    static final String CONNECTION = "connection.";
    static final String CONNECTOR = CONNECTION + "connector";
    static final String SOURCES = "sources";
    static final String SOURCE = "source.";
    static final String LEDGER = "ledger.";
    static final String LEDGER_SERVERS = LEDGER + "bootstrap.servers";
    static final String ERRORS_TOLERANCE = "errors.tolerance";

    private final Map<String, String> properties = new HashMap<>();

    ConnectorProperties(Map<String, String> given) {
        properties.putAll(given);
        properties.values().removeIf(Objects::isNull);
    }

    static String prefix(String source) {
        return SOURCE + source + ".";
    }

    Map<String, String> properties() {
        return properties;
    }

    /** Unchecked, and each once. */
    List<String> sourceNames() {
        return Stream.of(properties.getOrDefault(SOURCES, "").split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** Goes by the properties as they are, without validating them. */
    boolean keepsLedger(String source) {
        return !isQuery(source) || is(prefix(source) + SourceDefinition.TOMBSTONES.name(), "true");
    }

    private boolean isQuery(String source) {
        return is(prefix(source) + SourceDefinition.MODE.name(), SourceDefinition.QUERY);
    }

    SourceDefinition source(String name) {
        return new SourceDefinition(name, isQuery(name), RequestOptions.under(properties, prefix(name)));
    }

    TenantIdentity tenant() {
        ConnectionFile file = file();
        return TenantIdentity.of(
                PluginFolder.connectors().get(file.connector()), file.context().settings());
    }

    /** The settings of the ledgers' own Kafka clients. A form sends the unused ones blank. */
    Map<String, String> ledgerClients() {
        Map<String, String> settings = RequestOptions.under(properties, LEDGER);
        settings.values().removeIf(String::isBlank);
        return settings;
    }

    boolean hasTransforms() {
        return !is("transforms", "");
    }

    /** Sends nothing. */
    Connection open() {
        ConnectionFile file = file();
        return PluginFolder.connectors().get(file.connector()).open(file.context());
    }

    void requireNoSkipping() {
        if (is(ERRORS_TOLERANCE, "all")) {
            throw ConnectorException.invalid(
                    "With errors.tolerance=all, Connect would skip a record that it cannot write, and the cursor would pass it.");
        }
    }

    void requireLedgerServers() {
        if (is(LEDGER_SERVERS, "") && sourceNames().stream().anyMatch(this::keepsLedger)) {
            throw ConnectorException.invalid(
                    "Set " + LEDGER_SERVERS + " to the worker's bootstrap.servers. A feed keeps"
                            + " its ledger in the topic TOPIC.ledger, and Connect does not tell a task where Kafka is. If the"
                            + " cluster needs security settings, repeat them after 'ledger.', as in ledger.security.protocol.");
        }
    }

    private boolean is(String property, String value) {
        return properties.getOrDefault(property, "").strip().equalsIgnoreCase(value);
    }

    /** A form sends every connector's settings, with the unused ones blank. */
    private ConnectionFile file() {
        Map<String, String> settings = RequestOptions.under(properties, CONNECTION);
        settings.values().removeIf(String::isEmpty);
        return ConnectionFile.of(settings);
    }
}
