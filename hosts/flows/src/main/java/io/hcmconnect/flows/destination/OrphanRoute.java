package io.hcmconnect.flows.destination;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.delivery.MappingResult;
import io.hcmconnect.delivery.Orphan;
import io.hcmconnect.delivery.TargetMessage;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.definition.ChangeRoute;
import io.hcmconnect.flows.definition.Steps;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.definition.TargetSpec.Method;
import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What a flow does about each {@link Orphan}.
 *
 * @param remover absent unless the flow deletes them
 * @param historyKeys a row that differs from the last only in these is one more entry of a history, and the last is meant to stay
 */
record OrphanRoute(boolean keeps, Optional<Destination> remover, boolean canDelete, List<String> historyKeys) {
    /** A mistake in the flow is added to the destinations' errors, and not thrown. */
    static OrphanRoute open(TargetSpec target, Destination main, Destinations.Input input, Destinations destinations) {
        Steps steps = destinations.steps();
        boolean canDelete = canDelete(target, main) && steps.targetKey().isEmpty();
        if (steps.orphans() instanceof ChangeRoute.Delete delete) {
            if (!canDelete) {
                destinations
                        .errors()
                        .add(
                                delete.place(),
                                "'delete' needs an upsert or update without a full purge, or a PUT or PATCH"
                                        + " to a path that names the record, and no 'targetKey'.");
            }
            return new OrphanRoute(
                    false, canDelete ? remover(target, input, destinations) : Optional.empty(), canDelete, List.of());
        }
        return new OrphanRoute(
                steps.orphans() instanceof ChangeRoute.Ignore,
                Optional.empty(),
                canDelete,
                main instanceof WriteDestination write && steps.rows().isEmpty() ? write.dateKeys() : List.of());
    }

    private static boolean canDelete(TargetSpec target, Destination main) {
        if (main instanceof WriteDestination write) {
            return !write.purges()
                    && Set.of(Action.UPSERT, Action.UPDATE)
                            .contains(write.request().action());
        }
        return target instanceof TargetSpec.Rest rest
                && !target.isPerRun()
                && Set.of(Method.PUT, Method.PATCH).contains(rest.method())
                && !main.placeScheme().isEmpty();
    }

    private static Optional<Destination> remover(
            TargetSpec target, Destinations.Input input, Destinations destinations) {
        if (target instanceof TargetSpec.Write write) {
            WriteRequest request = write.request();
            return destinations.open(
                    new TargetSpec.Write(
                            write.connection(),
                            write.object(),
                            new WriteRequest(request.object(), Action.DELETE, request.options(), request.pickLists()),
                            write.drift(),
                            false),
                    input);
        }
        return destinations.rest((TargetSpec.Rest) target, input).map(RestRemover::new);
    }

    /** @param message gives what a destination gets for the delete, with some rows */
    MappingResult dispose(Orphan orphan, Function<List<Json>, MappedRecord> message) {
        if (keeps || isHistory(orphan)) {
            return new MappingResult.Filtered("It stays in the target.");
        } else if (remover.isEmpty()) {
            return new MappingResult.Parked(
                    canDelete
                            ? "Add 'orphans: delete' or 'orphans: keep' to the flow."
                            : "Remove it there and run with --new-baseline, or add 'orphans: keep' to the flow.");
        }
        List<Json> rows = remover.get() instanceof WriteDestination ? List.of(Json.of(orphan.locator())) : List.of();
        TargetAddress address = remover.get().address(message.apply(rows));
        return new MappingResult.Deliver(TargetMessage.of(rows).to(address.text(), address.places()));
    }

    private boolean isHistory(Orphan orphan) {
        return !historyKeys.isEmpty()
                && orphan.successors().stream().map(this::undated).anyMatch(undated(orphan.locator())::equals);
    }

    private JsonNode undated(String locator) {
        return JsonTrees.read(Json.of(locator)) instanceof ObjectNode key
                ? key.without(historyKeys)
                : JsonTrees.object();
    }
}
