package io.hcmconnect.flows.endpoint;

import io.hcmconnect.spi.ConnectorException;
import java.util.EnumSet;
import java.util.Set;

/**
 * Something that would make a run fail.
 *
 * @param lasting whether it stays until somebody acts, as a refused password does and an outage does not
 */
public record Obstacle(String problem, boolean lasting) {
    private static final Set<ConnectorException.Kind> LASTING = EnumSet.of(
            ConnectorException.Kind.INVALID,
            ConnectorException.Kind.TLS,
            ConnectorException.Kind.AUTHENTICATION,
            ConnectorException.Kind.PERMISSION,
            ConnectorException.Kind.VERSION,
            ConnectorException.Kind.REFUSED,
            ConnectorException.Kind.RECORD,
            ConnectorException.Kind.LIMIT);

    public static Obstacle of(ConnectorException failure) {
        return new Obstacle(String.valueOf(failure.getMessage()), LASTING.contains(failure.kind()));
    }
}
