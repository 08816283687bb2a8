package io.hcmconnect.sync;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Change;

/**
 * A host's work on each change: its filter and mapping. It sees every kind of change, deletes too, and even in a feed
 * of deltas must take a whole record as an upsert. It has no side effects. A {@link ConnectorException} of kind {@code
 * RECORD} parks the record; any other failure ends the run.
 */
@FunctionalInterface
public interface Step {
    /** Delivers each record as it is. */
    Step NONE = change -> new Verdict.Deliver(change.record().stream().toList());

    Verdict apply(Change change);
}
