package io.hcmconnect.delivery;

import io.hcmconnect.delivery.KeyState.Status;
import io.hcmconnect.delivery.RunCounts.Category;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Records what becomes of each key of a run: in the ledger, in the counts, and to the observer. */
public final class OutcomeRecorder {
    private static final int MAX_WARNINGS = 20;

    private final Ledger ledger;
    private final DeliveryPolicy policy;
    private final ReasonMask mask;
    private final DeliveryObserver observer;
    private final PendingKeyedState keyedState;
    private final Map<Category, Long> counts = new EnumMap<>(Category.class);
    private final Map<RunWarning, NameSample> gathered = new EnumMap<>(RunWarning.class);
    private final Map<DestructiveChange, Long> harmDone = new HashMap<>();
    private final Map<DestructiveChange, Long> harmSpared = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private long warningCount;
    private long newlyParked;
    private long read;
    private Optional<Instant> from = Optional.empty();
    private Optional<Checkpoint> checkpoint = Optional.empty();

    /** @param keyedState the feed's {@link KeyedState} as of its cursor */
    public OutcomeRecorder(
            Ledger ledger,
            Map<String, String> keyedState,
            DeliveryPolicy policy,
            ReasonMask mask,
            DeliveryObserver observer) {
        this.ledger = ledger;
        this.keyedState = new PendingKeyedState(keyedState);
        this.policy = policy;
        this.mask = mask;
        this.observer = observer;
    }

    public DeliveryPolicy policy() {
        return policy;
    }

    Ledger ledger() {
        return ledger;
    }

    public void delivered(PendingDelivery pendingDelivery) {
        taken(pendingDelivery, pendingDelivery.delivered());
        new PlaceMemory(ledger).noteKeyless(pendingDelivery.delivered(), true);
        count(pendingDelivery.category(), 1);
    }

    /** For a change that was not sent, because the target was seen to hold it. */
    void alreadyInTarget(LedgerEntry delivered) {
        ledger.put(delivered.stamped(
                delivered.status() == Status.DELIVERED ? Status.UNCHANGED : delivered.status(), "", policy));
        new PlaceMemory(ledger).noteKeyless(delivered, true);
        count(Category.UNCHANGED, 1);
    }

    /** For a delete of something that the target turned out not to have. */
    public void notFound(PendingDelivery pendingDelivery) {
        LedgerEntry entry = pendingDelivery.delivered();
        taken(pendingDelivery, entry.stamped(entry.status(), "The target no longer had it.", policy));
        count(Category.NOT_FOUND, 1);
    }

    /** For a record that the target has accepted, and not finished with. Sending it again would start a second process. */
    public void started(PendingDelivery pendingDelivery, String reason) {
        LedgerEntry entry = pendingDelivery.delivered();
        Status status = entry.status() == Status.DELIVERED ? Status.STARTED : entry.status();
        // Masking numbers would garble the ID by which the work is found in the target.
        taken(pendingDelivery, entry.stamped(status, mask.ofNotice(reason), policy));
        count(Category.WAITING, 1);
        warn(RunWarning.STARTED, entry);
    }

    void waiting(LedgerEntry entry, Change change) {
        entry.events().firstOwed().or(change::hireDate).ifPresent(date -> observer.waiting(entry.state(), date));
    }

    /**
     * For a record that was written, save for a part that waits for another record. That one may come in a later batch,
     * so the first repeat is at the end of this run. After that, each run tries once.
     */
    public void unfinished(PendingDelivery pendingDelivery, String reason) {
        LedgerEntry entry = pendingDelivery.delivered();
        boolean repeat = pendingDelivery.refused().status() == Status.WAITING;
        taken(
                pendingDelivery,
                entry.stamped(Status.WAITING, mask.ofNotice(reason), policy)
                        .with(entry.copy().withoutContent())
                        .with(repeat ? LedgerEntry.Recheck.NEXT_RUN : LedgerEntry.Recheck.NOW));
        count(repeat ? Category.WAITING : pendingDelivery.category(), 1);
        if (repeat) {
            warn(RunWarning.UNFINISHED, entry);
        }
    }

