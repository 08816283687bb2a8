package io.hcmconnect.sync;

import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.sync.source.FullReadFeed;
import io.hcmconnect.sync.state.Lease;
import io.hcmconnect.sync.state.Position;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.RunInProgressException;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Keeps a target in step with a feed. Delivery is at least once, and the cursor moves only after it.
 *
 * <pre>{@code
 * Receipt receipt = Sync.of(store, "staff", feed, fingerprint).run(target, Trigger.command());
 * }</pre>
 *
 * <p>Set it up and run it on one thread. A run that fails stores its receipt, and then throws. Each kind of run throws
 * {@link RunInProgressException} if the name is being run already, and {@link
 * QueryChangedException} if the fingerprint has changed; neither leaves a receipt.
 */
public final class Sync {
    final StateStore store;
    final String name;
    final Feed feed;
    final Fingerprint fingerprint;
    Feed retryFeed;
    Step step = Step.NONE;
    Start firstStart = new Start.Baseline();
    Optional<LocalDate> period = Optional.empty();
    Reconciling reconciling = Reconciling.DEFAULT;
    Listener listener = new Listener() {};
    Clock clock = Clock.systemUTC();
    LongSupplier requests = () -> 0;
    long limit = Long.MAX_VALUE;
    Set<Change.Event> wantedEvents = Set.of();
    boolean once;
    boolean deletes = true;
    boolean sendsUnchanged;
    boolean announces;
    boolean parks = true;
    boolean dryRun;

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
        return this;
    }

    boolean eventsOnly() {
        return !wantedEvents.isEmpty();
    }

    /** Where the first run begins, if not with a full read. Later runs go on from the cursor. */
    public Sync startingAt(Start start) {
        if (start instanceof Start.Resume) {
            throw new IllegalArgumentException("The state file keeps the cursor.");
        }
        firstStart = start;
        return this;
    }

    public Sync step(Step value) {
        step = value;
        return this;
    }

    /**
     * Treats each key once: a delivered key is done, and nothing is ever deleted.
     *
     * @param unfiltered the same source without its filter, from which waiting and parked keys are read again
     */
    public Sync once(Feed unfiltered) {
        once = true;
        return retryingFrom(unfiltered).withoutDeletes();
    }

    /**
     * Reads parked keys again from the same source without its filter. A query whose filter moves with the day needs
     * this, or it would lose them.
     */
    public Sync retryingFrom(Feed unfiltered) {
        retryFeed = unfiltered;
        return this;
    }

    /** For a target that cannot delete: deletes are neither sent nor looked for. */
    public Sync withoutDeletes() {
        deletes = false;
        return this;
    }

    /** Sends every record that is read, as a full export must. */
    public Sync sendingUnchanged() {
        sendsUnchanged = true;
        return this;
    }

    /**
     * For a re-send from a source that is read as of a later day. Its records go as announcements, which leave what is
     * known of today's records alone.
     */
    public Sync announcing() {
        announces = true;
        return this;
    }

    /** Fails at a bad record rather than park it. Nothing is sent until every record has passed the step. */
    public Sync allOrNothing() {
        parks = false;
        return this;
    }

    public Sync reconciling(Reconciling value) {
        reconciling = value;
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

    public Sync listener(Listener value) {
        listener = value;
        return this;
    }

    public Sync clock(Clock value) {
        clock = value;
        return this;
    }

    /** A running total, such as {@link Connection#requestCount}. The receipt gives its rise. */
    public Sync countingRequests(LongSupplier total) {
        requests = total;
        return this;
    }

    /** Delivers what has changed, tries again what is parked or waiting, and reconciles if that is due. */
    public Receipt run(Target target, Trigger trigger) {
        return advance(target, trigger, false, false);
    }

    /** A run that reconciles now. A feed that began without a full read compares only the keys that it has met. */
    public Receipt reconcile(Target target, Trigger trigger) {
        if (eventsOnly()) {
            throw ConnectorException.invalid(
                    "A feed of chosen events cannot be reconciled: a full read has no events.");
        }
        return advance(target, trigger, true, false);
    }

    /**
     * Starts afresh, under a changed query or after the cursor has expired. The ledger stays, so only differences are
     * delivered, and what no longer matches is deleted. If it fails, the next ordinary run takes it up.
     */
    public Receipt newBaseline(Target target, Trigger trigger) {
        return advance(target, trigger, false, true);
    }

    /** Tries again what is parked, waiting or in doubt. It does not move the cursor. */
    public Receipt retry(Target target, Trigger trigger) {
        try (Lease lease = store.lease(name)) {
            Run run = new Run(this, lease, resumed(lease.position()), Receipt.Kind.RETRY, trigger);
            return run.deliver(target, delivery -> new Reads(run, delivery).retry());
        }
    }

    /**
     * Sends these employees as they are now, changed or not, unless they are once-only keys that are done. It does not
     * move the cursor.
     *
     * @throws ConnectorException of kind {@code INVALID} if there is no ID
     */
    public Resent resend(Collection<String> employeeIds, Target target, Trigger trigger) {
        List<String> ids = employeeIds.stream()
                .map(String::strip)
                .filter(id -> !id.isEmpty())
                .distinct()
                .toList();
        if (ids.isEmpty()) {
            throw ConnectorException.invalid("Name at least one employee ID. An empty list does not mean everyone.");
        }
        try (Lease lease = store.lease(name)) {
            Run run = new Run(this, lease, resumed(lease.position()), Receipt.Kind.RESEND, trigger);
            Resend resend = new Resend(run, ids);
            return resend.report(run.deliver(target, resend::send));
        }
    }

    /** What the next run, or a new baseline, would ask the source. Sends no data request. */
    public Plan plan(boolean newBaseline) {
        Position position = starting(store.position(name), newBaseline);
        List<String> notes = new ArrayList<>();
        long parked = store.parkedCount(name);
        if (parked > 0) {
            notes.add("Parked records are read again by key: " + parked + ".");
        }
        if (kind(position, false) == Receipt.Kind.RECONCILIATION) {
            notes.add("A reconciliation is due, and follows the changes.");
        }
        return feed.plan(start(position)).and(new Plan(List.of(), notes));
    }

    private Receipt advance(Target target, Trigger trigger, boolean reconcile, boolean newBaseline) {
        try (Lease lease = store.lease(name)) {
            Position position = starting(lease.position(), newBaseline);
            Receipt.Kind kind = kind(position, reconcile);
            Run run = new Run(this, lease, position, kind, trigger);
            return run.deliver(target, delivery -> {
                if (since().isPresent() && !since().equals(position.since())) {
                    listener.notice(Notice.of("The feed goes on from its cursor. 'since' applies only to a first run"
                            + " or a new baseline."));
                }
                if (position.cursor().isEmpty() && !dryRun) {
                    lease.restart(position);
                }
                new Reads(run, delivery).advance(start(position), kind);
            });
        }
    }

    private Position starting(Position stored, boolean newBaseline) {
        if (!newBaseline && stored.cursor().isPresent()) {
            requireSameQuery(stored);
            return stored;
        }
        // Until a cursor is stored there is nothing to go on from, so a corrected query needs no leave.
        boolean requeried = !stored.fingerprint().equals(fingerprint.hashes());
        return Position.start(fingerprint.hashes(), since(), requeried || stored.requeried());
    }

    private Position resumed(Position stored) {
        if (stored.cursor().isPresent()) {
            requireSameQuery(stored);
        }
        if (period.isPresent() && stored.period().filter(period.get()::isBefore).isPresent()) {
            throw ConnectorException.invalid(
                    "'%s' has reached the period that begins on %s. An earlier one would put older data over newer."
                            .formatted(name, stored.period().orElseThrow()));
        }
        return stored;
    }

    private void requireSameQuery(Position stored) {
        List<String> changed = fingerprint.changedSince(stored.fingerprint());
        if (!changed.isEmpty()) {
            throw new QueryChangedException(name, changed);
        }
    }

    private Start start(Position position) {
        return position.cursor().<Start>map(Start.Resume::new).orElse(firstStart);
    }

    private Receipt.Kind kind(Position position, boolean reconcile) {
        if (feed instanceof FullReadFeed || start(position) instanceof Start.Baseline) {
            return Receipt.Kind.FULL_READ;
        }
        boolean due = position.reconciled()
                .map(last -> reconcile || reconciling.isDue(last, clock.instant()))
                .orElse(position.cursor().isPresent());
        return due && !eventsOnly() ? Receipt.Kind.RECONCILIATION : Receipt.Kind.CHANGES;
    }

    private Optional<String> since() {
        if (firstStart instanceof Start.Since since) {
            return Optional.of(since.moment().toString());
        }
        return firstStart instanceof Start.Now ? Optional.of("now") : Optional.empty();
    }
}
