package io.hcmconnect.delivery;

import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Change;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A change on its way, with its key's entry for each way that things can go.
 *
 * @param stored what the ledger had, if anything
 * @param refused the entry if nothing is written
 * @param delivered the entry if all is
 * @param destructiveChanges what it destroys within the brake's limits, without approval
 * @param atItsOwnPlace whether its message names just the places that the record was written to
 * @param overItsOwnOrphan whether the record is back before the delete of its earlier row has gone
 */
public record PendingDelivery(
        Change change,
        List<Json> rows,
        Optional<LedgerEntry> stored,
        LedgerEntry refused,
        LedgerEntry delivered,
        Set<DestructiveChange> destructiveChanges,
        boolean atItsOwnPlace,
        boolean overItsOwnOrphan) {
    public Ledger.Id id() {
        return Ledger.Id.of(change);
    }

    /** The entry if nobody knows whether it was written. */
    public LedgerEntry unknown() {
        return refused.with(refused.copy().orMaybe(delivered.copy())).with(LedgerEntry.Recheck.NEXT_RUN);
    }

    /** Whether the target has confirmed the record, and has been sent nothing since that could have removed it. */
    public boolean isSurelyInTarget() {
        return refused.copy().present()
                && refused.state().lastDelivered().isPresent()
                && refused.status() != KeyState.Status.IN_DOUBT;
    }

    /** Whether nobody knows what became of the last message that was sent for this key. */
    public boolean followsUnknownOutcome() {
        return refused.copy().isInDoubt() || refused.status() == KeyState.Status.IN_DOUBT;
    }

    /** What it counts as once it is delivered. */
    public RunCounts.Category category() {
        if (change.kind() == Change.Kind.DELETE) {
            return RunCounts.Category.DELETED;
        }
        boolean known = overItsOwnOrphan
                || (refused.copy().present() && refused.state().lastDelivered().isPresent());
        return known || change.kind() == Change.Kind.DELTA ? RunCounts.Category.UPDATED : RunCounts.Category.CREATED;
    }

    /** The values that a reason for refusing it could quote. */
    List<Json> data() {
        return Stream.concat(change.record().stream(), rows.stream()).distinct().toList();
    }
}
