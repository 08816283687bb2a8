package io.hcmconnect.sync;

import static io.hcmconnect.spi.SupportedFor.Audience.CLIENTS;
import static io.hcmconnect.spi.SupportedFor.Audience.NOBODY;

import io.hcmconnect.delivery.Brake;
import io.hcmconnect.delivery.ContentHash;
import io.hcmconnect.delivery.DeliveryPolicy.Rule;
import io.hcmconnect.delivery.MappingStep;
import io.hcmconnect.delivery.TargetComparison;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.RunPlan.Request;
import io.hcmconnect.sync.SyncRunner.ReadOrder;
import io.hcmconnect.sync.state.FeedLease;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.RunInProgressException;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.TargetIdentity;
import io.hcmconnect.sync.state.Trigger;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * Keeps a target in step with a feed. Delivery is at least once, and the cursor moves only after it.
 *
 * <pre>{@code
 * Receipt receipt = Sync.of(store, "staff", feed, fingerprint).run(target, Trigger.command());
 * }</pre>
 *
 * <p>Set it up and run it on one thread. A run that fails stores its receipt, and then throws; so does one that the brake
 * holds, with a {@link RunHeldException}. Each kind of run throws {@link RunInProgressException} if the name is being run
 * already, and {@link QueryChangedException} if the fingerprint has changed; neither leaves a receipt.
 */
@SupportedFor(CLIENTS)
public final class Sync {
    public static final Duration USUAL_RECONCILIATION = Duration.ofDays(7);

    private final StateStore store;
    private final String name;
    private final Feed feed;
    private final Fingerprint fingerprint;
    private final Set<Rule> rules = EnumSet.of(Rule.DELETES);
    private Feed retryFeed;
    private Optional<Feed> allEvents = Optional.empty();
    private MappingStep step = MappingStep.NONE;
    private TargetComparison comparison = TargetComparison.NONE;
    private Fingerprint mapping = Fingerprint.EMPTY;
    private String day = "";
    private String target = "";
    private String source = "";
    private Start firstStart = new Start.Baseline();
    private Optional<LocalDate> period = Optional.empty();
    private Set<Change.Event> wantedEvents = Set.of();
    private Duration reconcileEvery = USUAL_RECONCILIATION;
    private Brake brake = Brake.DEFAULT;
    private OptionalLong approved = OptionalLong.empty();
    private RunListener listener = new RunListener() {};
    private Clock clock = Clock.systemUTC();
    private LongSupplier requests = () -> 0;
    private long limit = Long.MAX_VALUE;
    private boolean oneOff;
    private boolean emptyTarget;
    private boolean dryRun;

    private Sync(StateStore store, String name, Feed feed, Fingerprint fingerprint) {
        this.store = store;
        this.name = name;
        this.feed = feed;
        this.retryFeed = feed;
        this.fingerprint = fingerprint;
    }

    /** @param name tells this feed from the others in the store */
    public static Sync of(StateStore store, String name, Feed feed, Fingerprint fingerprint) {
        return new Sync(store, name, feed, fingerprint);
    }

    /** The request that opened the feed. It must be given if it names a period or events. */
    public Sync watching(FeedRequest request) {
        period = request.period().map(FeedRequest.PayPeriod::from);
        wantedEvents = request.events();
        if (step == MappingStep.NONE && !request.query().select().isEmpty()) {
            step = MappingStep.selecting(feed.shape());
        }
        return this;
    }

    /** For a feed of chosen events, the same without that choice. By it a re-send sees that a later event has come. */
    public Sync withAllEvents(Feed value) {
        allEvents = Optional.of(value);
        return this;
    }

    /** Where the first run begins, if not with a full read. Later runs go on from the cursor. */
    public Sync startingAt(Start start) {
        if (start instanceof Start.Resume) {
            throw new IllegalArgumentException("The state file keeps the cursor.");
        }
        firstStart = start;
        return this;
    }

    @SupportedFor(NOBODY)
    public Sync step(MappingStep value) {
        step = value;
        return this;
    }

    /** For a target that can be read. */
    @SupportedFor(NOBODY)
    public Sync comparingWith(TargetComparison value) {
        comparison = value;
        return this;
    }

    /**
     * What the step's messages depend on, besides the records. When either changes, the next run compares everything.
     *
     * @param fromClock what the step takes from the clock, such as today's date; empty if nothing
     */
    @SupportedFor(NOBODY)
    public Sync mappedBy(Fingerprint definition, String fromClock) {
        mapping = definition;
        day = fromClock;
        return this;
    }

