package io.hcmconnect.delivery;

import io.hcmconnect.delivery.DeliveryPolicy.Rule;
import io.hcmconnect.delivery.KeyState.Status;
import io.hcmconnect.delivery.LedgerEntry.Recheck;
import io.hcmconnect.delivery.RunCounts.Category;
import io.hcmconnect.delivery.SourceItem.Origin;
import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides about one change. It is a pure function, and {@code docs/reference/change-feeds.md} has its table. */
final class Decider {
    private static final String GONE = "It is gone, or does not match the source's filter.";

    private final LedgerEntry entry;
    private final Proposal proposal;
    private final Change change;
    private final DeliveryPolicy policy;

    private Decider(LedgerEntry entry, Proposal proposal, DeliveryPolicy policy) {
        this.entry = entry;
        this.proposal = proposal;
        this.change = proposal.change();
        this.policy = policy;
    }

    static Decision decide(LedgerEntry entry, Proposal proposal, DeliveryPolicy policy) {
        return new Decider(entry, proposal, policy).decide();
    }

    private Decision decide() {
        if (proposal.origin() == Origin.SURVEY) {
            return survey();
        } else if (proposal.origin() == Origin.UNSEEN) {
            return unseen();
        }
        boolean done = isDone();
        if (done && !isRehire() && !(policy.has(Rule.SENDS_ALL) && isFirstSight())) {
            return new Decision.Keep(notingHire(entry), Category.UNCHANGED);
        }
        LedgerEntry known = trusted(entry, policy);
        return new Decider(done ? known.with(known.copy().withoutContent()) : known, proposal, policy).open();
    }

    /** The entry without what this run has reason to doubt. */
    static LedgerEntry trusted(LedgerEntry entry, DeliveryPolicy policy) {
        if (entry.state().run() == policy.run()) {
            return entry;
        } else if (policy.has(Rule.SENDS_ALL) || policy.has(Rule.RESTORED)) {
            return entry.with(entry.copy().withoutContent());
        }
        // The digest speaks of the source's record, and says nothing of what a new mapping makes of it.
        return policy.has(Rule.REVISED) ? entry.with(entry.copy().withDigest("")) : entry;
    }

    private Decision open() {
        boolean leftWhileWaiting = change.kind() == Change.Kind.DELETE
                && policy.has(Rule.ONCE)
                && entry.isSetAside()
                && proposal.origin() == Origin.WINDOW;
        if (leftWhileWaiting || (change.kind() == Change.Kind.DELTA && !takesDelta())) {
            return Decision.Keep.uncounted(owing().with(Recheck.NOW));
        } else if (isUnwanted()) {
            return filtered("Its event is not among those that the feed asks for.");
        }
        return change.kind() == Change.Kind.DELETE ? delete() : follow();
    }

    private boolean isFirstSight() {
        return entry.state().run() != policy.run();
    }

    private boolean isDone() {
        return policy.has(Rule.ONCE)
                && Set.of(Status.DONE, Status.DELIVERED, Status.UNCHANGED).contains(entry.status());
    }

    /** A later start is a rehire once the earlier one has come. Until then it is the same hire, postponed. */
    private boolean isRehire() {
        LocalDate today = LocalDate.ofInstant(policy.now(), ZoneOffset.UTC);
        return hire().filter(hire -> entry.events()
                        .lastHire()
                        .map(last -> last.isBefore(today)
                                && hire.effectiveDate().filter(last::isBefore).isPresent())
                        .orElse(hire.event().equals(Optional.of(Change.Event.REHIRE))))
                .isPresent();
    }

    /** The change as a hire or rehire, if it tells when an employment begins. */
    private Optional<Change> hire() {
        return KeyEvents.Dated.of(change)
                .filter(KeyEvents.Dated::startsEmployment)
                .map(any -> change)
                .or(() -> change.hireDate().map(day -> change.withEvent(Change.Event.HIRE, Optional.of(day))))
                .filter(any -> change.record().isPresent());
    }

