package io.hcmconnect.flows.destination;

import io.hcmconnect.spi.ConnectorException;

/** The target failed on one record, perhaps part of the way through. It may still take others. */
final class OutcomeUnknownException extends ConnectorException {
    OutcomeUnknownException(String message) {
        super(Kind.UNAVAILABLE, message);
    }
}