    /**
     * Text that differs for another target, and for another source. Each target has a ledger of its own, so a new one is
     * sent everything. Where keys are treated once, so has each source.
     */
    public Sync between(String sourceIdentity, String targetIdentity) {
        source = sourceIdentity;
        target = targetIdentity;
        return this;
    }

    /**
     * Treats each key once: a delivered key is done until a rehire, and nothing is ever deleted.
     *
     * @param unfiltered the same source without its filter, from which waiting and parked keys are read again
     */
    public Sync once(Feed unfiltered) {
        return with(Rule.ONCE).retryingFrom(unfiltered).withoutDeletes();
    }

    /**
     * Reads parked keys again from the same source without its filter. A query whose filter moves with the day needs this,
     * or it would lose them.
     */
    public Sync retryingFrom(Feed unfiltered) {
        retryFeed = unfiltered;
        return this;
    }

    /** For a target that cannot delete: deletes are neither sent nor looked up. */
    public Sync withoutDeletes() {
        rules.remove(Rule.DELETES);
        return this;
    }

    /** Without deletes, warns of each record that the target has and the source no longer does. */
    public Sync warningOfLeftovers() {
        return with(Rule.WARNS_OF_LEFTOVERS);
    }

    /** For a source whose reads may leave out records that still exist, such as a query of a window. */
    public Sync withPartialReads() {
        return with(Rule.PARTIAL_READS);
    }

    /** Sends every record that is read. */
    public Sync sendingUnchanged() {
        return with(Rule.SENDS_UNCHANGED);
    }

    /** For a file that has every record, and takes the place of the last one. The brake holds one that shrinks. */
    public Sync fullExport() {
        return with(Rule.FULL_EXPORT).sendingUnchanged();
    }

    /**
     * For a re-send from a source that is read as of a later day. Its records go as announcements, which leave what is
     * known of today's records alone.
     */
    public Sync announcing() {
        return with(Rule.ANNOUNCES);
    }

    /** Fails at a bad record rather than park it. Nothing is sent until every record has passed the step. */
    public Sync allOrNothing() {
        return with(Rule.NEVER_PARKS);
    }

    /** For a source that is read under other parameters this once. The cursor stays, and nothing is looked for to delete. */
    public Sync oneOff() {
        oneOff = true;
        return this;
    }

    /** For a target that is known to hold nothing, such as a table that was dropped. It is sent everything again. */
    @SupportedFor(NOBODY)
    public Sync withEmptyTarget() {
        emptyTarget = true;
        return this;
    }

    /** @param interval how old the last comparison with a full read may get; zero for only on request */
    public Sync reconcilingEvery(Duration interval) {
        reconcileEvery = interval;
        return this;
    }

    public Sync brake(Brake value) {
        brake = value;
        return this;
    }

    /** Lets go what a run has held, if the source still says the same. Otherwise the run is held again. */
    public Sync approving(long heldRun) {
        approved = OptionalLong.of(heldRun);
        return this;
    }

    /** Stores nothing. The target still gets what would be delivered, so give one that only shows it. */
    public Sync dryRun() {
        dryRun = true;
        return this;
    }

    /** A {@linkplain #dryRun dry run} that stops after so many deliveries. */
    public Sync limit(long records) {
        if (records < 0) {
            throw ConnectorException.invalid("The limit cannot be negative.");
        }
        limit = records;
        return dryRun();
    }

    @SupportedFor(NOBODY)
    public Sync listener(RunListener value) {
        listener = value;
        return this;
    }

    public Sync clock(Clock value) {
        clock = value;
        return this;
    }

    /** A running total, such as {@link Connection#requestCount}. The receipt gives its rise. */
    @SupportedFor(NOBODY)
    public Sync countingRequests(LongSupplier total) {
        requests = total;
        return this;
    }

    /** Delivers what has changed, tries again what is parked or waiting, and reconciles if that is due. */
    public Receipt run(Target to, Trigger trigger) {
        return advance(Request.RUN, to, trigger);
    }

    /** A run that reconciles now. A feed that began without a full read compares only the keys that it has met. */
    public Receipt reconcile(Target to, Trigger trigger) {
        requireWholeRecords("be reconciled");
        return advance(Request.RECONCILE, to, trigger);
    }

