package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A destination that takes each record in a call of its own. */
abstract class SingleRecordDestination implements Destination.PerRecord {
    /** After this many failures in a row, the target is suspected, not the records. */
    private static final int MAX_FAILURES = 10;

    /** With no more lanes than the default, a shorter batch goes in its order, which is easier to follow in a log. */
    private static final int MIN_CONCURRENT_BATCH = 33;

    private static final int DEFAULT_LANES = 4;

    private final int lanes;
    private final AtomicInteger failures = new AtomicInteger();
    private volatile boolean tookAny;

    /** @param lanes how many calls may be under way at once */
    SingleRecordDestination(int lanes) {
        this.lanes = lanes;
    }

    /**
     * Gives the reason if the target has accepted the record and has not finished with it.
     *
     * @throws ConnectorException of kind {@code RECORD} if it refuses this record, and nothing of it was written
     * @throws OutcomeUnknownException if it fails on it
     */
    abstract Optional<String> send(MappedRecord message);

    /** Notes that the target took something, and so is not down. */
    final void answered() {
        tookAny = true;
        failures.set(0);
    }

    /**
     * Sends each record, and carries on after one fails. The run stops only if the target seems down: it fails on many
     * records in a row, or fails on some and accepts none.
     *
     * <p>A record that also failed in an earlier run does not count. So a long series of bad records cannot block the
     * others for ever: each run gets further into it.
     *
     * <p>Calls start in the batch's order. They overlap only while the target is taking records, so one that is down or
     * refuses the credentials is not tried more often for it.
     */
    @Override
    public final void send(List<MappedRecord> batch, Target.Outcomes outcomes) {
        Deque<MappedRecord> left = new ArrayDeque<>(batch);
        List<OutgoingChange> notFound = new ArrayList<>();
        ConnectorException lastNewFailure = null;
        ConnectorException fatal = null;
        int width = batch.size() < MIN_CONCURRENT_BATCH && lanes <= DEFAULT_LANES ? 1 : lanes;
        try (ConcurrentCalls calls = new ConcurrentCalls(width, this::send)) {
            while (calls.size() > 0 || (fatal == null && !left.isEmpty())) {
                if (fatal == null) {
                    startCalls(left, calls, width, outcomes);
                }
                // Calls that fail together count as one failure, so that the run does not stop before the batch's other
                // end has been tried.
                boolean alone = calls.size() == 1;
                ConcurrentCalls.Ended call = calls.next();
                try {
                    Optional<ConnectorException> failure = record(call, outcomes, notFound);
                    if (failure.isPresent() && !call.message().outgoing().failedBefore()) {
                        lastNewFailure = failure.get();
                        int inARow = failures.updateAndGet(count -> alone ? count + 1 : Math.max(count, 1));
                        fatal = fatal == null && inARow > MAX_FAILURES ? lastNewFailure : fatal;
                    }
                } catch (ConnectorException e) {
                    // The calls under way are still awaited, or their records would be in doubt.
                    fatal = fatal == null ? e : fatal;
                }
            }
        }
        if (fatal != null) {
            throw fatal;
        } else if (tookAny) {
            notFound.forEach(outcomes::notFound);
        } else if (lastNewFailure != null) {
            throw lastNewFailure;
        }
    }

    private void startCalls(Deque<MappedRecord> left, ConcurrentCalls calls, int width, Target.Outcomes outcomes) {
        while (!left.isEmpty() && calls.size() < (tookAny && failures.get() == 0 ? width : 1)) {
            // Bad records are often neighbours. Before giving up on the target, try one from the batch's other end.
            boolean fromTheEnd = failures.get() >= MAX_FAILURES;
            if (calls.mustWait(fromTheEnd ? left.getLast() : left.getFirst())) {
                return;
            }
            MappedRecord message = fromTheEnd ? left.removeLast() : left.removeFirst();
            outcomes.unknown(message.outgoing(), "");
            calls.start(message);
        }
    }

    /**
     * Gives a failure that may be the record's or the whole target's.
     *
     * @param notFound is given a delete that counts as done only if the address works for another
     */
    private Optional<ConnectorException> record(
            ConcurrentCalls.Ended call, Target.Outcomes outcomes, List<OutgoingChange> notFound) {
        OutgoingChange outgoing = call.message().outgoing();
        try {
            call.result()
                    .get()
                    .ifPresentOrElse(reason -> outcomes.pending(outgoing, reason), () -> outcomes.delivered(outgoing));
            answered();
        } catch (OutcomeUnknownException e) {
            outcomes.unknown(outgoing, String.valueOf(e.getMessage()));
            return Optional.of(e);
        } catch (NotFoundException e) {
            if (e.addressIsProven() || (outgoing.change().kind() == Change.Kind.DELETE && !outgoing.surelyInTarget())) {
                outcomes.notFound(outgoing);
            } else {
                outcomes.rejected(outgoing, String.valueOf(e.getMessage()));
                notFound.add(outgoing);
            }
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.RECORD && e.kind() != ConnectorException.Kind.PERMISSION) {
                throw e;
            }
            outcomes.rejected(outgoing, String.valueOf(e.getMessage()));
            return Optional.of(e).filter(any -> e.kind() == ConnectorException.Kind.PERMISSION);
        }
        return Optional.empty();
    }
}
