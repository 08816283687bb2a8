package io.hcmconnect.delivery;

import io.hcmconnect.delivery.DeliveryPolicy.Rule;
import io.hcmconnect.delivery.SourceItem.Origin;
import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.limit.HeapLimit;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The reads of a run, in their order: the window, the comparison with the ledger, and the keys that are due again. Each
 * looks at the ledger only when its turn comes, so the {@link Delivery} must take each item before the next is asked for.
 *
 * @param retryFeed where parked and waiting keys are read again
 */
public record ReadSequence(Feed feed, Feed retryFeed, Delivery delivery, OutcomeRecorder recorder) {
    private static final ZoneOffset EARLIEST_ZONE = ZoneOffset.ofHours(14);

    /** It allows a kilobyte for a key, which stands in several sets, and for its record. */
    private static final int KEYS_AT_ONCE = HeapLimit.TEXT.bytes() >> 10;

    /** @param compares whether to compare the ledger with the whole source, as a baseline does by itself */
    public Results<SourceItem> advance(Start start, boolean compares) {
        DeliveryPolicy policy = recorder.policy();
        boolean full = policy.has(Rule.NO_CURSOR) || start instanceof Start.Baseline;
        List<Supplier<Results<SourceItem>>> parts = new ArrayList<>();
        parts.add(() -> window(start, full ? Origin.FULL_READ : Origin.WINDOW));
        parts.add(this::lapsedAnnouncements);
        if (compares && !policy.eventsOnly()) {
            if (!full && !policy.has(Rule.PARTIAL_LEDGER)) {
                parts.add(this::snapshot);
            }
            parts.add(this::sweep);
            parts.add(this::earlierDeletes);
        }
        parts.add(this::retry);
        return ConcatenatedResults.of(parts);
    }

    /** Every record as it is now, without a word to the cursor. */
    public Results<SourceItem> all(Origin origin) {
        return as(origin, feed.snapshot());
    }

    /** Reads again, from fresh data, the keys that are set aside or ahead of the cursor. */
    public Results<SourceItem> retry() {
        long run = recorder.policy().run();
        delivery.retryOrphans();
        return byPages(Ledger.Selection.RECORDS_TO_RECHECK, page -> {
            List<String> due = those(page, entry -> entry.isDue(run));
            doubtEdited(due);
            return lookUp(retryFeed, due);
        });
    }

    /** The source's answer for each key. */
    public Results<SourceItem> lookUp(Feed source, List<String> keys) {
        if (keys.isEmpty()) {
            return AbstractResults.of(List.of());
        }
        Set<String> unanswered = new LinkedHashSet<>(keys);
        return new FlatMappedResults<FeedItem, SourceItem>(source.fetch(keys)) {
            @Override
            protected void accept(FeedItem item) {
                key(item).ifPresent(unanswered::remove);
                emit(new SourceItem(item, Origin.LOOKUP));
            }

            @Override
            protected void finish() {
                unanswered.forEach(key -> emit(new SourceItem(
                        Rejected.of(
                                Rejected.Code.NO_MATCH,
                                key,
                                "The source neither sent this record nor said that it is gone."),
                        Origin.LOOKUP)));
            }
        };
    }

    private Results<SourceItem> window(Start start, Origin origin) {
        return new FlatMappedResults<FeedItem, SourceItem>(feed.read(start, recorder.liveKeyedState())) {
            private boolean complete;

            @Override
            protected void accept(FeedItem item) {
                complete = item instanceof Checkpoint || (complete && item instanceof Notice);
                emit(new SourceItem(item, origin));
            }

            @Override
            protected void finish() {
                if (!complete) {
                    throw new ConnectorException(
                            ConnectorException.Kind.INCOMPLETE,
                            "The feed ended without a checkpoint, so it may be incomplete.");
                }
            }
        };
    }

    /** An edit that gave no delta counts as one: a lookup that finds nothing new may have missed a value at the cursor. */
    private void doubtEdited(List<String> keys) {
        Optional<Instant> from = recorder.from().filter(any -> !keys.isEmpty());
        for (String key : from.map(moment -> feed.editedSince(moment, keys)).orElse(Set.of())) {
            delivery.entry(Ledger.Id.record(key))
                    .ifPresent(entry -> recorder.store(entry.with(LedgerEntry.Recheck.NOW)));
        }
    }

    private Results<SourceItem> snapshot() {
        return new FlatMappedResults<FeedItem, SourceItem>(feed.snapshot()) {
            @Override
            protected void accept(FeedItem item) {
                if (key(item)
                        .map(Ledger.Id::record)
                        .filter(id -> wasReadWhole(id))
                        .isEmpty()) {
                    emit(new SourceItem(item, Origin.LOOKUP));
                }
            }
        };
    }

    /** A record that came as a delta may also have an edit that no delta shows. */
    private boolean wasReadWhole(Ledger.Id id) {
        return !feed.givesDeltas()
                ? delivery.isWaiting(id)
                        || delivery.entry(id).filter(this::isSettledInThisRun).isPresent()
                : !delivery.isWaiting(id)
                        && delivery.entry(id)
                                .filter(entry -> isSettledInThisRun(entry)
                                        && (entry.isSetAside()
                                                || !entry.copy().hash().isEmpty()))
                                .filter(entry -> entry.status() != KeyState.Status.FILTERED)
                                .isPresent();
    }

    private boolean isSettledInThisRun(LedgerEntry entry) {
        return entry.state().run() == recorder.policy().run() && entry.recheck() != LedgerEntry.Recheck.NOW;
    }

