package io.hcmconnect.engine.changes;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The usual feed. It finds the keys that changed in a window without the user's filter, and reads them with it, a batch
 * at a time. What does not come back is a delete. The next window starts at the server's time before the first page.
 */
@SupportedFor(CONNECTORS)
public final class WatchFeed implements Feed {
    public static final Setting OVERLAP = Setting.defaulted(
            "overlap",
            Setting.Kind.DURATION,
            "15m",
            "How far each run reaches back into the one before, for entries that commit after their timestamp.");

    private final Watch watch;
    private final ObjectType type;
    private final Structure shape;
    private final Set<Change.Event> events;
    private final Clock clock;

    /**
     * @param events those that are wanted, or empty for all; a change that names none counts as {@code CHANGE}
     * @param clock stands in for the server's in a plan
     */
    public WatchFeed(Watch watch, ObjectType type, Structure shape, Set<Change.Event> events, Clock clock) {
        this.watch = watch;
        this.type = type;
        this.shape = shape;
        this.events = Set.copyOf(events);
        this.clock = clock;
    }

    /** Notes what no feed of this kind can do. */
    public static void check(FeedRequest request, ObjectType type, ValidationErrors errors) {
        if (type.keys().isEmpty()) {
            errors.add(Code.UNSUPPORTED, Place.NONE, type.name() + " has no key, so it has no change feed.");
        }
        if (request.period().isPresent()) {
            errors.add(Code.UNSUPPORTED, Place.NONE, "A feed of " + type.name() + " has no pay periods.");
        }
        if (request.query().limit().isPresent()) {
            errors.add(Code.UNSUPPORTED, Place.LIMIT, "A feed takes no limit: the records beyond it would be lost.");
        }
    }

    /** The request's query without the feed's own options, which a read would refuse. */
    public static Query query(FeedRequest request, ObjectType type) {
        Map<String, String> options = new HashMap<>(request.query().options());
        options.keySet().retainAll(type.options().stream().map(Setting::name).toList());
        return request.query().withOptions(options);
    }

    @Override
    public Structure shape() {
        return shape;
    }

    @Override
    public boolean needsKeyedState() {
        return watch.announces();
    }

    @Override
    public Plan plan(Start start) {
        Instant now = clock.instant();
        Optional<Window> window = last(start, now).map(mark -> window(mark, now));
        String note = window.isEmpty()
                ? "This first run reads everything. The next goes on from the server's time before its first page."
                : "The window ends at the server's time, for which this machine's stands in here. Changed keys are"
                        + " found without the filter, and read with it, %d at a time. One that is missing is a delete."
                                .formatted(watch.batchSize());
        List<String> notes = new ArrayList<>();
        watch.announcer().ifPresent(ahead -> notes.add(ahead.toString()));
        notes.add(note);
        notes.addAll(watch.blindSpots());
        return watch.plan(window).and(new Plan(List.of(), notes));
    }

    @Override
    public Results<FeedItem> read(Start start, KeyedState state) {
        Instant now = watch.now();
        Watermark.requirePassed(start, now);
        Optional<Watermark> last = last(start, now);
        Optional<Window> window = last.map(mark -> window(mark, now));
        Map<String, String> more = new HashMap<>(last.map(Watermark::more).orElse(Map.of()));
        more.putAll(watch.toRemember());
        PendingEvents pendingEvents = new PendingEvents();
        last.ifPresent(mark -> pendingEvents.resume(mark, window.orElseThrow()));
        Supplier<Checkpoint> reached = () ->
                new Watermark(watch.name(), now, pendingEvents.storedIn(more)).checkpoint(window.map(Window::from));
        List<String> warnings = start instanceof Start.Resume ? List.of() : watch.blindSpots();
        return ConcatenatedResults.of(List.of(
                () -> AbstractResults.of(warnings.stream().map(Notice::of).toList()),
                () -> start instanceof Start.Now
                        ? AbstractResults.of(List.of())
                        : viewing(
                                now,
                                view -> window.isEmpty() ? view.all() : changes(view, window.get(), pendingEvents)),
                () -> watch.announcements(reached.get(), state),
                () -> AbstractResults.of(List.of(reached.get()))));
    }

