package io.hcmconnect.delivery;

import io.hcmconnect.delivery.DeliveryPolicy.Rule;
import io.hcmconnect.delivery.KeyState.Status;
import io.hcmconnect.delivery.LedgerEntry.Recheck;
import io.hcmconnect.engine.spill.Codecs;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.result.Change;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Sees to it that no {@link Orphan} stays in the target unremarked. Each is deleted under the brake, or parked in every run.
 * A delete comes after all writes, so somebody who moves is never at neither address.
 */
final class Orphans implements AutoCloseable {
    private static final Set<DestructiveChange> A_DELETE = Set.of(DestructiveChange.DELETE);

    private final Proposer proposer;
    private final BrakeCheck brake;
    private final OutcomeRecorder recorder;
    private final Outbox outbox;
    private final Ledger ledger;
    private final DeliveryPolicy policy;

    /** The deletes that the brake has counted. */
    private final ChangeQueue deletes = new ChangeQueue();

    private boolean retriesEarlierOnes;

    Orphans(Proposer proposer, BrakeCheck brake, OutcomeRecorder recorder, Outbox outbox) {
        this.proposer = proposer;
        this.brake = brake;
        this.recorder = recorder;
        this.outbox = outbox;
        this.ledger = recorder.ledger();
        this.policy = recorder.policy();
    }

    /** Notes what a change leaves behind. Call it before the ledger forgets the record's old places. */
    void note(Considered considered) {
        Proposal proposal = considered.proposal();
        boolean leaves = considered.decision() instanceof Decision.Send
                ? !proposal.places().isEmpty()
                : proposal.mappingResult() instanceof MappingResult.Vacate
                        && !considered.decision().entry().copy().present();
        if (!leaves || policy.has(Rule.FULL_EXPORT)) {
            return;
        }
        considered.entry().occupiedPlaces().locators().forEach((place, locator) -> {
            boolean reached = proposal.places().hashes().contains(place);
            if (!reached && open(Orphan.idOf(place)).isEmpty()) {
                defer(
                        Orphan.entry(considered.entry(), place, locator),
                        "It is left from an earlier state of its record.");
            } else if (reached && proposal.change().kind() == Change.Kind.DELETE) {
                // An earlier delete went astray. The record's own entry answers for the place until this one succeeds.
                open(Orphan.idOf(place)).ifPresent(orphan -> close(orphan, "Its record's delete goes there."));
            }
        });
    }

    /** Whether a record that had left is back at a place where its row still stands. */
    boolean isReturningTo(LedgerEntry record) {
        return !record.copy().present()
                && record.state().lastDelivered().isPresent()
                && record.places().claimed().stream()
                        .flatMap(place -> open(Orphan.idOf(place)).stream())
                        .anyMatch(orphan -> Orphan.ownerOf(orphan).equals(record.id()));
    }

    /** Without this, a run deals only with its own, as a re-send should. */
    void retryEarlierOnes() {
        // After an edit, only a run that reads every record can tell which of these places are in use again.
        retriesEarlierOnes = !(policy.has(Rule.REVISED) && policy.has(Rule.LEAVES_CURSOR));
        // A record that seemed gone may be back, as after a lost permission, and a feed would not report that.
        all().flatMap(orphan -> ledger.get(Orphan.ownerOf(orphan)).stream())
                .filter(owner ->
                        owner.status() == Status.DELETED && owner.state().run() != policy.run())
                .filter(owner -> !owner.state().key().startsWith(Ledger.CONTENT_KEY))
                .forEach(owner -> ledger.put(owner.dueAgain()));
    }

    /** Parks or counts each. Call it once the ledger has the claims of the whole run, and before the brake decides. */
    void judge() {
        if (all().findAny().isEmpty()) {
            return;
        }
        try (KeySet claimed = new KeySet()) {
            ledger.forEachClaim((key, places) -> places.claimed().forEach(claimed::add));
            all().filter(orphan -> retriesEarlierOnes || orphan.state().run() == policy.run())
                    .forEach(orphan -> {
                        if (claimed.contains(Orphan.placeOf(orphan))) {
                            defer(orphan, "A record is about to be written over it.");
                        } else {
                            judge(orphan);
                        }
                    });
        }
    }

