package io.hcmconnect.workday.session;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;

/** Workday found a request wrong, and did nothing. */
public final class ValidationFault extends ConnectorException {
    ValidationFault(String message, String code) {
        super(Kind.REFUSED, message, code, false, null);
    }

    /** Whether one of its errors is that there is no such ID. */
    public boolean namesInvalidId(String type, String value) {
        return String.valueOf(getMessage())
                .contains("'%s' is not a valid ID value for type = '%s'".formatted(value, type));
    }
}