    private void taken(PendingDelivery pendingDelivery, LedgerEntry entry) {
        ledger.put(entry);
        pendingDelivery
                .destructiveChanges()
                .forEach(destructiveChange -> harmDone.merge(destructiveChange, 1L, Long::sum));
    }

    /** The brake's memory in case the run gets no further. What the target has taken by now counts towards the day. */
    public BrakeState withHarmDone(BrakeState before) {
        BrakeState memory = before;
        for (Map.Entry<DestructiveChange, Long> done : harmDone.entrySet()) {
            memory = memory.passing(done.getKey(), done.getValue(), policy.now());
        }
        return memory;
    }

    /**
     * Notes harm that passed the brake and was not done. Each run tries it again, so one delete that the target keeps
     * refusing would otherwise add up to a day's limit.
     */
    void spare(LedgerEntry entry, Set<DestructiveChange> destructiveChanges) {
        // The brake counts a key once, also if the run reads it twice.
        if (!entry.hasFailed() || entry.state().run() != policy.run()) {
            destructiveChanges.forEach(destructiveChange -> harmSpared.merge(destructiveChange, 1L, Long::sum));
        }
    }

    Map<DestructiveChange, Long> harmSpared() {
        return Map.copyOf(harmSpared);
    }

    /** For a record of which nothing was written. */
    public void refused(PendingDelivery pendingDelivery, String reason) {
        spare(pendingDelivery.refused(), pendingDelivery.destructiveChanges());
        park(pendingDelivery.refused(), Status.PARKED, reason, pendingDelivery.data());
    }

    /** For a record that may have been written. */
    public void inDoubt(PendingDelivery pendingDelivery, String reason) {
        if (pendingDelivery.followsUnknownOutcome()) {
            // The first attempt has counted.
            spare(pendingDelivery.refused(), pendingDelivery.destructiveChanges());
        }
        park(pendingDelivery.unknown(), Status.IN_DOUBT, reason, pendingDelivery.data());
    }

    /**
     * Sets a record aside, or ends a run that may not.
     *
     * @param entry as it is to stay, still with the status that it had before this run
     * @param data the record and what was made of it, whose values the stored reason must not quote
     */
    void park(LedgerEntry entry, Status status, String reason, List<Json> data) {
        setAsideAsBad(entry, status, reason, mask.ofRecord(reason, data));
    }

    private void setAsideAsBad(LedgerEntry entry, Status status, String reason, String masked) {
        KeyState last = entry.state();
        count(Category.PARKED, 1);
        newlyParked += entry.hasFailed() ? 0 : 1;
        observer.parked(new Rejected(Rejected.Code.PARKED, Optional.of(last.key()), reason, last.employeeId()));
        if (policy.has(DeliveryPolicy.Rule.NEVER_PARKS)) {
            throw new BadRecordException(last.name(), reason, masked);
        }
        setAside(entry.stamped(status, masked, policy));
    }

    /** For a record whose place in the target another one claims too. */
    void conflict(LedgerEntry entry, LedgerEntry rival) {
        String other = rival.state().name().equals(entry.state().name())
                ? "Another record of the same employee"
                : "The record " + rival.state().name();
        String reason = other + " has the same place in the target, so neither is written. Leave one out with a filter,"
                + " or give each a place of its own.";
        parkUnmasked(entry, reason);
    }

    /** For a reason of our own, which names only what the ledger holds anyway. */
    void parkUnmasked(LedgerEntry entry, String reason) {
        setAsideAsBad(entry, Status.PARKED, reason, reason);
    }

    void hold(LedgerEntry entry, Set<DestructiveChange> changes) {
        count(Category.HELD, 1);
        observer.held(entry.state().name());
        setAside(entry.stamped(
                Status.HELD,
                DestructiveChange.describe(changes) + " The brake holds it until the run is approved.",
                policy));
    }

    private void setAside(LedgerEntry entry) {
        store(entry.with(LedgerEntry.Recheck.NEXT_RUN));
    }

