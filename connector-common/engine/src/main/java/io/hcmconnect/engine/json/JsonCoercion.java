package io.hcmconnect.engine.json;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Value;
import java.time.LocalTime;
import java.util.Optional;

/** Gives a JSON value its field's type, in the spelling that records use. */
@SupportedFor(CONNECTORS)
public final class JsonCoercion {
    private JsonCoercion() {}

    /** Nothing if that would change its meaning, or if it is not a single value. */
    public static Optional<JsonNode> as(JsonNode given, Scalar type) {
        if (!given.isValueNode() || given.isNull()) {
            return Optional.empty();
        } else if (type == Scalar.TEXT && given.isTextual()) {
            return Optional.of(given);
        }
        return ValueCoercion.as(new Value.Text(JsonTrees.text(given)), type, null)
                .map(value -> {
                    if (value instanceof Value.Bool flag) {
                        return BooleanNode.valueOf(flag.value());
                    } else if (value instanceof Value.WallClock time
                            && time.value().toLocalTime().equals(LocalTime.MIDNIGHT)) {
                        return TextNode.valueOf(time.value().toLocalDate().toString());
                    }
                    return value instanceof Value.Decimal number
                            ? DecimalNode.valueOf(number.value())
                            : TextNode.valueOf(value.text());
                });
    }

    /** What to tell the user when {@link #as} gives nothing. */
    public static String misfit(String field, JsonNode given, Scalar type) {
        return "%s needs %s, not %.60s.".formatted(field, ValueCoercion.expected(type), given);
    }
}
