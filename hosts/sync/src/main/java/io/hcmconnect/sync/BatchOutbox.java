package io.hcmconnect.sync;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.Ledger;
import io.hcmconnect.delivery.Outbox;
import io.hcmconnect.delivery.OutcomeRecorder;
import io.hcmconnect.delivery.PendingDelivery;
import io.hcmconnect.delivery.ReasonMask;
import io.hcmconnect.delivery.Side;
import io.hcmconnect.sync.state.StoredLedger;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Sends as it goes: one commit marks a batch as in doubt, and the next records its outcomes. */
final class BatchOutbox implements Outbox {
    private final Target.Batched target;
    private final StoredLedger ledger;
    private final OutcomeRecorder recorder;
    private final ReasonMask mask;
    private final Runnable save;
    private final BooleanSupplier storeCursor;
    private final OutboxBatch<PendingDelivery> waiting;

    /** @param save makes the ledger's edits durable */
    BatchOutbox(
            Target.Batched target,
            StoredLedger ledger,
            OutcomeRecorder recorder,
            ReasonMask mask,
            Runnable save,
            BooleanSupplier storeCursor) {
        this.target = target;
        this.ledger = ledger;
        this.recorder = recorder;
        this.mask = mask;
        this.save = save;
        this.storeCursor = storeCursor;
        this.waiting = new OutboxBatch<>(target, this::send);
    }

    @Override
    public void add(PendingDelivery pendingDelivery) {
        waiting.add(OutgoingChange.of(pendingDelivery), pendingDelivery);
    }

    @Override
    public void settle(Ledger.Id id) {
        waiting.flushIfWaiting(id);
    }

    @Override
    public void flush() {
        waiting.flush();
    }

    @Override
    public boolean storeCursor() {
        return storeCursor.getAsBoolean();
    }

    private void send(List<PendingDelivery> batch) {
        batch.forEach(pendingDelivery ->
                ledger.put(pendingDelivery.unknown().stamped(KeyState.Status.IN_DOUBT, "", recorder.policy())));
        save.run();
        List<OutgoingChange> outgoingChanges =
                batch.stream().map(OutgoingChange::of).toList();
        BatchOutcomes reports = new BatchOutcomes();
        try {
            Side.TARGET.run(() -> target.send(outgoingChanges, reports));
        } catch (RuntimeException e) {
            mask.failedOn(outgoingChanges.stream()
                    .filter(outgoing -> reports.of(outgoing.change()).status() == BatchOutcomes.Status.UNKNOWN)
                    .flatMap(outgoing -> outgoing.data().stream())
                    .toList());
            // A record that the target never answered for stays in doubt, and is not to blame.
            batch.stream()
                    .filter(pendingDelivery ->
                            !reports.of(pendingDelivery.change()).equals(BatchOutcomes.SILENCE))
                    .forEach(pendingDelivery -> record(pendingDelivery, reports.of(pendingDelivery.change())));
            throw e;
        }
        batch.forEach(pendingDelivery -> record(pendingDelivery, reports.of(pendingDelivery.change())));
        reports.requireAllSent();
        save.run();
    }

    private void record(PendingDelivery pendingDelivery, BatchOutcomes.Report report) {
        switch (report.status()) {
            case DELIVERED -> recorder.delivered(pendingDelivery);
            case NOT_FOUND -> recorder.notFound(pendingDelivery);
            case PENDING -> recorder.started(pendingDelivery, report.reason());
            case UNFINISHED -> recorder.unfinished(pendingDelivery, report.reason());
            case REJECTED -> recorder.refused(pendingDelivery, report.reason());
            case UNKNOWN -> recorder.inDoubt(pendingDelivery, report.reason());
            case NOT_SENT -> ledger.restore(pendingDelivery.id(), pendingDelivery.stored());
        }
    }
}
