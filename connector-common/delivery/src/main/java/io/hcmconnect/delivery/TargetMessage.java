package io.hcmconnect.delivery;

import io.hcmconnect.spi.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a target is sent for one change.
 *
 * @param rows they travel together
 * @param comparable the rows without values that only stamp them, such as today's date. The ledger compares these.
 * @param address the method, address and headers, as any text that differs when they do
 * @param places where the message writes, such as {@code users/21001}. Two records with one place would overwrite each
 *     other. Empty where that is not known, or where the target only appends. Each has its locator: one line
 *     without secrets, which tells people and the {@link MappingStep} where to remove the record once it has left.
 * @param disabling whether it leaves an account disabled
 * @param inputs the source's fields that have a value, among those that the rows are calculated from
 */
public record TargetMessage(
        List<Json> rows,
        List<Json> comparable,
        String address,
        Map<String, String> places,
        boolean disabling,
        Set<String> inputs) {
    public TargetMessage {
        rows = List.copyOf(rows);
        comparable = List.copyOf(comparable);
        places = Map.copyOf(places);
        inputs = Set.copyOf(inputs);
    }

    public static TargetMessage of(List<Json> rows) {
        return new TargetMessage(rows, rows, "", Map.of(), false, Set.of());
    }

    public TargetMessage to(String newAddress, Map<String, String> newPlaces) {
        return new TargetMessage(rows, comparable, newAddress, newPlaces, disabling, inputs);
    }

    public TargetMessage disabling(boolean disables) {
        return new TargetMessage(rows, comparable, address, places, disables, inputs);
    }
}
