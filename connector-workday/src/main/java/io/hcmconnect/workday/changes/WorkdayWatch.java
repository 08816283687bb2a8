package io.hcmconnect.workday.changes;

import io.hcmconnect.engine.changes.Chain;
import io.hcmconnect.engine.changes.MovingDates;
import io.hcmconnect.engine.changes.View;
import io.hcmconnect.engine.changes.Watch;
import io.hcmconnect.engine.changes.WatchFeed;
import io.hcmconnect.engine.changes.Window;
import io.hcmconnect.engine.paging.Pulled;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.workday.schema.Pacific;
import io.hcmconnect.workday.session.Session;
import io.hcmconnect.workday.wws.GetSource;
import io.hcmconnect.workday.wws.ServerClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** One query of a Get operation. All reads of a run see the tenant as of the moment that the run began. */
final class WorkdayWatch implements Watch {
    private final Session session;
    private final Reads reads;
    private final Detection detection;
    private final Duration overlap;
    private final boolean comparesDays;
    private final MovingDates filterDates;
    private final Optional<Statuses> statuses;
    private final Optional<Announcer> announcer;

    WorkdayWatch(Session session, Reads reads, Detection detection, Settings options, Set<Change.Event> events) {
        this.session = session;
        this.reads = reads;
        this.detection = detection;
        overlap = options.duration(WatchFeed.OVERLAP);
        comparesDays = WorkdayChanges.missesEffectiveDates(reads.type()) && options.flag(WorkdayChanges.COMPARE_DAYS);
        filterDates = new MovingDates(reads.query().filter());
        Optional<Integer> days = options.optional(WorkdayChanges.LOOK_AHEAD, Settings::integer);
        statuses = Reads.isWorkers(reads.type())
                ? Optional.of(new Statuses(reads, days.isPresent() || !events.isEmpty()))
                : Optional.empty();
        announcer = detection instanceof Detection.Log log
                ? days.map(ahead -> new Announcer(reads, statuses.orElseThrow(), log, ahead, events))
                : Optional.empty();
    }

    @Override
    public String name() {
        return "workday:" + reads.type().name();
    }

    @Override
    public Instant now() {
        return ServerClock.read(session);
    }

    @Override
    public Duration overlap() {
        return overlap;
    }

    @Override
    public int batchSize() {
        return GetSource.LARGEST_PAGE;
    }

    @Override
    public Results<String> changed(Window window) {
        return Chain.of(List.of(
                () -> reads.keys(changedDuring(window), AsOf.moment(window.through())), () -> changedByTime(window)));
    }

    /** What differs because a day or the filter has moved on, though nobody need have entered anything. */
    private Results<String> changedByTime(Window window) {
        AsOf now = AsOf.moment(window.through());
        Filter filter = filterDates.filter();
        Filter former = filterDates.asIn(window.remembered());
        if (comparesDaysIn(window)) {
            return reads.keysThatDiffer(
                    reads.records(former, now.on(Pacific.date(window.last()))), reads.records(filter, now));
        }
        return former.equals(filter)
                ? Pulled.of(List.of())
                : reads.keysThatDiffer(reads.keysOnly(former, now), reads.keysOnly(filter, now));
    }

    private boolean comparesDaysIn(Window window) {
        return comparesDays && Pacific.date(window.last()).isBefore(Pacific.date(window.through()));
    }

    @Override
    public Map<String, String> toRemember() {
        return filterDates.current();
    }

    private Filter changedDuring(Window window) {
        Filter changed = detection.during(window);
        // Some operations demand criteria, such as a company, that only the user's filter has.
        return reads.accepts(changed) ? changed : changed.and(reads.query().filter());
    }

    @Override
    public View at(Instant now) {
        return new WorkdayView(reads, AsOf.moment(now));
    }

    @Override
    public boolean tellsEvents() {
        return statuses.isPresent();
    }

    @Override
    public Function<Change, List<FeedItem>> events(List<String> keys, Window window) {
        return statuses.isPresent() ? new WorkerEvents(statuses.get(), keys, window) : Watch.super.events(keys, window);
    }

    @Override
    public boolean announces() {
        return announcer.isPresent();
    }

    @Override
    public Results<FeedItem> announcements(Checkpoint reached, KeyedState state) {
        return announcer.map(ahead -> ahead.run(reached, state)).orElseGet(() -> Pulled.of(List.of()));
    }

    @Override
    public Plan plan(Optional<Window> window) {
        Query first = window.map(known -> reads.keysOnly(changedDuring(known), AsOf.moment(known.through())))
                .orElse(reads.query());
        List<String> notes = new ArrayList<>();
        if (window.isPresent() && statuses.isPresent()) {
            notes.add("Each changed worker's status before and after the window gives the event.");
        }
        if (window.filter(known -> !filterDates.asIn(known.remembered()).equals(filterDates.filter()))
                .isPresent()) {
            notes.add("A date in the filter has moved. The keys that match the old and the new filter are compared.");
        }
        if (window.filter(this::comparesDaysIn).isPresent()) {
            notes.add("A day has ended. Every record is read as of the last run's day and of today, and compared.");
        }
        announcer.ifPresent(ahead -> notes.add(ahead.toString()));
        return reads.queries().plan(first).and(new Plan(List.of(), notes));
    }
}
