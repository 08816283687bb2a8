package io.hcmconnect.sync;

import io.hcmconnect.delivery.BadRecordException;
import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.Outbox;
import io.hcmconnect.delivery.OutcomeRecorder;
import io.hcmconnect.delivery.PendingDelivery;
import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.delivery.Side;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.StoredLedger;
import java.util.EnumMap;
import java.util.Map;

/**
 * Fills a draft while the ledger is staged. Keys are in doubt only around the target's commit, so a run that fails sooner
 * leaves no trace, and its deltas come again as deltas.
 */
final class AtomicOutbox implements Outbox {
    private final Target.Atomic target;
    private final StoredLedger ledger;
    private final OutcomeRecorder recorder;
    private final Map<RunCounts.Category, Long> added = new EnumMap<>(RunCounts.Category.class);

    AtomicOutbox(Target.Atomic target, StoredLedger ledger, OutcomeRecorder recorder) {
        this.target = target;
        this.ledger = ledger;
        this.recorder = recorder;
    }

    @Override
    public boolean isAtomic() {
        return true;
    }

    @Override
    public void add(PendingDelivery pendingDelivery) {
        try {
            target.add(OutgoingChange.of(pendingDelivery));
        } catch (ConnectorException e) {
            recorder.refused(pendingDelivery, BadRecordException.reasonOrThrow(Side.TARGET.blame(e)));
            return;
        }
        added.merge(pendingDelivery.category(), 1L, Long::sum);
        ledger.stageDoubt(pendingDelivery.unknown().stamped(KeyState.Status.IN_DOUBT, "", recorder.policy()));
        ledger.put(pendingDelivery.delivered());
    }

    /** Delivers the draft. */
    void commit(boolean dryRun) {
        Side.TARGET.run(target::prepare);
        if (!dryRun) {
            ledger.publishDoubts();
        }
        Side.TARGET.run(target::commit);
        added.forEach(recorder::count);
    }
}
