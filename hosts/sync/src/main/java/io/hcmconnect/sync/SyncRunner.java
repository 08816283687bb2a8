package io.hcmconnect.sync;

import io.hcmconnect.delivery.Brake;
import io.hcmconnect.delivery.BrakeCheck;
import io.hcmconnect.delivery.ChangeQueue;
import io.hcmconnect.delivery.Delivery;
import io.hcmconnect.delivery.DeliveryPolicy.Rule;
import io.hcmconnect.delivery.MappingStep;
import io.hcmconnect.delivery.Outbox;
import io.hcmconnect.delivery.OutcomeRecorder;
import io.hcmconnect.delivery.ReadSequence;
import io.hcmconnect.delivery.ReasonMask;
import io.hcmconnect.delivery.Side;
import io.hcmconnect.delivery.SourceItem;
import io.hcmconnect.delivery.TargetComparison;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.sync.RunPlan.Request;
import io.hcmconnect.sync.state.FeedLease;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StoredLedger;
import io.hcmconnect.sync.state.TargetIdentity;
import io.hcmconnect.sync.state.Trigger;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/** Carries out one run that {@link Sync} has set up: it plans, reads, delivers, and ends with a receipt. */
record SyncRunner(
        SyncSettings settings,
        TargetIdentity identity,
        Feed retryFeed,
        MappingStep step,
        TargetComparison comparison,
        Brake brake,
        OptionalLong approved,
        RunListener listener,
        LongSupplier requests,
        long limit,
        boolean emptyTarget,
        boolean dryRun) {

    /** What a kind of run reads from the source, and in which order. */
    @FunctionalInterface
    interface ReadOrder {
        Results<SourceItem> of(RunPlan plan, ReadSequence reads, StoredLedger ledger);
    }

    Receipt run(FeedLease lease, Request request, Target to, Trigger trigger, ReadOrder order) {
        boolean anotherTarget = lease.isAnotherTarget(identity);
        RunPlan plan = RunPlan.of(settings, request, lease.position(identity), anotherTarget, emptyTarget);
        // Another target has heard none of the feed's announcements.
        Map<String, String> keyedState = anotherTarget ? Map.of() : lease.keyedState();
        StoredLedger ledger = dryRun ? lease.peek(identity) : lease.open(identity, plan.position(), keyedState);
        if (request == Request.SEND_ALL && !dryRun && plan.movesCursor()) {
            // So the next run sends the rest, if this one does not finish.
            ledger.forgetContent();
        }
        SyncRun run = new SyncRun(lease, settings, plan, trigger, dryRun, requests);
        ReasonMask mask = new ReasonMask(settings.feed()::shape);
        OutcomeRecorder recorder = new OutcomeRecorder(ledger, keyedState, run.policy(), mask, listener);
        if (anotherTarget) {
            listener.anotherTarget();
        }
        plan.warning(anotherTarget).ifPresent(recorder::warn);
        Receipt receipt;
        try {
            receipt = deliver(run, plan, to, ledger, recorder, mask, order);
        } catch (RuntimeException e) {
            listener.ended(run.fail(recorder, e, listener.stopReason().orElseGet(() -> mask.ofRun(e))));
            throw e;
        }
        listener.ended(receipt);
        if (receipt.status() == Receipt.Status.HELD) {
            throw new RunHeldException(receipt);
        }
        return receipt;
    }

    private Receipt deliver(
            SyncRun run,
            RunPlan plan,
            Target given,
            StoredLedger ledger,
            OutcomeRecorder recorder,
            ReasonMask mask,
            ReadOrder order) {
        try (ChangeQueue heldBack = new ChangeQueue()) {
            Target to = settings.rules().contains(Rule.NEVER_PARKS) && given instanceof Target.Batched batched
                    ? new AllOrNothing(batched, heldBack, mask, recorder)
                    : given;
            if (dryRun || to instanceof Target.Atomic) {
                ledger.stage();
            }
            ledger.saveBy(() -> run.save(recorder));
            Side.TARGET.run(() -> to.begin(recorder.policy().run()));
            Outbox outbox = to instanceof Target.Batched batched
                    ? new BatchOutbox(
                            batched, ledger, recorder, mask, () -> run.save(recorder), () -> run.storeCursor(recorder))
                    : new AtomicOutbox((Target.Atomic) to, ledger, recorder);
            BrakeCheck.Result braked;
            try (Delivery delivery = new Delivery(
                    settings.feed(),
                    step,
                    new BrakeCheck(brake, plan.position().brake(), approved),
                    recorder,
                    outbox)) {
                delivery.stopAfter(limit);
                delivery.compareWith(plan.compares() ? comparison : comparison.ignoringDrift());
                try (Results<SourceItem> readings =
                        order.of(plan, new ReadSequence(settings.feed(), retryFeed, delivery, recorder), ledger)) {
                    while (!delivery.isFull() && Side.SOURCE.call(readings::hasNext)) {
                        delivery.take(readings.next(), readings.expected());
                    }
                }
                boolean everybody = plan.kind() != Receipt.Kind.RESEND && plan.kind() != Receipt.Kind.RETRY;
                boolean wholeExport = settings.rules().contains(Rule.FULL_EXPORT) && everybody;
                braked = delivery.finish(wholeExport);
                if (wholeExport && plan.position().brake().exportedRows() > 0 && to instanceof Target.Atomic export) {
                    export.supersedeEarlierRows();
                }
            }
            if (outbox instanceof AtomicOutbox draft) {
                if (!braked.held().isEmpty()) {
                    return run.holdAll(recorder, braked);
                }
                run.save(recorder);
                draft.commit(dryRun);
            }
            return run.complete(recorder, braked);
        }
    }
}
