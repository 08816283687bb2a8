package io.hcmconnect.workday.changes;

import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.changes.EventAnnouncer;
import io.hcmconnect.engine.changes.KeyScan;
import io.hcmconnect.engine.changes.RelativeDates;
import io.hcmconnect.engine.changes.View;
import io.hcmconnect.engine.changes.Watch;
import io.hcmconnect.engine.changes.WatchFeed;
import io.hcmconnect.engine.changes.Window;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.workday.schema.PacificTime;
import io.hcmconnect.workday.session.WorkdaySession;
import io.hcmconnect.workday.wws.GetSource;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One query of a Get operation. All reads of a run see the tenant as of the moment that the run began. */
final class WorkdayWatch implements Watch {
    private final WorkdaySession session;
    private final FeedReader reader;
    private final ChangeCriteria changeCriteria;
    private final Duration overlap;
    private final boolean comparesDays;
    private final RelativeDates filterDates;
    private final Optional<EmploymentStatusReader> statusReader;
    private final Optional<EventAnnouncer> announcer;

    WorkdayWatch(
            WorkdaySession session,
            FeedReader reader,
            ChangeCriteria changeCriteria,
            Settings options,
            Set<Change.Event> events,
            AtomicBoolean entryMomentsWork) {
        this.session = session;
        this.reader = reader;
        this.changeCriteria = changeCriteria;
        overlap = options.duration(WatchFeed.OVERLAP);
        comparesDays = WorkdayChanges.missesEffectiveDates(reader.type()) && options.flag(WorkdayChanges.COMPARE_DAYS);
        filterDates = new RelativeDates(reader.query().filter());
        Optional<Integer> days = options.optional(EventAnnouncer.LOOK_AHEAD, Settings::integer);
        statusReader = FeedReader.isWorkers(reader.type())
                ? Optional.of(
                        new EmploymentStatusReader(reader, days.isPresent() || !events.isEmpty(), entryMomentsWork))
                : Optional.empty();
        announcer = changeCriteria instanceof ChangeCriteria.Log log
                ? days.map(ahead ->
                        new EventAnnouncer(new WorkerOutlook(reader, statusReader.orElseThrow(), log), ahead, events))
                : Optional.empty();
    }

    @Override
    public String name() {
        return "workday:" + reader.type().name();
    }

    @Override
    public Instant now() {
        return session.serverClock().now();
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
        List<Supplier<Results<String>>> finds = new ArrayList<>();
        changedDuring(window).forEach(query -> finds.add(() -> KeyScan.of(reader.read(query))));
        finds.add(() -> loggedEarly(window));
        finds.add(() -> changedByTime(window));
        return ConcatenatedResults.of(finds);
    }

    /**
     * Finds hires and terminations that are logged a few days before they take effect, and so lie before the window. It
     * takes the workers logged on those days, and keeps those whose {@code Active} flag differs between the last run's
     * day and today.
     */
    private Results<String> loggedEarly(Window window) {
        AsOf now = AsOf.moment(window.through());
        LocalDate lastDay = PacificTime.date(window.last());
        if (statusReader.isEmpty()
                || !(changeCriteria instanceof ChangeCriteria.Log log)
                || !lastDay.isBefore(now.day())) {
            return AbstractResults.of(List.of());
        }
        Filter before = log.effectiveOn(lastDay.minusDays(WorkdayChanges.DAYS_LOGGED_EARLY), lastDay);
        List<String> active = List.of(EmploymentStatusReader.DATA + "/Active");
        return reader.keysThatDiffer(
                reader.fields(active, before, now.on(lastDay)), reader.fields(active, before, now));
    }

    /**
     * The keys that changed without any entry: a future-dated change took effect, or a date in the filter has moved.
     */
    private Results<String> changedByTime(Window window) {
        AsOf now = AsOf.moment(window.through());
        Filter filter = filterDates.filter();
        Filter former = filterDates.asIn(window.remembered());
        if (comparesDaysIn(window)) {
            return reader.keysThatDiffer(
                    reader.records(former, now.on(PacificTime.date(window.last()))), reader.records(filter, now));
        }
        return former.equals(filter)
                ? AbstractResults.of(List.of())
                : reader.keysThatDiffer(reader.keysOnly(former, now), reader.keysOnly(filter, now));
    }

    private boolean comparesDaysIn(Window window) {
        return comparesDays && PacificTime.date(window.last()).isBefore(PacificTime.date(window.through()));
    }

    @Override
    public Map<String, String> toRemember() {
        return filterDates.current();
    }

    private List<Query> changedDuring(Window window) {
        // Some operations demand criteria, such as a company, that only the user's filter has.
        return changeCriteria.during(window).stream()
                .map(changed -> reader.accepts(changed)
                        ? changed
                        : changed.and(reader.query().filter()))
                .map(filter -> reader.keysOnly(filter, AsOf.moment(window.through())))
                .toList();
    }

    @Override
    public View at(Instant now) {
        return new WorkdayView(reader, AsOf.moment(now));
    }

    @Override
    public boolean tellsEvents() {
        return statusReader.isPresent();
    }

    @Override
    public Function<Change, List<FeedItem>> events(List<String> keys, Window window) {
        return statusReader.isPresent()
                ? new WorkerEvents(statusReader.get(), keys, window)
                : Watch.super.events(keys, window);
    }

    @Override
    public Optional<EventAnnouncer> announcer() {
        return announcer;
    }

    @Override
    public Plan plan(Optional<Window> window) {
        List<Query> first = window.map(this::changedDuring).orElse(List.of(reader.query()));
        List<String> notes = new ArrayList<>();
        if (window.isPresent() && statusReader.isPresent()) {
            notes.add("Each changed worker's status before and after the window gives the event.");
        }
        if (window.filter(known -> !filterDates.asIn(known.remembered()).equals(filterDates.filter()))
                .isPresent()) {
            notes.add("A date in the filter has moved. The keys that match the old and the new filter are compared.");
        }
        if (window.filter(this::comparesDaysIn).isPresent()) {
            notes.add("A day has ended. Every record is read as of the last run's day and of today, and compared.");
        }
        Plan requests =
                first.stream().map(reader.queries()::plan).reduce(Plan::and).orElseThrow();
        return new Plan(
                requests.requests(),
                Stream.concat(requests.notes().stream(), notes.stream())
                        .distinct()
                        .toList());
    }
}