    private LedgerEntry notingHire(LedgerEntry done) {
        return hire().map(hire -> done.with(done.events().withDelivered(hire))).orElse(done);
    }

    /** A delta is a net difference from the cursor, so it fits only a target that has the record as it was then. */
    private boolean takesDelta() {
        boolean inStep =
                entry.recheck() == Recheck.NEVER || (entry.recheck() == Recheck.UNLESS_CHECKPOINT && !isFirstSight());
        boolean doubted = policy.has(Rule.REVISED) || policy.has(Rule.RESTORED) || policy.has(Rule.SENDS_ALL);
        return inStep && !doubted && entry.copy().present() && entry.status() != Status.EXCLUDED;
    }

    /** A feed answers for a parked record once it can be read, and only then does its event show. */
    private boolean isUnwanted() {
        return policy.eventsOnly()
                && entry.status() == Status.PARKED
                && !entry.state().announcement()
                && entry.events().owed().isEmpty()
                && change.event()
                        .filter(event -> !policy.wantedEvents().contains(event))
                        .isPresent();
    }

    private Decision delete() {
        if (policy.has(Rule.ONE_OFF)) {
            return new Decision.Keep(entry, Category.FILTERED);
        }
        boolean mayBeThere =
                entry.copy().present() || (policy.has(Rule.RESTORED) && proposal.origin() == Origin.WINDOW);
        // A flow without deletes parks what its filter drops, as the target would keep that unnoticed.
        boolean dropped = proposal.exclusion().isPresent() && entry.wasSent() && !policy.has(Rule.FULL_EXPORT);
        boolean unasked = proposal.exclusion().isPresent()
                && !entry.wasSent()
                && proposal.mappingResult() instanceof MappingResult.Parked;
        if (mayBeThere && (policy.has(Rule.DELETES) || dropped) && !unasked) {
            return follow();
        } else if (entry.status() == Status.DELETED) {
            // Without a place, nothing would keep the delete from undoing a later record of the same employee.
            boolean askedAgain = proposal.origin() == Origin.RESEND
                    && policy.has(Rule.DELETES)
                    && !proposal.places().isEmpty();
            return askedAgain || entry.events().isNew(change) ? follow() : unchanged(Status.DELETED, entry);
        }
        LedgerEntry excluded = left(proposal.exclusion().isPresent() ? Status.FILTERED : Status.EXCLUDED);
        // Edited in this window, it may have matched at the cursor, and then its return would give no delta.
        Decision.Keep keep = new Decision.Keep(
                excluded.with(entry.recheck() == Recheck.NOW ? recheck(excluded, true) : Recheck.NEVER),
                Category.FILTERED);
        if (proposal.exclusion().isPresent()) {
            return keep;
        } else if (policy.has(Rule.WARNS_OF_LEFTOVERS) && excluded.copy().present() && !policy.has(Rule.ONCE)) {
            return keep.with(RunWarning.LEFT_IN_TARGET);
        }
        return entry.status() == Status.PARKED ? keep.with(RunWarning.GIVEN_UP) : keep;
    }

    /** A row without a key is forgotten when it goes. Otherwise A, B, A would leave the target with B. */
    private LedgerEntry left(Status status) {
        boolean forgotten = policy.has(Rule.FULL_EXPORT) || change.key().startsWith(Ledger.CONTENT_KEY);
        String reason = proposal.exclusion().orElse(GONE)
                + (entry.status() == Status.PARKED && proposal.exclusion().isEmpty()
                        ? " It was parked, and is given up: " + entry.state().reason()
                        : "");
        return entry.stamped(status, reason, policy)
                .with(entry.events().withNoneOwed())
                .with(forgotten ? TargetCopy.ABSENT : entry.copy())
                .claiming(Places.NONE);
    }