    /** A reconciliation that sends every record, whatever the ledger says that the target has. */
    public Receipt sendAll(Target to, Trigger trigger) {
        requireWholeRecords("send everything");
        return advance(Request.SEND_ALL, to, trigger);
    }

    /**
     * Starts afresh, under a changed query or after the cursor has expired. The ledger stays, so only differences are
     * delivered, and what no longer matches is deleted. If it fails, the next ordinary run takes it up.
     */
    public Receipt newBaseline(Target to, Trigger trigger) {
        return advance(Request.NEW_BASELINE, to, trigger);
    }

    /** Tries again what is parked, waiting, held or in doubt. It does not move the cursor. */
    public Receipt retry(Target to, Trigger trigger) {
        return perform(Request.RETRY, to, trigger, (plan, reads, ledger) -> reads.retry(), receipt -> receipt);
    }

    /**
     * Sends these employees as they are now, changed or not, unless they are once-only keys that are done. It does not
     * move the cursor.
     *
     * @throws ConnectorException of kind {@code INVALID} if there is no ID
     */
    public ResendReport resend(Collection<String> employeeIds, Target to, Trigger trigger) {
        List<String> ids = employeeIds.stream()
                .map(String::strip)
                .filter(id -> !id.isEmpty())
                .distinct()
                .toList();
        if (ids.isEmpty()) {
            throw ConnectorException.invalid("Name at least one employee ID. An empty list does not mean everyone.");
        }
        Resend resend = new Resend(ids, allEvents);
        return perform(
                Request.RESEND,
                to,
                trigger,
                (plan, reads, ledger) -> resend.readings(reads, ledger, trigger.isEvent()),
                resend::report);
    }

    /** What the next run, or a new baseline, would ask the source. Sends no data request. */
    public Plan plan(boolean newBaseline) {
        RunPlan next = RunPlan.of(
                settings(), newBaseline ? Request.NEW_BASELINE : Request.RUN, store.position(name), false, emptyTarget);
        List<String> notes = new ArrayList<>();
        long parked = store.parkedCount(name);
        if (parked > 0) {
            notes.add("Parked records are read again by key: " + parked + ".");
        }
        if (next.kind() == Receipt.Kind.RECONCILIATION) {
            notes.add("A reconciliation is due, and follows the changes.");
        }
        return feed.plan(next.start()).and(new Plan(List.of(), notes));
    }

    private Sync with(Rule rule) {
        rules.add(rule);
        return this;
    }

    private void requireWholeRecords(String what) {
        if (!wantedEvents.isEmpty()) {
            throw ConnectorException.invalid("A feed of chosen events cannot " + what + ": a full read has no events.");
        }
    }

    private SyncSettings settings() {
        return new SyncSettings(
                name,
                feed,
                fingerprint,
                mapping,
                day,
                firstStart,
                period,
                wantedEvents,
                Set.copyOf(rules),
                reconcileEvery,
                oneOff,
                clock.instant().truncatedTo(ChronoUnit.MILLIS));
    }

    private Receipt advance(Request request, Target to, Trigger trigger) {
        return perform(
                request,
                to,
                trigger,
                (plan, reads, ledger) -> {
                    if (!plan.movesCursor()) {
                        requireWholeRecords("be read under other parameters");
                    }
                    return plan.readings(reads, settings().since());
                },
                receipt -> receipt);
    }

    private <T> T perform(Request request, Target to, Trigger trigger, ReadOrder order, Function<Receipt, T> result) {
        approved.ifPresent(this::requireHeld);
        TargetIdentity identity = new TargetIdentity(
                ContentHash.ofTexts(List.of(target)), ContentHash.ofTexts(List.of(source)), rules.contains(Rule.ONCE));
        try (FeedLease lease = store.lease(name)) {
            SyncRunner runner = new SyncRunner(
                    settings(),
                    identity,
                    retryFeed,
                    step,
                    comparison,
                    brake,
                    approved,
                    listener,
                    requests,
                    limit,
                    emptyTarget,
                    dryRun);
            return result.apply(runner.run(lease, request, to, trigger, order));
        }
    }

    private void requireHeld(long run) {
        if (store.run(run)
                .filter(receipt -> receipt.name().equals(name) && receipt.status() == Receipt.Status.HELD)
                .isEmpty()) {
            throw ConnectorException.invalid(
                    "Run %d is not a held run of '%s', so there is nothing to approve.".formatted(run, name));
        }
    }
}
