package io.hcmconnect.sync;

import io.hcmconnect.delivery.Ledger;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Change;
import java.util.HashMap;
import java.util.Map;

/** What a target has said about one batch. */
final class BatchOutcomes implements Target.Outcomes {
    enum Status {
        DELIVERED,
        NOT_FOUND,
        PENDING,
        UNFINISHED,
        REJECTED,
        UNKNOWN,
        NOT_SENT
    }

    record Report(Status status, String reason) {
        boolean isTaken() {
            return status == Status.DELIVERED
                    || status == Status.NOT_FOUND
                    || status == Status.PENDING
                    || status == Status.UNFINISHED;
        }
    }

    static final Report SILENCE = new Report(Status.UNKNOWN, "The target did not say whether it took this record.");

    private final Map<Ledger.Id, Report> reports = new HashMap<>();

    Report of(Change change) {
        return reports.getOrDefault(Ledger.Id.of(change), SILENCE);
    }

    void requireAllSent() {
        if (reports.values().stream().anyMatch(report -> report.status() == Status.NOT_SENT)) {
            throw new ConnectorException(ConnectorException.Kind.UNAVAILABLE, "The target did not take every record.");
        }
    }

    @Override
    public void delivered(OutgoingChange outgoing) {
        put(outgoing, new Report(Status.DELIVERED, ""));
    }

    @Override
    public void notFound(OutgoingChange outgoing) {
        put(outgoing, new Report(Status.NOT_FOUND, ""));
    }

    @Override
    public void pending(OutgoingChange outgoing, String reason) {
        put(outgoing, new Report(Status.PENDING, reason));
    }

    @Override
    public void unfinished(OutgoingChange outgoing, String reason) {
        put(outgoing, new Report(Status.UNFINISHED, reason));
    }

    @Override
    public void rejected(OutgoingChange outgoing, String reason) {
        put(outgoing, new Report(Status.REJECTED, reason));
    }

    @Override
    public void unknown(OutgoingChange outgoing, String reason) {
        put(outgoing, reason.isEmpty() ? SILENCE : new Report(Status.UNKNOWN, reason));
    }

    @Override
    public void notSent(OutgoingChange outgoing) {
        put(outgoing, new Report(Status.NOT_SENT, ""));
    }

    private void put(OutgoingChange outgoing, Report report) {
        reports.put(Ledger.Id.of(outgoing.change()), report);
    }
}
