package io.hcmconnect.sync;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.KeyState;
import io.hcmconnect.sync.state.Ledger;

/**
 * Fills a draft while the ledger is staged. Keys are in doubt only around the target's commit, so a run that fails
 * sooner leaves no trace, and its deltas come again as deltas.
 */
final class AtomicOutbox implements Outbox {
    private final Run run;
    private final Target.Atomic target;
    private long added;

    AtomicOutbox(Run run, Target.Atomic target) {
        this.run = run;
        this.target = target;
    }

    @Override
    public void add(Shipment shipment) {
        try {
            target.add(shipment.parcel());
        } catch (ConnectorException e) {
            String reason = BadRecordException.reasonOrThrow(e);
            run.park(shipment.refused(), KeyState.Status.PARKED, reason, Outbox.data(shipment.parcel()));
            return;
        }
        added++;
        run.ledger.stageDoubt(run.stamp(shipment.unknown(), KeyState.Status.IN_DOUBT, ""));
        run.ledger.put(shipment.delivered());
    }

    @Override
    public void settle(Ledger.Id id) {}

    @Override
    public void flush() {}

    @Override
    public void finish() {
        target.prepare();
        if (!run.sync.dryRun) {
            run.ledger.publishDoubts();
        }
        target.commit();
        run.countDelivered(added);
    }
}
