package io.hcmconnect.flows.destination;

import io.hcmconnect.spi.ConnectorException;

/** The target answered a delete by saying that it has no such record. */
final class NotFoundException extends ConnectorException {
    private final boolean addressIsProven;

    /** @param addressIsProven whether the record was written to this very address, so that it cannot be mistyped */
    NotFoundException(int status, boolean addressIsProven) {
        super(
                Kind.RECORD,
                "The service answered the delete with HTTP %d, and has taken no delete in this run. Check the path. If it is right, give the target this key: successWhen: status < 300 || status == %d"
                        .formatted(status, status));
        this.addressIsProven = addressIsProven;
    }

    boolean addressIsProven() {
        return addressIsProven;
    }
}