    private Decision unseen() {
        LedgerEntry left = left(Status.EXCLUDED);
        Decision.Keep keep = Decision.Keep.uncounted(
                entry.status() == Status.EXCLUDED && left.copy().present() ? entry : left);
        return policy.has(Rule.WARNS_OF_LEFTOVERS) && left.copy().present()
                ? keep.with(RunWarning.LEFT_IN_TARGET)
                : keep;
    }

    private Decision survey() {
        boolean known = entry.copy().present()
                && change.kind() == Change.Kind.UPSERT
                && proposal.mappingResult() instanceof MappingResult.Deliver;
        LedgerEntry claiming = known ? entry.claiming(proposal.places()) : entry;
        return Decision.Keep.uncounted(
                known && entry.copy().isSameAs(proposal.copy()) ? claiming.with(proposal.copy()) : claiming);
    }

    private Decision follow() {
        MappingResult mappingResult = proposal.mappingResult();
        if (mappingResult instanceof MappingResult.Deliver) {
            return deliver();
        } else if (mappingResult instanceof MappingResult.Parked parked) {
            LedgerEntry kept =
                    change.kind() == Change.Kind.DELETE ? owing().claiming(Places.NONE) : owing().withoutUnusedClaims();
            return new Decision.Park(
                    kept, proposal.exclusion().map(why -> why + " ").orElse("") + parked.reason());
        } else if (mappingResult instanceof MappingResult.Vacate) {
            return vacate();
        } else if (mappingResult instanceof MappingResult.Waiting waiting) {
            return new Decision.Keep(
                    owing().withoutUnusedClaims()
                            .stamped(Status.WAITING, waiting.reason(), policy)
                            .with(Recheck.NEXT_RUN),
                    Category.WAITING);
        } else if (mappingResult instanceof MappingResult.Done done) {
            return new Decision.Keep(
                    notingHire(entry.with(entry.events().withNoneOwed()))
                            .stamped(Status.DONE, done.reason(), policy)
                            .with(Recheck.NEVER),
                    Category.UNCHANGED);
        }
        return filtered(
                mappingResult instanceof MappingResult.Excluded excluded
                        ? excluded.reason()
                        : ((MappingResult.Filtered) mappingResult).reason());
    }

    /** The record's places become {@link Orphans}, each of which is deleted and counted by itself. */
    private Decision vacate() {
        if (entry.occupiedPlaces().isEmpty()) {
            return entry.wasSent() && entry.copy().present()
                    ? new Decision.Park(
                            owing(),
                            "It must leave the target, and the flow does not know where it is there. Give onDelete a 'map' and a 'target'.")
                    : filtered(GONE);
        }
        LedgerEntry gone = entry.stamped(Status.DELETED, "", policy)
                .with(TargetCopy.ABSENT)
                .claiming(Places.NONE)
                .with(entry.events().withNoneOwed());
        return Decision.Keep.uncounted(gone.with(recheck(gone, true)));
    }

    private Decision filtered(String reason) {
        LedgerEntry passedOver = entry.stamped(
                        Status.FILTERED,
                        proposal.exclusion().map(why -> why + " ").orElse("") + reason,
                        policy)
                .with(entry.events().withoutOwed(change))
                .with(Recheck.NEVER);
        if (change.kind() == Change.Kind.DELTA) {
            // The step has seen the delta and wants none of it, so the target stays in step.
            passedOver = passedOver.with(proposal.copy()).with(Recheck.UNLESS_CHECKPOINT);
        } else if (change.kind() == Change.Kind.DELETE) {
            passedOver = passedOver.claiming(Places.NONE);
        }
        return new Decision.Keep(passedOver, Category.FILTERED);
    }

