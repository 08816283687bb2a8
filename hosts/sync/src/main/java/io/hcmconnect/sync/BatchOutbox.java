package io.hcmconnect.sync;

import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.sync.state.KeyState;
import io.hcmconnect.sync.state.Ledger;
import java.util.List;

/** Sends as it goes: one commit marks a batch as in doubt, and the next records its outcomes. */
final class BatchOutbox implements Outbox {
    private final Run run;
    private final Target.Batched target;
    private final Batch<Shipment> waiting;

    BatchOutbox(Run run, Target.Batched target) {
        this.run = run;
        this.target = target;
        this.waiting = new Batch<>(target, this::send);
    }

    @Override
    public void add(Shipment shipment) {
        waiting.add(shipment.parcel(), shipment);
    }

    @Override
    public void settle(Ledger.Id id) {
        waiting.flushIfWaiting(id);
    }

    @Override
    public void flush() {
        waiting.flush();
    }

    private void send(List<Shipment> batch) {
        batch.forEach(shipment -> run.ledger.put(run.stamp(shipment.unknown(), KeyState.Status.IN_DOUBT, "")));
        run.save();
        Reports reports = new Reports();
        try {
            target.send(batch.stream().map(Shipment::parcel).toList(), reports);
        } catch (RuntimeException e) {
            run.reasons.failedOn(batch.stream()
                    .map(Shipment::parcel)
                    .filter(parcel -> reports.of(parcel).status() == Outcome.Status.UNKNOWN)
                    .flatMap(parcel -> Outbox.data(parcel).stream())
                    .toList());
            batch.forEach(shipment -> record(shipment, reports.of(shipment.parcel()), true));
            throw e;
        }
        batch.forEach(shipment -> record(shipment, reports.of(shipment.parcel()), false));
        reports.requireAllSent();
        run.save();
    }

    private void record(Shipment shipment, Reports.Report report, boolean targetDown) {
        switch (report.status()) {
            case APPLIED -> {
                run.ledger.put(shipment.delivered());
                run.countDelivered(1);
            }
            case REJECTED ->
                run.park(shipment.refused(), KeyState.Status.PARKED, report.reason(), Outbox.data(shipment.parcel()));
            case NOT_APPLIED -> run.ledger.restore(shipment.id(), shipment.stored());
            case UNKNOWN -> {
                if (!targetDown) {
                    run.park(
                            shipment.unknown(),
                            KeyState.Status.IN_DOUBT,
                            report.reason(),
                            Outbox.data(shipment.parcel()));
                }
            }
        }
    }

    @Override
    public void finish() {
        flush();
    }
}
