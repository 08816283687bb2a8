package io.hcmconnect.sync;

import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.sync.Delivery.Origin;
import io.hcmconnect.sync.state.Entry;
import io.hcmconnect.sync.state.Events;
import io.hcmconnect.sync.state.KeyState;
import io.hcmconnect.sync.state.Ledger;
import io.hcmconnect.sync.state.Receipt;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The reads of a run, in their order: the window, the keys that are due again, and the reconciliation. */
final class Reads {
    private static final ZoneOffset EARLIEST_ZONE = ZoneOffset.ofHours(14);

    private final Run run;
    private final Sync sync;
    private final Delivery delivery;
    private long read;

    Reads(Run run, Delivery delivery) {
        this.run = run;
        this.sync = run.sync;
        this.delivery = delivery;
    }

    void advance(Start start, Receipt.Kind kind) {
        boolean full = kind == Receipt.Kind.FULL_READ;
        window(start, full ? Origin.FULL_READ : Origin.WINDOW);
        if (delivery.isFull()) {
            return;
        }
        closeLapsedAnnouncements();
        boolean compares = full
                || kind == Receipt.Kind.RECONCILIATION
                || run.position().reconciled().isEmpty();
        if (kind == Receipt.Kind.RECONCILIATION && !run.isPartial()) {
            snapshot();
        }
        if (compares && !sync.eventsOnly() && !sync.once && (sync.deletes || run.isPartial())) {
            sweep();
        }
        retry();
        if (compares) {
            run.reconciled();
        }
    }

