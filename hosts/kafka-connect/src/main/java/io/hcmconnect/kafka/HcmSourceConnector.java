package io.hcmconnect.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.ConnectorTransactionBoundaries;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceTask;
import org.apache.kafka.connect.util.ConnectorUtils;

/** Reads one tenant. Each of its sources is a query or a feed with a topic of its own, and belongs to one task. */
public final class HcmSourceConnector extends SourceConnector {
    private Map<String, String> properties = Map.of();

    @Override
    public String version() {
        return PluginFolder.VERSION;
    }

    @Override
    public ConfigDef config() {
        return ConfigDefinitions.of(List.of());
    }

    /** Also asks the tenant for its metadata, so that a wrong field is found before any task runs. */
    @Override
    public Config validate(Map<String, String> given) {
        return new ConfigValidation(new ConnectorProperties(given)).run();
    }

    @Override
    public void start(Map<String, String> given) {
        properties = new HashMap<>(given);
    }

    @Override
    public Class<? extends Task> taskClass() {
        return HcmSourceTask.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        List<String> sources = new ConnectorProperties(properties).sourceNames();
        return ConnectorUtils.groupPartitions(sources, Math.min(maxTasks, sources.size())).stream()
                .map(share -> {
                    Map<String, String> task = new HashMap<>(properties);
                    task.put(ConnectorProperties.SOURCES, String.join(",", share));
                    return task;
                })
                .toList();
    }

    /** Holds for queries whose every run is one transaction. A source with a ledger repeats what a crash left in doubt. */
    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> given) {
        ConnectorProperties configuration = new ConnectorProperties(given);
        boolean wholeRuns = SourceTask.TransactionBoundary.CONNECTOR
                .toString()
                .equalsIgnoreCase(given.get(SourceTask.TRANSACTION_BOUNDARY_CONFIG));
        return wholeRuns && configuration.sourceNames().stream().noneMatch(configuration::keepsLedger)
                ? ExactlyOnceSupport.SUPPORTED
                : ExactlyOnceSupport.UNSUPPORTED;
    }

    @Override
    public ConnectorTransactionBoundaries canDefineTransactionBoundaries(Map<String, String> given) {
        return ConnectorTransactionBoundaries.SUPPORTED;
    }

    /**
     * An offset may be removed, or set to one that this connector wrote. An offset cannot move a feed's cursor, so one
     * that holds a cursor is refused.
     */
    @Override
    public boolean alterOffsets(Map<String, String> given, Map<Map<String, ?>, Map<String, ?>> offsets) {
        offsets.values().stream().filter(Objects::nonNull).forEach(offset -> {
            Map<String, String> flat = SourceOffset.flatten(Optional.of(offset));
            SourceOffset.of(flat);
            if (FirstFormatOffset.of(flat)
                    .filter(first -> !first.cursor().isEmpty())
                    .isPresent()) {
                throw new ConnectException("A feed's cursor is in its ledger, and an offset cannot move it. To go back,"
                        + " reset the offset and set 'since'.");
            }
        });
        return true;
    }

    @Override
    public void stop() {
        properties = Map.of();
    }
}
