package io.hcmconnect.sync;

import io.hcmconnect.delivery.BrakeCheck;
import io.hcmconnect.delivery.DeliveryPolicy;
import io.hcmconnect.delivery.OutcomeRecorder;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.sync.state.FeedLease;
import io.hcmconnect.sync.state.FeedPosition;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.Trigger;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.LongSupplier;

/** One run's dealings with the state file: its number, its receipts, and when its position is stored. */
final class SyncRun {
    /** Stands for the number of a dry run in the ledger, where no stored run has it. */
    private static final long DRY = 0;

    private final FeedLease lease;
    private final SyncSettings settings;
    private final RunPlan plan;
    private final Trigger trigger;
    private final boolean dryRun;
    private final LongSupplier requests;
    private final long requestsBefore;
    private final long startedNanos = System.nanoTime();
    private final long id;

    /** Stores the first receipt, unless it is a dry run. */
    SyncRun(
            FeedLease lease,
            SyncSettings settings,
            RunPlan plan,
            Trigger trigger,
            boolean dryRun,
            LongSupplier requests) {
        this.lease = lease;
        this.settings = settings;
        this.plan = plan;
        this.trigger = trigger;
        this.dryRun = dryRun;
        this.requests = requests;
        this.requestsBefore = requests.getAsLong();
        this.id = dryRun
                ? DRY
                : lease.begin(
                        Receipt.empty(settings.name(), plan.kind(), trigger, Receipt.Status.RUNNING, settings.now()));
    }

    DeliveryPolicy policy() {
        return new DeliveryPolicy(id, settings.now(), plan.rules(), settings.wantedEvents());
    }

    /** Makes the ledger's edits durable, with the receipt so far. */
    void save(OutcomeRecorder recorder) {
        save(recorder, receipt(recorder, Receipt.Status.RUNNING, Optional.empty()));
    }

    private void save(OutcomeRecorder recorder, Receipt receipt) {
        if (!dryRun) {
            lease.save(receipt, recorder.withHarmDone(plan.position().brake()));
        }
    }

    /** Moves the cursor. All before it must have been delivered. Says whether it did. */
    boolean storeCursor(OutcomeRecorder recorder) {
        commit(recorder, receipt(recorder, Receipt.Status.RUNNING, Optional.empty()), reached(recorder));
        return !dryRun;
    }

    /** For a run that has delivered all that the brake let through. */
    Receipt complete(OutcomeRecorder recorder, BrakeCheck.Result brake) {
        Receipt receipt = brake.held().isEmpty()
                ? receipt(recorder, Receipt.Status.COMPLETE, Optional.empty())
                : receipt(
                        recorder, Receipt.Status.HELD, Optional.of(brake.reason() + " Those changes were kept back."));
        FeedPosition position = reached(recorder).with(brake.memory());
        commit(recorder, receipt, plan.movesCursor() ? position.with(plan.completed(settings)) : position);
        return receipt;
    }

    /** For a run that the brake holds whole. The cursor stays, and a comparison that it made is owed again. */
    Receipt holdAll(OutcomeRecorder recorder, BrakeCheck.Result brake) {
        Receipt receipt = receipt(recorder, Receipt.Status.HELD, Optional.of(brake.reason() + " Nothing was sent."));
        if (!dryRun) {
            FeedPosition position = plan.position().with(brake.memoryIfNothingGoes());
            lease.restart(
                    plan.compares() && settings.feed().hasCursor()
                            ? position.with(position.compared().owed())
                            : position);
            lease.save(receipt, position.brake());
        }
        return receipt;
    }

    Receipt fail(OutcomeRecorder recorder, RuntimeException failure, String reason) {
        Receipt receipt = receipt(recorder, Receipt.Status.FAILED, Optional.of(reason));
        try {
            save(recorder, receipt);
        } catch (ConnectorException e) {
            failure.addSuppressed(e);
        }
        return receipt;
    }

    private FeedPosition reached(OutcomeRecorder recorder) {
        return recorder.checkpoint()
                .map(checkpoint -> plan.position().at(checkpoint, settings.period()))
                .orElse(plan.position());
    }

    private void commit(OutcomeRecorder recorder, Receipt receipt, FeedPosition position) {
        if (!dryRun) {
            lease.commit(
                    receipt,
                    position,
                    recorder.keyedStateToStore(),
                    recorder.checkpoint().isPresent());
        }
    }

    private Receipt receipt(OutcomeRecorder recorder, Receipt.Status status, Optional<String> failure) {
        if (status != Receipt.Status.RUNNING) {
            recorder.announceWarnings();
        }
        return new Receipt(
                id,
                settings.name(),
                plan.kind(),
                trigger,
                status,
                settings.now(),
                Duration.ofNanos(System.nanoTime() - startedNanos).truncatedTo(ChronoUnit.MILLIS),
                recorder.from(),
                recorder.checkpoint().map(Checkpoint::through),
                recorder.counts(),
                requests.getAsLong() - requestsBefore,
                recorder.warnings(),
                failure);
    }
}