    private void window(Start start, Origin origin) {
        boolean complete = false;
        try (Results<FeedItem> items = sync.feed.read(start, run.keyedState.live())) {
            while (!delivery.isFull() && items.hasNext()) {
                FeedItem item = items.next();
                if (item instanceof Checkpoint checkpoint) {
                    delivery.flush();
                    run.reach(checkpoint);
                } else {
                    take(item, origin, items.expected());
                }
                complete = item instanceof Checkpoint || (complete && item instanceof Notice);
            }
        }
        if (!complete && !delivery.isFull()) {
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    "The feed ended without a checkpoint, so it may be incomplete.");
        }
    }

    /** Reads again, from fresh data, the keys that are parked, waiting, in doubt or ahead of the cursor. */
    void retry() {
        update();
        run.ledger.rechecks(false, page -> {
            List<String> due = those(page, entry -> entry.isDue(run.id()));
            doubtEdited(due);
            fetch(sync.retryFeed, due, this::lookedUp);
        });
    }

    /** An edit that gave no delta counts as one: a lookup that finds nothing new may have missed a value at the cursor. */
    private void doubtEdited(List<String> keys) {
        for (String key :
                run.from().map(from -> sync.feed.editedSince(from, keys)).orElse(Set.of())) {
            delivery.entry(Ledger.Id.record(key)).ifPresent(entry -> run.ledger.put(entry.with(Entry.Recheck.NOW)));
        }
    }

    private void snapshot() {
        try (Results<FeedItem> items = sync.feed.snapshot()) {
            while (!delivery.isFull() && items.hasNext()) {
                FeedItem item = items.next();
                boolean known = key(item)
                        .flatMap(key -> delivery.entry(Ledger.Id.record(key)))
                        .filter(this::wasReadWhole)
                        .isPresent();
                if (!known) {
                    take(item, Origin.LOOKUP, items.expected());
                }
            }
        }
    }

    /** After a delta the ledger has no hash, so only sending the record whole can show that the target is right. */
    private boolean wasReadWhole(Entry entry) {
        boolean byDelta = entry.state().status() == KeyState.Status.DELIVERED
                && entry.hash().isEmpty();
        return entry.state().run() == run.id() && entry.recheck() != Entry.Recheck.NOW && !byDelta;
    }

    /** Looks up each key that the target holds and the run has not met: pages can shift, so absence proves nothing. */
    private void sweep() {
        update();
        try (Spool gone = new Spool()) {
            long[] deletes = {0};
            run.ledger.heldAndUnread(
                    run.id(),
                    page -> fetch(sync.feed, those(page, entry -> entry.state().run() != run.id()), item -> {
                        if (item instanceof Change change && change.kind() == Change.Kind.DELETE) {
                            gone.add(Rejected.of(change.key(), ""));
                            deletes[0] += delivery.wouldSend(change) ? 1 : 0;
                        } else {
                            lookedUp(item);
                        }
                    }));
            if (deletes[0] > 0 && sync.deletes && !run.position().requeried()) {
                long held = Math.max(deletes[0], run.ledger.held());
                if (sync.reconciling.isAbnormal(deletes[0], held)) {
                    delivery.flush();
                    throw new TooManyDeletesException(deletes[0], held, sync.reconciling.maxDeletePercent());
                }
            }
            while (!delivery.isFull() && gone.poll() instanceof Rejected next) {
                lookedUp(Change.delete(next.key().orElseThrow()));
            }
        }
    }

    /**
     * Deals with announcements that were parked, or made by a run that failed, and that the feed has not repeated. The
     * feed does not remember those, so it cannot report that they are off.
     */
    private void closeLapsedAnnouncements() {
        update();
        LocalDate today = LocalDate.ofInstant(run.position().watermark().orElseThrow(), EARLIEST_ZONE);
        run.ledger.rechecks(
                true,
                page -> page.forEach(key -> delivery.entry(new Ledger.Id(key, true))
                        .filter(entry -> entry.isDue(run.id()))
                        .ifPresent(entry -> lapse(entry, today))));
    }

    private void lapse(Entry entry, LocalDate today) {
        String key = entry.state().key();
        Optional<LocalDate> coming = Stream.concat(entry.events().told().stream(), entry.events().owed().stream())
                .reduce((earlier, later) -> later)
                .flatMap(Events.Dated::date)
                .filter(today::isBefore);
        if (entry.held()
                && coming.isPresent()
                && sync.feed.needsKeyedState()
                && run.keyedState.live().get(key).isEmpty()) {
            Change off = new Change(
                    key,
                    Change.Kind.ANNOUNCEMENT,
                    Optional.empty(),
                    Optional.of(Change.Event.RESCINDED),
                    coming,
                    entry.state().employeeId());
            take(off, Origin.LOOKUP, OptionalLong.empty());
        } else {
            String reason = "Its announcement was not completed, and the source no longer makes it.";
            sync.listener.notice(new Notice(Optional.of(key), reason));
            run.ledger.put(run.stamp(entry, KeyState.Status.FILTERED, reason)
                    .with(Events.NONE)
                    .with(Entry.Recheck.NEVER));
        }
    }

    /** Gives the consumer the source's answer for each key. */
    void fetch(Feed feed, List<String> keys, Consumer<FeedItem> answers) {
        if (keys.isEmpty() || delivery.isFull()) {
            return;
        }
        Set<String> unanswered = new LinkedHashSet<>(keys);
        try (Results<FeedItem> items = feed.fetch(keys)) {
            while (items.hasNext()) {
                FeedItem item = items.next();
                key(item).ifPresent(unanswered::remove);
                answers.accept(item);
            }
        }
        unanswered.forEach(key -> answers.accept(Rejected.of(key, "The source gave no answer for this key.")));
    }

    void lookedUp(FeedItem item) {
        take(item, Origin.LOOKUP, OptionalLong.empty());
    }

    void take(FeedItem item, Origin origin, OptionalLong expected) {
        if (Thread.currentThread().isInterrupted()) {
            throw ConnectorException.interrupted(new InterruptedException());
        } else if (item instanceof Notice notice) {
            sync.listener.notice(notice);
        } else if (!delivery.isFull()) {
            if (item instanceof Change change) {
                delivery.accept(change, origin);
            } else if (item instanceof Rejected rejected) {
                delivery.reject(rejected.key().orElseThrow(() -> keyless(rejected)), rejected.reason());
            }
            run.saveIfMany();
            sync.listener.progress(++read, expected);
        }
    }

    private static ConnectorException keyless(Rejected rejected) {
        return new ConnectorException(
                ConnectorException.Kind.INCOMPLETE,
                "A record without a key was rejected, and could never be read again: " + rejected.reason());
    }

    /** Brings the ledger's tables up to date, so that they can be searched. */
    private void update() {
        delivery.flush();
        if (run.ledger.unsaved() > 0) {
            run.save();
        }
    }

    private List<String> those(List<String> keys, Predicate<Entry> wanted) {
        return keys.stream()
                .filter(key ->
                        delivery.entry(Ledger.Id.record(key)).filter(wanted).isPresent())
                .toList();
    }

    private static Optional<String> key(FeedItem item) {
        if (item instanceof Change change) {
            return Optional.of(change.key());
        }
        return item instanceof Rejected rejected ? rejected.key() : Optional.empty();
    }
}
