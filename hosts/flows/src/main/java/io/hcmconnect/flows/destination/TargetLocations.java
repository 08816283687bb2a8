package io.hcmconnect.flows.destination;

import io.hcmconnect.delivery.MappingStep;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.MapSpec;
import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.flows.definition.Steps;
import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Change.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Works out which place in the target a message writes, so that two records cannot overwrite each other unnoticed.
 *
 * @param keyFields the fields of a row that name its place, where the address does not
 * @param explicit whether the flow gives them, so that nothing else counts
 * @param deletes where deletes go, if not to the flow's own target
 */
record TargetLocations(List<String> keyFields, boolean explicit, Optional<Destination> deletes) {
    /**
     * Without {@code targetKey}, a delete shows how the target knows a record. With {@code map: {id: employeeId}} and
     * {@code onDelete: {map: {id: change.employeeId, active: false}}}, it is by {@code id}.
     */
    static TargetLocations of(Steps steps, Structure rows, Optional<Destination> deletes, FlowErrors errors) {
        if (steps.targetKey().isPresent()) {
            steps.targetKey().get().stream()
                    .filter(field -> !MappingStep.has(rows, List.of(field.text())))
                    .forEach(field -> errors.add(field, "the rows have no field '" + field.text() + "'."));
            return new TargetLocations(
                    steps.targetKey().get().stream().map(Located::text).toList(), true, deletes);
        }
        List<String> naming = steps.onDelete().map().stream()
                .flatMap(map -> map.fields().entrySet().stream())
                .filter(field -> field.getValue() instanceof MapSpec.Calculated value
                        && ReferencedNames.of(value.place().text()).readsTheIdentity())
                .map(Map.Entry::getKey)
                .toList();
        return new TargetLocations(naming, false, deletes);
    }

    /**
     * @param message with its rows as they are compared
     * @param comparable whether its destination names places as the flow's own target does
     */
    Map<String, String> of(MappedRecord message, TargetAddress address, boolean comparable) {
        Change change = message.outgoing().change();
        if (change.kind() != Kind.UPSERT && change.kind() != Kind.DELETE) {
            return Map.of();
        } else if (!explicit && !comparable) {
            return Map.of();
        } else if (!explicit && !address.places().isEmpty()) {
            return address.places();
        } else if (explicit || !keyFields.isEmpty()) {
            return TargetAddress.placesOf(message.rows(), keyFields);
        }
        // A record that is posted to a collection has its place where its delete would go.
        return deletes.filter(any -> change.employeeId().isPresent())
                .map(destination -> destination.address(message).places())
                .orElse(Map.of());
    }
}
