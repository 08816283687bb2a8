package io.hcmconnect.flows.destination;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.delivery.TargetMessage;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.spi.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where one record's message goes, as the ledger compares it.
 *
 * @param text as {@link TargetMessage#address}
 * @param places as {@link TargetMessage#places}
 */
record TargetAddress(String text, Map<String, String> places) {
    static TargetAddress of(String text) {
        return new TargetAddress(text, Map.of());
    }

    /** A place for each row that has a value in all of the fields. Its locator is the row with only those. */
    static Map<String, String> placesOf(List<Json> rows, List<String> fields) {
        Map<String, String> places = new HashMap<>();
        for (Json row : fields.isEmpty() ? List.<Json>of() : rows) {
            JsonNode values = JsonTrees.read(row);
            Row.key(values, fields).ifPresent(key -> {
                ObjectNode locator = JsonTrees.object();
                fields.forEach(field -> locator.set(field, values.get(field)));
                places.put(key, JsonTrees.write(locator).toString());
            });
        }
        return places;
    }
}
