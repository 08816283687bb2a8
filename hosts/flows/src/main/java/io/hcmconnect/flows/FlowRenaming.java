package io.hcmconnect.flows;

import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.StateStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Keeps a flow from losing its state with its name. A new name cannot tell a renamed flow from a new one, and either
 * guess could skip or repeat records. So where a flow of the same object or mapping has vanished, the file must say which it is.
 */
record FlowRenaming(FlowFile file, ResourceResolver resources, StateStore store) {
    private static final String NEW = "none";

    /** The name under which the flow's state is at this moment. */
    String stateName() {
        return former().orElse(file.name());
    }

    /** Moves the state of {@code renamedFrom} to the flow's name, the first time. */
    void takeOver() {
        former().ifPresent(name -> new FlowState(store, name).rename(file.name()));
    }

    /** Empty if it is clear whether the flow is new. */
    List<String> possibleFormerNames() {
        boolean settled = hasRun()
                || former().isPresent()
                || file.renamedFrom().filter(NEW::equals).isPresent();
        return settled ? List.of() : vanished();
    }

    /** @throws ConnectorException of kind {@code INVALID} if the flow may have been renamed, and does not say */
    void requireSettled() {
        List<String> vanished = possibleFormerNames();
        if (!vanished.isEmpty()) {
            throw ConnectorException.invalid(
                    "'%s' has not run before, and '%s' read the same source and is gone. If the flow was renamed, add the line 'renamedFrom: %s' to keep its state. If it is new, add 'renamedFrom: %s'."
                            .formatted(file.name(), String.join("' and '", vanished), vanished.get(0), NEW));
        }
    }

    /**
     * Records the flow's source under its name. On its first run, the similar flows that have vanished are forgotten,
     * so that no later flow is asked about them.
     */
    void begin() {
        if (!hasRun()) {
            vanished().forEach(name -> store.noteSource(name, ""));
        }
        if (!source().equals(store.sources().get(file.name()))) {
            store.noteSource(file.name(), source());
        }
    }

    private Optional<String> former() {
        return file.renamedFrom().filter(name -> !hasRun() && store.names().contains(name) && !resources.hasFlow(name));
    }

    private boolean hasRun() {
        return store.sources().containsKey(file.name())
                || store.position(file.name()).cursor().isPresent();
    }

    private List<String> vanished() {
        return store.sources().entrySet().stream()
                .filter(other -> isAlike(other.getValue()) && !resources.hasFlow(other.getKey()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** The object, and on a second line a hash of the mapping. */
    private String source() {
        return file.query().map(query -> query.object().text()).orElse("a file") + "\n" + file.mapping();
    }

    /** {@code Human_Resources/Get_Workers} and {@code get_workers} are one object. */
    private boolean isAlike(String other) {
        UnaryOperator<String> object =
                noted -> noted.lines().findFirst().orElse("").replaceFirst(".*[/:]", "");
        return object.apply(other).equalsIgnoreCase(object.apply(source())) || other.endsWith("\n" + file.mapping());
    }
}