    /** Goes through the keys that the run has not met. Pages can shift, so one is looked up before it is deleted. */
    private Results<SourceItem> sweep() {
        DeliveryPolicy policy = recorder.policy();
        Predicate<LedgerEntry> unread = entry -> entry.state().run() != policy.run();
        if (policy.has(Rule.ONCE)) {
            return AbstractResults.of(List.of());
        } else if (policy.has(Rule.DELETES) || policy.has(Rule.PARTIAL_LEDGER)) {
            // Without a full read, only the ledger knows the records that an edited filter may now let through.
            boolean all = policy.has(Rule.PARTIAL_LEDGER) && policy.has(Rule.REVISED);
            return byPages(
                    all ? Ledger.Selection.UNREAD : Ledger.Selection.UNREAD_IN_TARGET,
                    page -> lookUp(feed, those(page, unread)));
        }
        return byPages(
                policy.has(Rule.PARTIAL_READS) ? Ledger.Selection.UNREAD_CONTENT : Ledger.Selection.UNREAD_IN_TARGET,
                page -> AbstractResults.of(
                        those(page, unread.and(entry -> entry.recheck() == LedgerEntry.Recheck.NEVER)).stream()
                                .map(key -> new SourceItem(Change.delete(key), Origin.UNSEEN))
                                .toList()));
    }

    /** No read of the source meets a leaver whose account somebody has enabled again. */
    private Results<SourceItem> earlierDeletes() {
        if (!delivery.looksForDrift() || !recorder.policy().has(Rule.DELETES)) {
            return AbstractResults.of(List.of());
        }
        return byPages(
                Ledger.Selection.UNREAD_DELETED,
                page -> AbstractResults.of(those(page, entry -> entry.recheck() == LedgerEntry.Recheck.NEVER).stream()
                        .filter(key -> !key.startsWith(Ledger.CONTENT_KEY))
                        .map(key -> new SourceItem(Change.delete(key), Origin.DELETED_EARLIER))
                        .toList()));
    }

    /**
     * Deals with announcements that were parked, or made by a run that failed, and that the feed has not repeated. The
     * feed does not remember those, so it cannot report that they are off.
     */
    private Results<SourceItem> lapsedAnnouncements() {
        return byPages(
                Ledger.Selection.ANNOUNCEMENTS_TO_RECHECK,
                page -> AbstractResults.of(page.stream()
                        .map(key -> new Ledger.Id(key, true))
                        .filter(id -> !delivery.isWaiting(id))
                        .flatMap(id -> delivery.entry(id).stream())
                        .filter(entry -> entry.isDue(recorder.policy().run()))
                        .map(entry -> new SourceItem(lapse(entry), Origin.LOOKUP))
                        .toList()));
    }

    private FeedItem lapse(LedgerEntry entry) {
        String key = entry.state().key();
        LocalDate today =
                LocalDate.ofInstant(recorder.checkpoint().orElseThrow().through(), EARLIEST_ZONE);
        Optional<LocalDate> coming = Stream.concat(entry.events().delivered().stream(), entry.events().owed().stream())
                .reduce((earlier, later) -> later)
                .flatMap(KeyEvents.Dated::date)
                .filter(today::isBefore);
        if (entry.copy().present()
                && coming.isPresent()
                && feed.needsKeyedState()
                && recorder.liveKeyedState().get(key).isEmpty()) {
            return new Change(
                    key,
                    Change.Kind.ANNOUNCEMENT,
                    Optional.empty(),
                    Optional.of(Change.Event.RESCINDED),
                    coming,
                    entry.state().employeeId());
        }
        String reason = "Its announcement was not completed, and the source no longer makes it.";
        recorder.store(entry.stamped(KeyState.Status.FILTERED, reason, recorder.policy())
                .with(KeyEvents.NONE)
                .with(LedgerEntry.Recheck.NEVER));
        return new Notice(Notice.Code.DELIVERY, Optional.of(entry.state().name()), reason);
    }

    private Results<SourceItem> byPages(Ledger.Selection selection, Function<List<String>, Results<SourceItem>> read) {
        delivery.flush();
        Function<Optional<String>, List<String>> after = key -> page(selection, key);
        return ConcatenatedResults.of(
                Stream.iterate(
                                after.apply(Optional.empty()),
                                page -> !page.isEmpty(),
                                page -> after.apply(Optional.of(page.get(page.size() - 1))))
                        .iterator(),
                read);
    }

    /** A file or a report may be read whole for each lookup, so a source without a cursor is asked for many keys at once. */
    private List<String> page(Ledger.Selection selection, Optional<String> after) {
        long run = recorder.policy().run();
        List<String> more = recorder.ledger().keys(selection, run, after);
        List<String> page = new ArrayList<>(more);
        while (!feed.hasCursor() && !more.isEmpty() && page.size() < KEYS_AT_ONCE) {
            more = recorder.ledger().keys(selection, run, Optional.of(more.get(more.size() - 1)));
            page.addAll(more);
        }
        return page;
    }

    private List<String> those(List<String> keys, Predicate<LedgerEntry> wanted) {
        return keys.stream()
                .filter(key -> !key.startsWith(Orphan.KEY) && !delivery.isWaiting(Ledger.Id.record(key)))
                .filter(key ->
                        delivery.entry(Ledger.Id.record(key)).filter(wanted).isPresent())
                .toList();
    }

    private static Results<SourceItem> as(Origin origin, Results<FeedItem> items) {
        return FlatMappedResults.map(items, item -> new SourceItem(item, origin));
    }

    private static Optional<String> key(FeedItem item) {
        if (item instanceof Change change) {
            return Optional.of(change.key());
        }
        return item instanceof Rejected rejected ? rejected.key() : Optional.empty();
    }
}