    void store(LedgerEntry entry) {
        if (entry.isSetAside() && (entry.state().announcement() || keyedState.repeatsChanges())) {
            keyedState.withhold(entry.state().key());
        }
        ledger.put(entry);
    }

    public void count(Category category, long records) {
        counts.merge(category, records, Long::sum);
    }

    public RunCounts counts() {
        long created = counted(Category.CREATED);
        long updated = counted(Category.UPDATED);
        long deleted = counted(Category.DELETED);
        return new RunCounts(
                created + updated + deleted,
                created,
                updated,
                deleted,
                counted(Category.UNCHANGED),
                counted(Category.FILTERED),
                counted(Category.WAITING),
                counted(Category.HELD),
                counted(Category.NOT_FOUND),
                counted(Category.PARKED),
                newlyParked);
    }

    private long counted(Category category) {
        return counts.getOrDefault(category, 0L);
    }

    void progress(OptionalLong expected) {
        observer.progress(++read, expected);
    }

    /** For a source's notice, which may quote a record. */
    void notice(Notice notice) {
        Optional<String> name = notice.key()
                .map(key -> ledger.get(Ledger.Id.record(key))
                        .map(entry -> entry.state().name())
                        .orElse(key));
        observer.notice(new Notice(notice.code(), notice.place(), name, notice.message()));
        keep(() -> new Notice(name, mask.ofNotice(notice.message())).toString());
    }

    /** For a warning of our own, which holds no personal data beyond IDs. */
    public void warn(String message) {
        observer.notice(Notice.of(Notice.Code.DELIVERY, message));
        keep(() -> message);
    }

    /** For an ID that was asked for, and for which there is nothing to send. */
    public void notSent(String employeeId, String reason) {
        keep(() -> employeeId + " was not sent. " + mask.ofNotice(reason));
    }

    void unknownId(String id) {
        count(Category.NOT_FOUND, 1);
        gathered.computeIfAbsent(RunWarning.UNKNOWN_ID, any -> new NameSample()).add(id);
        observer.unknownId(id);
    }

    void leftOut(LedgerEntry entry) {
        observer.leftOut(entry.state().name());
    }

    void warn(RunWarning warning, LedgerEntry entry) {
        warn(warning, entry.state().name());
    }

    void warn(RunWarning warning, String name) {
        gathered.computeIfAbsent(warning, any -> new NameSample()).add(name);
    }

    private void keep(Supplier<String> warning) {
        if (warningCount++ < MAX_WARNINGS) {
            warnings.add(warning.get());
        }
    }

    /** Gives the warnings that concern many records. The receipt keeps each of them, however many others it has. */
    public void announceWarnings() {
        gathered.forEach((warning, records) -> {
            observer.notice(Notice.of(Notice.Code.DELIVERY, warning.about(records)));
            warnings.add(warning.about(records));
        });
        gathered.clear();
    }

    /** Fit to be stored. It has those that are yet to be announced too, since the run may die before that. */
    public List<String> warnings() {
        Stream<String> rest = warningCount > MAX_WARNINGS
                ? Stream.of((warningCount - MAX_WARNINGS) + " more warnings.")
                : Stream.empty();
        Stream<String> unannounced =
                gathered.entrySet().stream().map(each -> each.getKey().about(each.getValue()));
        return Stream.of(warnings.stream(), unannounced, rest)
                .flatMap(part -> part)
                .toList();
    }

    void reach(Checkpoint reached) {
        from = checkpoint.isEmpty() ? reached.from() : from;
        checkpoint = Optional.of(reached);
        keyedState.checkpoint();
    }

    /** Where the run's window began; absent for a full read. */
    public Optional<Instant> from() {
        return from;
    }

    /** The last that the feed gave. */
    public Optional<Checkpoint> checkpoint() {
        return checkpoint;
    }

    KeyedState liveKeyedState() {
        return keyedState.live();
    }

    /** What belongs with the checkpoint. */
    public Map<String, String> keyedStateToStore() {
        return keyedState.toStore();
    }
}
