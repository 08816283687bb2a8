package io.hcmconnect.engine.write;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.write.Outcome;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Whole groups to send, and what is known so far of each row. Several threads may settle its rows. */
@SupportedFor(CONNECTORS)
public final class Batch {
    private final List<Group> groups;
    private final Map<Long, Outcome> settled = new ConcurrentHashMap<>();

    Batch(List<Group> groups) {
        this.groups = List.copyOf(groups);
    }

    public List<Group> groups() {
        return groups;
    }

    /**
     * Sets the row's outcome, replacing any earlier one. Set {@code UNKNOWN} before sending, so that a failure leaves
     * the row in doubt.
     */
    public void settle(Row row, Outcome.Status status, String message) {
        settled.put(row.index(), row.outcome(status, message));
    }

    /** Rejects a row that names a record which the service does not have. */
    public void notFound(Row row, String message) {
        settled.put(row.index(), new Outcome(row.index(), row.given(), Outcome.Status.REJECTED, message, true));
    }

    /** Settles a row as {@linkplain Outcome#unfinished unfinished}, which gets it to {@link Target#finish}. */
    public void unfinished(Row row, String reason) {
        settled.put(row.index(), new Outcome(row.index(), row.given(), Outcome.Status.APPLIED, reason, false, true));
    }

    /** One for each row. */
    List<Outcome> outcomes(String whyUnsent) {
        return Group.rowsOf(groups).stream()
                .map(row -> settled.getOrDefault(row.index(), row.outcome(Outcome.Status.NOT_APPLIED, whyUnsent)))
                .toList();
    }
}
