package io.hcmconnect.sync;

import io.hcmconnect.spi.ConnectorException;
import java.util.List;

/** The feed's cursor belongs to another query. Nothing was read; {@link Sync#newBaseline} goes on. */
public final class QueryChangedException extends ConnectorException {
    QueryChangedException(String name, List<String> parts) {
        super(
                Kind.BASELINE_NEEDED,
                "The query of '%s' has changed since its last run (%s). Change it back, or start a new baseline."
                        .formatted(name, String.join(", ", parts)));
    }
}
