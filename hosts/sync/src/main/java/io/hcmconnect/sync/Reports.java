package io.hcmconnect.sync;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.sync.state.Ledger;
import java.util.HashMap;
import java.util.Map;

/** What a target has said about one batch. */
final class Reports implements Target.Outcomes {
    record Report(Outcome.Status status, String reason) {}

    private static final Report SILENCE =
            new Report(Outcome.Status.UNKNOWN, "The target did not say what became of it.");

    private final Map<Ledger.Id, Report> reports = new HashMap<>();

    Report of(Parcel parcel) {
        return reports.getOrDefault(Ledger.Id.of(parcel.change()), SILENCE);
    }

    void requireAllSent() {
        if (reports.values().stream().anyMatch(report -> report.status() == Outcome.Status.NOT_APPLIED)) {
            throw new ConnectorException(ConnectorException.Kind.UNAVAILABLE, "The target did not take every record.");
        }
    }

    @Override
    public void delivered(Parcel parcel) {
        put(parcel, new Report(Outcome.Status.APPLIED, ""));
    }

    @Override
    public void rejected(Parcel parcel, String reason) {
        put(parcel, new Report(Outcome.Status.REJECTED, reason));
    }

    @Override
    public void unknown(Parcel parcel, String reason) {
        put(parcel, reason.isEmpty() ? SILENCE : new Report(Outcome.Status.UNKNOWN, reason));
    }

    @Override
    public void notSent(Parcel parcel) {
        put(parcel, new Report(Outcome.Status.NOT_APPLIED, ""));
    }

    private void put(Parcel parcel, Report report) {
        reports.put(Ledger.Id.of(parcel.change()), report);
    }
}
