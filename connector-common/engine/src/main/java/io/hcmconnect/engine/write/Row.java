package io.hcmconnect.engine.write;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.write.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A row that has been checked.
 *
 * @param index its place in the input, from 0
 * @param values typed, with pick-list values in the service's form; not to be changed
 */
@SupportedFor(CONNECTORS)
public record Row(long index, Json given, ObjectNode values) {
    /** The values of some fields as a {@link RecordKey}, if it has them all. */
    public Optional<String> key(List<String> fields) {
        return key(values, fields);
    }

    /** The same for any record. */
    public static Optional<String> key(JsonNode values, List<String> fields) {
        List<String> parts = new ArrayList<>(fields.size());
        for (String field : fields) {
            if (!isFilled(values.path(field))) {
                return Optional.empty();
            }
            parts.add(JsonTrees.text(values.path(field)));
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(RecordKey.join(parts));
    }

    /** The same row of the input, to be sent with other values. */
    public Row withValues(ObjectNode others) {
        return new Row(index, given, others);
    }

    static boolean isFilled(JsonNode value) {
        return value.isContainerNode()
                || (value.isValueNode() && !value.isNull() && !value.asText().isBlank());
    }

    Outcome outcome(Outcome.Status status, String message) {
        return new Outcome(index, given, status, message);
    }
}
