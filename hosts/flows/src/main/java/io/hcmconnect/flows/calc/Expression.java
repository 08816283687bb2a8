package io.hcmconnect.flows.calc;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;

/** A checked calculation. */
public interface Expression {
    /** The type of its values. A structure without fields stands for any type. */
    Field result();

    /**
     * @return a missing node where the source did not say, which is not the same as null
     * @throws ConnectorException of kind {@code RECORD} if it fails for this record
     */
    JsonNode evaluate(Scope scope);

    /** For a condition. What has no value does not hold. */
    default boolean holds(Scope scope) {
        JsonNode value = evaluate(scope);
        if (!value.isBoolean() && !value.isNull() && !value.isMissingNode()) {
            throw new ConnectorException(
                    ConnectorException.Kind.RECORD,
                    "the condition gives neither true nor false. Compare its value with something.");
        }
        return value.booleanValue();
    }
}
