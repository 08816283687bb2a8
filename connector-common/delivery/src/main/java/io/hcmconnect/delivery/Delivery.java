package io.hcmconnect.delivery;

import io.hcmconnect.delivery.DeliveryPolicy.Rule;
import io.hcmconnect.delivery.KeyState.Status;
import io.hcmconnect.delivery.RunCounts.Category;
import io.hcmconnect.delivery.SourceItem.Origin;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One run's loop: change, map, compare with the ledger, brake, send. A host gives it what {@link ReadSequence} reads, and then
 * calls {@link #finish}.
 *
 * <p>Changes go as they come, until one could do harm: a delete, an emptied field, or a write to a place that another
 * record may claim. That one and all after it wait in their order, until the run can be seen as a whole.
 */
public final class Delivery implements AutoCloseable {
    private static final int COMPARED_AT_ONCE = 200;
    /** Follows the origin in the label of a waiting change that the target already holds. */
    private static final String IN_TARGET = " in target";

    private final Feed feed;
    private final Proposer proposer;
    private final Ledger ledger;
    private final PlaceMemory placeMemory;
    private final OutcomeRecorder recorder;
    private final Outbox outbox;
    private final BrakeCheck brake;
    private final ChangeQueue waiting = new ChangeQueue();
    private final KeySet waitingKeys = new KeySet();
    private final PlaceConflicts conflicts = new PlaceConflicts();
    private final Orphans orphans;
    /** Changes that are gathered, so that one read of the target serves them all. */
    private final Map<Ledger.Id, SourceItem> uncompared = new LinkedHashMap<>();

    private TargetCheck target;
    private DeliveryPolicy policy;
    private Set<DestructiveChange> held = Set.of();
    private long limit = Long.MAX_VALUE;
    private long shipped;
    private boolean somePlaceIsVacated;

    /** It closes the brake's check with itself. */
    public Delivery(Feed feed, MappingStep step, BrakeCheck brake, OutcomeRecorder recorder, Outbox outbox) {
        this.feed = feed;
        this.ledger = recorder.ledger();
        this.placeMemory = new PlaceMemory(ledger);
        this.proposer = new Proposer(feed, step, ledger.fieldNames(), placeMemory);
        this.brake = brake;
        this.recorder = recorder;
        this.outbox = outbox;
        this.policy = recorder.policy();
        this.orphans = new Orphans(proposer, brake, recorder, outbox);
        this.target = new TargetCheck(TargetComparison.NONE, proposer, recorder);
    }

    /** For a target that can be read. */
    public void compareWith(TargetComparison comparison) {
        target = new TargetCheck(comparison, proposer, recorder);
    }

    /** For a dry run that shows only so many changes. */
    public void stopAfter(long changes) {
        limit = changes;
    }

    /** Whether a dry run has reached its limit. */
    public boolean isFull() {
        return shipped + waiting.size() >= limit;
    }

    /** @param expected how many items the read has in all, if that is known */
    public void take(SourceItem reading, OptionalLong expected) {
        requireUninterrupted();
        FeedItem item = reading.item();
        if (item instanceof Notice notice) {
            recorder.notice(notice);
        } else if (item instanceof Checkpoint checkpoint) {
            reach(checkpoint);
        } else {
            if (item instanceof Change change) {
                gather(change, reading.origin());
            } else if (reading.origin() != Origin.SURVEY) {
                admitGathered();
                admit((Rejected) item, reading.origin());
            }
            recorder.progress(expected);
        }
    }

    /**
     * Applies the brake, and sends what has waited. If the brake holds anything back from an atomic outbox, the host must
     * deliver nothing.
     *
     * @param wholeExport whether the run has read everything for a full export
     */
    public BrakeCheck.Result finish(boolean wholeExport) {
        flush();
        countTakeovers();
        orphans.judge();
        BrakeCheck.Result result = brake.result(
                ledger, this::sourceSize, policy, wholeExport && !isFull(), target.foundUnlistedAccounts());
        held = result.held();
        if (!held.isEmpty() && outbox.isAtomic()) {
            recorder.count(Category.HELD, shipped + waiting.size());
            return result;
        }
        conflicts.find(ledger);
        while (waiting.size() > 0) {
            requireUninterrupted();
            ChangeQueue.Queued next = waiting.remove();
            if (next.item() instanceof Change change) {
                Origin origin = Origin.valueOf(next.label().replace(IN_TARGET, ""));
                carryOutWithOwedEvents(change, origin, next.label().endsWith(IN_TARGET));
            } else {
                reject((Rejected) next.item());
            }
        }
        outbox.flush();
        orphans.remove(held.contains(DestructiveChange.DELETE));
        return brake.withoutKeptBack(result, recorder.harmSpared(), policy);
    }

    /** A new record may be read before the one whose place it takes, so only the run's end shows what it would empty. */
    private void countTakeovers() {
        for (long left = somePlaceIsVacated ? waiting.size() : 0; left > 0; left--) {
            ChangeQueue.Queued next = waiting.remove();
            waiting.add(next);
            if (next.item() instanceof Change change && !next.label().endsWith(IN_TARGET)) {
                entry(Ledger.Id.of(change))
                        .filter(entry -> !entry.copy().present()
                                && !placeMemory.fieldsAt(entry.places()).isEmpty())
                        .map(entry -> consider(change, Optional.of(entry), Origin.valueOf(next.label())))
                        .filter(considered -> considered.decision() instanceof Decision.Send)
                        .ifPresent(considered -> brake.countHarm(
                                considered.entry(), considered.proposal().emptied(), false));
            }
        }
    }

    /** The entry of a key, with every outcome that is known. */
    public Optional<LedgerEntry> entry(Ledger.Id id) {
        admitIfGathered(id);
        outbox.settle(id);
        return ledger.get(id);
    }

    /** Whether the run has read the key, and has put off acting on it until its end. */
    boolean isWaiting(Ledger.Id id) {
        admitIfGathered(id);
        return waitingKeys.size() > 0 && waitingKeys.contains(id.announcement() + id.key());
    }

    /** Sends what is ready, so that the ledger can be searched. */
    void flush() {
        admitGathered();
        outbox.flush();
    }

    void retryOrphans() {
        orphans.retryEarlierOnes();
    }

    boolean looksForDrift() {
        return target.looksForDrift();
    }

    private void reach(Checkpoint checkpoint) {
        flush();
        recorder.reach(checkpoint);
        if (waiting.size() == 0 && outbox.storeCursor()) {
            policy = policy.with(Rule.CURSOR_STORED);
        }
    }

    private void admit(Rejected rejected, Origin origin) {
        String key = rejected.key()
                .orElseThrow(() -> new ConnectorException(
                        ConnectorException.Kind.INCOMPLETE,
                        "A record without a key was rejected, and could never be read again. So it is not parked, and the run stops until it is corrected in the source: "
                                + rejected.reason()));
        // There is no record to park for an ID in a query's list that nobody has, and no later run would find one.
        if (rejected.code() == Rejected.Code.UNKNOWN_ID
                && origin != Origin.LOOKUP
                && policy.has(Rule.NO_CURSOR)
                && !policy.has(Rule.NEVER_PARKS)) {
            recorder.unknownId(key);
        } else if (isWaiting(Ledger.Id.record(key))) {
            waiting.add(new ChangeQueue.Queued(rejected, origin.name(), List.of()));
        } else {
            reject(rejected);
        }
    }

    private void reject(Rejected rejected) {
        Ledger.Id id = Ledger.Id.record(rejected.key().orElseThrow());
        LedgerEntry entry = entry(id).orElseGet(() -> unread(id)).named(rejected.employeeId());
        if (entry.status() == Status.DONE && policy.has(Rule.ONCE)) {
            recorder.count(Category.UNCHANGED, 1);
        } else {
            recorder.park(
                    Decider.trusted(entry, policy).withoutUnusedClaims(), Status.PARKED, rejected.reason(), List.of());
        }
    }

    private void gather(Change change, Origin origin) {
        Ledger.Id id = Ledger.Id.of(change);
        admitIfGathered(id);
        uncompared.put(id, new SourceItem(change, origin));
        if (uncompared.size() >= COMPARED_AT_ONCE || !(target.looksForDrift() || target.comparesFirst())) {
            admitGathered();
        }
    }

    private void admitIfGathered(Ledger.Id id) {
        if (uncompared.containsKey(id)) {
            admitGathered();
        }
    }

    private void admitGathered() {
        List<SourceItem> items = List.copyOf(uncompared.values());
        uncompared.clear();
        List<List<Considered>> considered =
                items.stream().map(this::considerWithOwedEvents).toList();
        // The target as it is now says nothing about a change that is to follow another of its key.
        Map<Ledger.Id, TargetCheck.Finding> findings = target.check(considered.stream()
                .map(all -> all.get(all.size() - 1))
                .filter(last -> !isWaiting(last.entry().id()))
                .toList());
        for (int index = 0; index < items.size() && !isFull(); index++) {
            SourceItem item = items.get(index);
            Change change = (Change) item.item();
            TargetCheck.Finding finding = findings.get(Ledger.Id.of(change));
            if (item.origin() != Origin.DELETED_EARLIER || finding == TargetCheck.Finding.TO_REPAIR) {
                // A finding may have corrected the ledger, and an earlier change may have noted something of a place.
                List<Considered> all = finding == null && index == 0 ? considered.get(0) : considerWithOwedEvents(item);
                admit(change, item.origin(), all, finding == TargetCheck.Finding.IN_TARGET && all.size() == 1);
            }
        }
    }

    private List<Considered> considerWithOwedEvents(SourceItem item) {
        Change change = (Change) item.item();
        Optional<LedgerEntry> stored = entry(Ledger.Id.of(change));
        return withOwedEvents(change, stored, item.origin()).stream()
                .map(each -> consider(each, stored, item.origin()))
                .toList();
    }

    private void admit(Change change, Origin origin, List<Considered> all, boolean inTarget) {
        Ledger.Id id = Ledger.Id.of(change);
        boolean waits = isWaiting(id);
        for (Considered considered : all) {
            somePlaceIsVacated |= placeMemory.noteVacated(
                    considered.entry(), considered.decision().entry());
            orphans.note(considered);
            if (considered.decision() instanceof Decision.Send send) {
                waits |= brake.count(
                        send.refused(),
                        inTarget ? Set.of() : send.destructiveChanges(),
                        considered.proposal().isDisabling());
                waits |= waiting.size() > 0 || !considered.proposal().places().isEmpty();
                if (waits && !send.delivered().copy().present()) {
                    brake.countLeaving(send.refused());
                }
                conflicts.add(considered.proposal());
                claim(considered.entry(), send.refused().places());
            }
        }
        countForExport(all.get(0));
        if (waits) {
            waitingKeys.add(id.announcement() + id.key());
            waiting.add(new ChangeQueue.Queued(change, origin.name() + (inTarget ? IN_TARGET : ""), List.of()));
        } else if (all.size() == 1) {
            carryOut(all.get(0), inTarget);
        } else {
            carryOutWithOwedEvents(change, origin, false);
        }
    }

    /** A claim outlives a run that dies before it sends, so the next run must read the key again. */
    private void claim(LedgerEntry entry, Places places) {
        if (!entry.places().equals(places)) {
            ledger.put(entry.claiming(places).dueAgain());
        }
    }

    private void countForExport(Considered considered) {
        Change change = considered.proposal().change();
        if (!policy.has(Rule.FULL_EXPORT)) {
            return;
        } else if (change.kind() == Change.Kind.DELETE
                && considered.entry().copy().present()) {
            brake.countMissing(considered.entry());
            recorder.leftOut(considered.entry());
        } else if (change.kind() == Change.Kind.UPSERT
                && considered.proposal().mappingResult() instanceof MappingResult.Deliver deliver) {
            brake.countRows(deliver.message().rows().size());
        }
    }

    /** Events cannot be read again, so those that earlier runs owe ride on the fresh record: one change for each. */
    private List<Change> withOwedEvents(Change change, Optional<LedgerEntry> stored, Origin origin) {
        boolean whole = change.kind() == Change.Kind.UPSERT || change.kind() == Change.Kind.DELETE;
        if (!whole
                || origin == Origin.SURVEY
                || stored.filter(entry -> !entry.events().owed().isEmpty()).isEmpty()) {
            return List.of(change);
        }
        List<KeyEvents.Dated> events = stored.orElseThrow().events().withOwed(change).owed().stream()
                .filter(owed -> change.kind() == Change.Kind.UPSERT
                        || owed.event() == Change.Event.TERMINATION
                        || KeyEvents.Dated.of(change).equals(Optional.of(owed)))
                .toList();
        List<Change> changes = events.stream()
                .filter(owed -> owed.notable() || events.size() == 1)
                .map(owed -> change.withEvent(owed.event(), owed.date()))
                .toList();
        if (changes.isEmpty()) {
            return List.of(change);
        }
        return policy.has(Rule.ONCE) ? List.of(changes.get(changes.size() - 1)) : changes;
    }

    private void carryOutWithOwedEvents(Change change, Origin origin, boolean inTarget) {
        Ledger.Id id = Ledger.Id.of(change);
        Optional<LedgerEntry> before = entry(id);
        for (Change each : withOwedEvents(change, before, origin)) {
            Optional<LedgerEntry> current = entry(id);
            if (current.filter(LedgerEntry::isSetAside).isPresent() && !current.equals(before)) {
                // A later event must not overtake one that has just been set aside.
                ledger.put(current.get().with(current.get().events().withOwed(each)));
            } else {
                carryOut(consider(each, current, origin), inTarget);
            }
        }
    }

    private Considered consider(Change change, Optional<LedgerEntry> stored, Origin origin) {
        LedgerEntry entry = stored.orElseGet(() -> unread(Ledger.Id.of(change))).named(change.employeeId());
        Proposal proposal = proposer.propose(change.withEmployeeId(entry.state().employeeId()), origin, entry);
        return new Considered(stored, entry, proposal, Decider.decide(entry, proposal, policy));
    }

    private void carryOut(Considered considered, boolean inTarget) {
        Decision decision = considered.decision();
        if (wouldOvertake(considered)) {
            recorder.count(Category.WAITING, 1);
        } else if (decision instanceof Decision.Keep keep) {
            if (!keep.entry().equals(considered.stored().orElse(considered.entry()))) {
                recorder.store(keep.entry());
            }
            keep.category().ifPresent(category -> recorder.count(category, 1));
            keep.warning().ifPresent(warning -> recorder.warn(warning, keep.entry()));
            if (keep.category().equals(Optional.of(Category.WAITING))) {
                recorder.waiting(keep.entry(), considered.proposal().change());
            }
        } else if (decision instanceof Decision.Park park) {
            recorder.park(
                    park.entry(),
                    Status.PARKED,
                    park.reason(),
                    considered.proposal().change().record().stream().toList());
        } else {
            send(considered, (Decision.Send) decision, inTarget);
        }
    }

    /** Whether an earlier step of the key's history has been set aside in this run. The next run gives both again. */
    private boolean wouldOvertake(Considered considered) {
        return considered.proposal().change().previous().isPresent()
                && considered.entry().isSetAside()
                && considered.entry().state().run() == policy.run();
    }

    private void send(Considered considered, Decision.Send send, boolean inTarget) {
        Change change = considered.proposal().change();
        Optional<LedgerEntry> rival =
                conflicts.rival(considered.proposal()).flatMap(key -> entry(Ledger.Id.record(key)));
        if (rival.isPresent() && change.kind() == Change.Kind.DELETE) {
            handOver(send, rival.get());
        } else if (rival.isPresent()) {
            recorder.spare(send.refused(), brake.unapproved(send.destructiveChanges()));
            recorder.conflict(send.refused(), rival.get());
        } else if (inTarget) {
            recorder.alreadyInTarget(send.delivered());
        } else if (!Collections.disjoint(held, send.destructiveChanges())) {
            brake.keepBack(send.refused(), send.destructiveChanges());
            recorder.hold(send.refused(), send.destructiveChanges());
        } else {
            shipped++;
            if (proposer.leavesAValueBehind(considered.proposal())) {
                recorder.warn(RunWarning.LEFT_ALONE, send.refused());
            }
            List<Json> rows = proposer.rows(considered.proposal(), send.refused());
            // An atomic outbox's edits are stored only if it delivers.
            placeMemory.noteKeyless(send.delivered(), outbox.isAtomic());
            outbox.add(new PendingDelivery(
                    change,
                    rows,
                    considered.stored(),
                    send.refused(),
                    send.delivered(),
                    brake.unapproved(send.destructiveChanges()),
                    considered.proposal().namesPlacesOf(send.refused()),
                    orphans.isReturningTo(send.refused())));
        }
    }

    /** A contractor who becomes an employee is a delete and a new record. The delete must not undo the new record. */
    private void handOver(Decision.Send delete, LedgerEntry heir) {
        LedgerEntry gone = delete.delivered().with(delete.delivered().events().withNoneOwed());
        recorder.store(delete.refused()
                .stamped(Status.EXCLUDED, "It is gone, and another record has its place in the target.", policy)
                .with(TargetCopy.ABSENT)
                .with(gone.events())
                .with(gone.recheck()));
        recorder.count(Category.FILTERED, 1);
        brake.handOver(delete.refused());
        if (delete.refused().wasSent() && delete.refused().copy().present()) {
            recorder.warn(RunWarning.HANDED_OVER, gone);
            if (!heir.wasDeliveredBy(policy)) {
                // The target may hold what the old record last wrote there, so the heir answers for that from now on.
                // The place's own entry has the fields.
                LedgerEntry answering =
                        heir.with(heir.copy().orMaybe(delete.refused().copy().withFields(FieldSet.NONE)));
                ledger.put(isWaiting(heir.id()) ? answering : answering.with(LedgerEntry.Recheck.NEXT_RUN));
            }
        }
    }

    private LedgerEntry unread(Ledger.Id id) {
        return LedgerEntry.unread(
                id, policy.has(Rule.PARTIAL_LEDGER) && !id.announcement() ? TargetCopy.UNKNOWN : TargetCopy.ABSENT);
    }

    private long sourceSize(long enough) {
        try (Stream<FeedItem> items = feed.snapshot().stream()) {
            return items.filter(Change.class::isInstance).limit(enough).count();
        }
    }

    private static void requireUninterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw ConnectorException.interrupted(new InterruptedException());
        }
    }

    @Override
    public void close() {
        try (waiting;
                waitingKeys;
                conflicts;
                orphans) {
            brake.close();
        }
    }
}