    @Override
    public Results<FeedItem> snapshot() {
        return viewing(watch.now(), View::all);
    }

    @Override
    public Results<FeedItem> fetch(Collection<String> keys) {
        return lookUp(keys, (view, batch) -> LookupAnswers.forKeys(batch, view.withKeys(batch)));
    }

    @Override
    public Results<FeedItem> fetchEmployees(Collection<String> employeeIds) {
        if (type.employeeId().isEmpty()) {
            throw ConnectorException.invalid(
                    type.name() + " has no employee ID, so its records cannot be chosen by employee.");
        }
        return lookUp(employeeIds, (view, batch) -> LookupAnswers.forEmployees(batch, view.ofEmployees(batch)));
    }

    private Optional<Watermark> last(Start start, Instant now) {
        return Watermark.last(watch.name(), start, now);
    }

    private Window window(Watermark mark, Instant now) {
        return mark.window(now, watch.overlap());
    }

    private Results<FeedItem> changes(View view, Window window, PendingEvents pendingEvents) {
        List<Supplier<Results<FeedItem>>> parts = new ArrayList<>();
        parts.add(() -> ConcatenatedResults.inBatches(watch.changed(window), watch.batchSize(), keys -> {
            List<String> fresh =
                    keys.stream().filter(key -> !pendingEvents.contains(key)).toList();
            return fresh.isEmpty() ? AbstractResults.of(List.of()) : withEvents(view, fresh, window, pendingEvents);
        }));
        pendingEvents
                .byWindow()
                .forEach((longer, all) -> parts.add(() -> ConcatenatedResults.inBatches(
                        AbstractResults.of(all),
                        watch.batchSize(),
                        keys -> withEvents(view, keys, longer, pendingEvents))));
        return ConcatenatedResults.of(parts);
    }

    private Results<FeedItem> withEvents(View view, List<String> keys, Window window, PendingEvents pendingEvents) {
        Function<Change, List<FeedItem>> eventsOf = watch.events(keys, window);
        return new FlatMappedResults<FeedItem, FeedItem>(LookupAnswers.forKeys(keys, view.withKeys(keys))) {
            @Override
            protected void accept(FeedItem item) {
                if (item instanceof Change change) {
                    wanted(change).forEach(this::pass);
                } else if (!(item instanceof Rejected rejected)
                        || !wanted(standIn(rejected)).isEmpty()) {
                    pass(item);
                }
            }

            // The host retries a rejected record by key, and delivers it whatever its event was. So a rejection is
            // dropped if the feed does not want the record's event. A key that an earlier run did reject is passed on
            // with its last event, wanted or not, so that the host does not deliver it without one.
            private List<FeedItem> wanted(Change change) {
                List<FeedItem> all = eventsOf.apply(change);
                List<FeedItem> wanted =
                        all.stream().filter(WatchFeed.this::isWanted).toList();
                return wanted.isEmpty() && pendingEvents.contains(change.key())
                        ? List.of(all.get(all.size() - 1))
                        : wanted;
            }

            private void pass(FeedItem item) {
                if (item instanceof Rejected rejected && watch.tellsEvents()) {
                    pendingEvents.keep(rejected.key().orElseThrow(), window);
                }
                emit(item);
            }
        };
    }

    private boolean isWanted(FeedItem item) {
        return events.isEmpty()
                || !(item instanceof Change change)
                || events.contains(change.event().orElse(Change.Event.CHANGE));
    }

    private static Change standIn(Rejected rejected) {
        return Change.of(rejected.key().orElseThrow(), Change.Kind.UPSERT, Json.of("{}"));
    }

    private Results<FeedItem> lookUp(Collection<String> ids, BiFunction<View, List<String>, Results<FeedItem>> read) {
        if (ids.isEmpty()) {
            return AbstractResults.of(List.of());
        }
        return viewing(
                watch.now(),
                view -> ConcatenatedResults.inBatches(
                        AbstractResults.of(ids), watch.batchSize(), some -> read.apply(view, some)));
    }

    private Results<FeedItem> viewing(Instant now, Function<View, Results<FeedItem>> read) {
        View view = watch.at(now);
        return ConcatenatedResults.closing(view::close, () -> read.apply(view));
    }
}
