package io.hcmconnect.delivery;

import io.hcmconnect.spi.ConnectorException;

/** Ends a run that may not park. */
public final class BadRecordException extends ConnectorException {
    private static final String MESSAGE = "Record %s is bad, and this run is set to stop rather than park it: %s";

    private final String masked;

    public BadRecordException(String key, String reason, String maskedReason) {
        super(Kind.RECORD, MESSAGE.formatted(key, reason));
        this.masked = MESSAGE.formatted(key, maskedReason);
    }

    /** The message without the record's values. */
    String masked() {
        return masked;
    }

    /** The reason of a failure that concerns one record. Any other is thrown on. */
    public static String reasonOrThrow(ConnectorException failure) {
        if (failure.kind() != Kind.RECORD) {
            throw failure;
        }
        return String.valueOf(failure.getMessage());
    }
}