    private void judge(LedgerEntry orphan) {
        Orphan found = Orphan.of(orphan, ledger.get(Orphan.ownerOf(orphan)));
        Change delete = found.asDelete(orphan);
        MappingResult result = proposer.dispose(found, delete);
        if (result instanceof MappingResult.Filtered kept) {
            close(orphan, kept.reason());
        } else if (result instanceof MappingResult.Parked parked) {
            park(orphan, found, parked.reason());
        } else if (!(result instanceof MappingResult.Deliver deliver
                && orphan.occupies(Places.of(deliver.message())))) {
            park(
                    orphan,
                    found,
                    "The flow has been edited since, and cannot delete it. Remove it there, and run with --new-baseline.");
        } else if (found.looksLikeASuccessor()) {
            park(
                    orphan,
                    found,
                    "Its new place differs only in spelling, and may be the same one. Look there, and run with --new-baseline.");
        } else if (!policy.has(Rule.ONE_OFF)) {
            brake.count(orphan, A_DELETE, false);
            deletes.add(new ChangeQueue.Queued(delete, "", deliver.message().rows()));
        }
    }

    private void park(LedgerEntry orphan, Orphan found, String advice) {
        if (policy.has(Rule.NEW_BASELINE) && orphan.hasFailed()) {
            close(orphan, "A new baseline has given it up.");
            recorder.warn(RunWarning.ORPHANS_GIVEN_UP, orphan);
        } else {
            recorder.parkUnmasked(orphan, "The target still has its old row at " + found.locator() + ". " + advice);
        }
    }

    /** Sends the deletes, and closes those that have been written over. Call it once the records' outcomes are known. */
    void remove(boolean deletesAreHeld) {
        while (deletes.size() > 0) {
            ChangeQueue.Queued next = deletes.remove();
            Change delete = (Change) next.item();
            LedgerEntry orphan = ledger.get(Ledger.Id.of(delete)).orElseThrow();
            if (deletesAreHeld) {
                brake.keepBack(orphan, A_DELETE);
                recorder.hold(orphan, A_DELETE);
            } else if (ledger.get(Orphan.ownerOf(orphan))
                    .filter(LedgerEntry::isSetAside)
                    .isPresent()) {
                recorder.spare(orphan, brake.unapproved(A_DELETE));
                defer(orphan, "It is deleted once its record has been delivered.");
                recorder.count(RunCounts.Category.WAITING, 1);
            } else {
                LedgerEntry deleted = ended(orphan, Status.DELETED, "").deliveredAt(policy.now());
                outbox.add(new PendingDelivery(
                        delete,
                        next.rows(),
                        Optional.of(orphan),
                        orphan,
                        deleted,
                        brake.unapproved(A_DELETE),
                        true,
                        false));
            }
        }
        outbox.flush();
        closeOverwritten();
    }

    private void closeOverwritten() {
        try (KeySet places = new KeySet();
                Spool<String> heirs = new Spool<>(Codecs.TEXT)) {
            all().forEach(orphan -> places.add(Orphan.placeOf(orphan)));
            if (places.size() > 0) {
                ledger.forEachClaim((key, theirs) -> {
                    if (theirs.claimed().stream().anyMatch(places::contains)) {
                        heirs.add(key);
                    }
                });
            }
            for (String key = heirs.poll(); key != null; key = heirs.poll()) {
                ledger.get(Ledger.Id.record(key)).filter(heir -> !heir.isSetAside()).stream()
                        .flatMap(heir -> heir.occupiedPlaces().claimed().stream())
                        .flatMap(place -> open(Orphan.idOf(place)).stream())
                        .forEach(orphan -> close(orphan, "A record has been written over it."));
            }
        }
    }

    private Stream<LedgerEntry> all() {
        Function<String, List<String>> after =
                key -> ledger.keys(Ledger.Selection.RECORDS_TO_RECHECK, policy.run(), Optional.of(key)).stream()
                        .takeWhile(next -> next.startsWith(Orphan.KEY))
                        .toList();
        return Stream.iterate(
                        after.apply(Orphan.KEY),
                        page -> !page.isEmpty(),
                        page -> after.apply(page.get(page.size() - 1)))
                .flatMap(List::stream)
                .flatMap(key -> open(Ledger.Id.record(key)).stream());
    }

    private Optional<LedgerEntry> open(Ledger.Id id) {
        return ledger.get(id).filter(orphan -> orphan.copy().present());
    }

    private void defer(LedgerEntry orphan, String reason) {
        ledger.put(orphan.stamped(Status.WAITING, reason, policy).with(Recheck.NEXT_RUN));
    }

    private void close(LedgerEntry orphan, String reason) {
        ledger.put(ended(orphan, Status.EXCLUDED, reason));
    }

    private LedgerEntry ended(LedgerEntry orphan, Status status, String reason) {
        return orphan.stamped(status, reason, policy).with(TargetCopy.ABSENT).with(Recheck.NEVER);
    }

    @Override
    public void close() {
        deletes.close();
    }
}
