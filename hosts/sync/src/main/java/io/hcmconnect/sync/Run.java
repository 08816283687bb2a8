package io.hcmconnect.sync;

import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.sync.state.Counts;
import io.hcmconnect.sync.state.Entry;
import io.hcmconnect.sync.state.KeyState;
import io.hcmconnect.sync.state.Lease;
import io.hcmconnect.sync.state.Ledger;
import io.hcmconnect.sync.state.Position;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One run's books: its counts, its position, and when they are stored. */
final class Run {
    /** Stands for the number of a dry run in the ledger, where no stored run has it. */
    private static final long DRY = 0;

    private static final int MOST_UNSAVED = 5000;

    final Sync sync;
    final Ledger ledger;
    final PendingState keyedState;
    final Reasons reasons;
    private final Lease lease;
    private final Receipt.Kind kind;
    private final Trigger trigger;
    private final Instant started;
    private final long startedNanos = System.nanoTime();
    private final long requestsBefore;
    private Position position;
    private Optional<Instant> from = Optional.empty();
    private Optional<Instant> through = Optional.empty();
    private long id = DRY;
    private boolean staged;
    private long delivered;
    private long unchanged;
    private long filtered;
    private long parked;
    private long newlyParked;

    Run(Sync sync, Lease lease, Position position, Receipt.Kind kind, Trigger trigger) {
        this.sync = sync;
        this.lease = lease;
        this.position = position;
        this.kind = kind;
        this.trigger = trigger;
        this.ledger = lease.ledger();
        this.keyedState = new PendingState(lease.keyedState());
        this.reasons = new Reasons(sync.feed);
        this.started = sync.clock.instant().truncatedTo(ChronoUnit.MILLIS);
        this.requestsBefore = sync.requests.getAsLong();
    }

    /** Does the work, has the target confirm it, and stores the result. */
    Receipt deliver(Target given, Consumer<Delivery> work) {
        if (!sync.dryRun) {
            id = lease.begin(running());
        }
        Receipt receipt;
        try (Spool heldBack = new Spool()) {
            Target target = !sync.parks && given instanceof Target.Batched batched
                    ? new HeldBack(batched, heldBack, reasons)
                    : given;
            staged = sync.dryRun || target instanceof Target.Atomic;
            if (staged) {
                ledger.stage();
            }
            target.begin(id);
            Outbox outbox = Outbox.of(this, target);
            Delivery delivery = new Delivery(this, outbox);
            work.accept(delivery);
            outbox.finish();
            receipt = receipt(Receipt.Status.COMPLETE, Optional.empty());
            commit(receipt);
        } catch (RuntimeException e) {
            fail(e);
            throw e;
        }
        sync.listener.ended(receipt);
        return receipt;
    }

    private void fail(RuntimeException failure) {
        Receipt receipt = receipt(Receipt.Status.FAILED, Optional.of(reasons.ofRun(failure)));
        try {
            if (!sync.dryRun) {
                lease.save(receipt);
            }
        } catch (ConnectorException e) {
            failure.addSuppressed(e);
        }
        sync.listener.ended(receipt);
    }

    long id() {
        return id;
    }

    Position position() {
        return position;
    }

    /** Whether the target may hold records that the ledger has never met. */
    boolean isPartial() {
        return sync.eventsOnly() || position.since().isPresent();
    }

    /** Where the run's window began; absent for a full read. */
    Optional<Instant> from() {
        return from;
    }

    boolean hasCheckpoint() {
        return through.isPresent();
    }

    /** Moves the cursor. All before it must have been handed to the target. */
    void reach(Checkpoint checkpoint) {
        if (through.isEmpty()) {
            from = checkpoint.from();
        }
        through = Optional.of(checkpoint.through());
        position = position.at(checkpoint, sync.period);
        keyedState.checkpoint();
        if (!staged) {
            commit(running());
        }
    }

    void reconciled() {
        position = position.reconciledAt(started);
    }

    /** Makes the ledger's edits durable, or if they are staged, moves them off the heap. */
    void save() {
        if (sync.dryRun) {
            ledger.spill();
        } else {
            lease.save(running());
        }
    }

    void saveIfMany() {
        if (ledger.unsaved() >= MOST_UNSAVED) {
            save();
        }
    }

    /** The entry with a new status, as of now. */
    Entry stamp(Entry entry, KeyState.Status status, String reason) {
        return stamp(entry, status, reason, false);
    }

    Entry stamp(Entry entry, KeyState.Status status, String reason, boolean nowDelivered) {
        KeyState last = entry.state();
        Instant now = sync.clock.instant();
        return entry.with(new KeyState(
                last.key(),
                last.announcement(),
                last.employeeId(),
                status,
                reason,
                now,
                id,
                nowDelivered ? Optional.of(now) : last.lastDelivered()));
    }

    /**
     * Sets a record aside, or ends a run that may not.
     *
     * @param entry as it is to stay, still with the status that it had before this run
     * @param data the record and what was made of it, whose values the stored reason must not quote
     */
    void park(Entry entry, KeyState.Status status, String reason, List<Json> data) {
        KeyState last = entry.state();
        String masked = reasons.ofRecord(reason, data);
        boolean known = last.status() == KeyState.Status.PARKED
                || (last.status() == KeyState.Status.IN_DOUBT && !last.reason().isEmpty());
        countParked(Rejected.of(last.key(), reason), !known);
        if (!sync.parks) {
            throw new BadRecordException(last.key(), reason, masked);
        }
        if (last.announcement()) {
            keyedState.withhold(last.key());
        }
        ledger.put(stamp(entry, status, masked).with(Entry.Recheck.NEXT_RUN));
    }

    void countParked(Rejected record, boolean newly) {
        parked++;
        newlyParked += newly ? 1 : 0;
        sync.listener.parked(record);
    }

    void countDelivered(long records) {
        delivered += records;
    }

    void countUnchanged() {
        unchanged++;
    }

    void countFiltered() {
        filtered++;
    }

    private void commit(Receipt receipt) {
        if (!sync.dryRun) {
            lease.commit(receipt, position, keyedState.toStore(), hasCheckpoint());
        }
    }

    private Receipt running() {
        return receipt(Receipt.Status.RUNNING, Optional.empty());
    }

    private Receipt receipt(Receipt.Status status, Optional<String> failure) {
        return new Receipt(
                id,
                sync.name,
                kind,
                trigger,
                status,
                started,
                Duration.ofNanos(System.nanoTime() - startedNanos).truncatedTo(ChronoUnit.MILLIS),
                from,
                through,
                new Counts(delivered, unchanged, filtered, parked, newlyParked),
                sync.requests.getAsLong() - requestsBefore,
                failure);
    }
}