    private Decision deliver() {
        boolean upsert = change.kind() == Change.Kind.UPSERT;
        boolean gone = change.kind() == Change.Kind.DELETE;
        LedgerEntry claiming =
                upsert ? owing().claiming(proposal.places()) : gone ? owing().claiming(Places.NONE) : owing();
        boolean same = change.kind() != Change.Kind.DELTA
                && entry.copy().isSameAs(proposal.copy())
                && !entry.events().isNew(change)
                && !isNewsOfItsDay();
        if (same && proposal.origin() != Origin.RESEND && !policy.has(Rule.SENDS_UNCHANGED)) {
            return unchanged(
                    entry.status() == Status.STARTED ? Status.STARTED : Status.UNCHANGED,
                    claiming.with(proposal.copy()));
        }
        KeyEvents events = claiming.events().withDelivered(change);
        Status status = policy.has(Rule.ONCE) ? Status.DONE : gone ? Status.DELETED : Status.DELIVERED;
        LedgerEntry delivered = claiming.stamped(status, "", policy)
                .deliveredAt(policy.now())
                .with(proposal.copy())
                .with(gone || policy.has(Rule.ONCE) ? events.withNoneOwed() : events);
        delivered = policy.has(Rule.ONCE) ? notingHire(delivered) : delivered;
        return new Decision.Send(
                claiming,
                delivered.with(recheck(delivered, true)),
                gone ? destructiveChangesOfDelete() : proposal.destructiveChanges());
    }

    /** A step in a key's history may bring an earlier day to the very values that the target has for a later one. */
    private boolean isNewsOfItsDay() {
        return change.previous().isPresent()
                && (!change.changed().orElse(List.of()).isEmpty()
                        || KeyEvents.Dated.of(change)
                                .filter(KeyEvents.Dated::notable)
                                .isPresent());
    }

    /**
     * A feed reports a delete for each changed record that its filter does not match. Where the ledger cannot tell which
     * of those the target has, nearly all are for records that it never had.
     */
    private Set<DestructiveChange> destructiveChangesOfDelete() {
        boolean surelyMeant = entry.wasSent() || proposal.exclusion().isPresent() || !policy.has(Rule.PARTIAL_LEDGER);
        return entry.copy().present() && surelyMeant ? Set.of(DestructiveChange.DELETE) : Set.of();
    }

    private Decision unchanged(Status status, LedgerEntry known) {
        LedgerEntry same = known.stamped(
                        status, status == Status.STARTED ? known.state().reason() : "", policy)
                .with(known.events().withoutOwed(change));
        // Edited in this window, it may have been otherwise at the cursor and have changed back since.
        return new Decision.Keep(same.with(recheck(same, entry.recheck() == Recheck.NOW)), Category.UNCHANGED);
    }

    private LedgerEntry owing() {
        // The feed itself repeats a step that has previous values.
        return change.previous().isPresent() ? entry : entry.with(entry.events().withOwed(change));
    }

    /**
     * A feed says nothing of a value that changed and changed back. Say that it is A at the cursor, a lookup sends B, and
     * it returns to A: the target would keep B. So a key that is ahead of the cursor is read again until it is unchanged.
     */
    private Recheck recheck(LedgerEntry next, boolean mayBeAhead) {
        if (policy.has(Rule.ONCE) || policy.has(Rule.ANNOUNCES)) {
            return Recheck.NEVER;
        } else if (next.state().announcement()) {
            return Recheck.UNLESS_CHECKPOINT;
        } else if (!next.events().owed().isEmpty()) {
            return Recheck.NEXT_RUN;
        } else if (policy.eventsOnly() || policy.has(Rule.NO_CURSOR) || proposal.origin() == Origin.FULL_READ) {
            return Recheck.NEVER;
        } else if (proposal.origin() == Origin.WINDOW) {
            return Recheck.UNLESS_CHECKPOINT;
        } else if (mayBeAhead || policy.has(Rule.LEAVES_CURSOR)) {
            return Recheck.NEXT_RUN;
        }
        return policy.has(Rule.CURSOR_STORED) ? Recheck.NEVER : Recheck.UNLESS_CHECKPOINT;
    }
}
