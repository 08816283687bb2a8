package io.hcmconnect.engine.employee.changes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.changes.EmploymentMilestone;
import io.hcmconnect.engine.changes.EventAnnouncer;
import io.hcmconnect.engine.changes.Outlook;
import io.hcmconnect.engine.changes.OverlappingEvents;
import io.hcmconnect.engine.changes.RelativeDates;
import io.hcmconnect.engine.changes.View;
import io.hcmconnect.engine.changes.Watch;
import io.hcmconnect.engine.changes.WatchFeed;
import io.hcmconnect.engine.changes.Window;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Follows employees from day to day. Each is read as of the day that it is in their own time zone. */
final class EmployeeWatch implements Watch, Outlook {
    private final EmployeeRows rows;
    private final EmployeeHistory history;
    private final Duration overlap;
    private final boolean needsEvents;
    private final OwnDays ownDays;
    private final RelativeDates filterDates;
    private final Optional<EventAnnouncer> announcer;
    private final Consumer<String> warnings;

    /** @param events those that are wanted, or empty for all */
    EmployeeWatch(
            EmployeeRows rows,
            EmployeeHistory history,
            Settings options,
            Set<Change.Event> events,
            Consumer<String> warnings) {
        this.rows = rows;
        this.history = history;
        this.warnings = warnings;
        overlap = options.duration(WatchFeed.OVERLAP);
        needsEvents = !events.isEmpty();
        ownDays = new OwnDays(rows, history);
        filterDates = new RelativeDates(rows.filter());
        announcer = options.optional(EventAnnouncer.LOOK_AHEAD, Settings::integer)
                .map(days -> new EventAnnouncer(this, days, events));
    }

    @Override
    public String name() {
        return "employee";
    }

    @Override
    public Instant now() {
        if (needsEvents) {
            EmployeeChanges.requirePast(history, "A feed of chosen events");
        }
        return history.now();
    }

    @Override
    public Duration overlap() {
        return history.overlap(overlap);
    }

    @Override
    public Results<String> changed(Window window) {
        Instant now = window.through();
        LocalDate first = OwnDays.earliest(window.last()).plusDays(1);
        LocalDate last = OwnDays.latest(now);
        return keys(ConcatenatedResults.of(List.of(
                () -> history.edited(window.from(), now),
                () -> ConcatenatedResults.inBatches(
                        history.effective(first, last, now), batchSize(), ids -> turned(ids, window)),
                () -> history.referring(window.from(), now, first, last),
                () -> rows.passedOver(window, serviceDay(now)))));
    }

    /** The employees for whom a new day began during the window, and who have something taking effect on it. */
    private Results<String> turned(List<String> ids, Window window) {
        Instant now = window.through();
        Function<String, LocalDate> formerDay = ownDays.at(window.last(), ids, now);
        Function<String, LocalDate> today = ownDays.at(now, ids, now);
        List<String> later = ids.stream()
                .filter(id -> !formerDay.apply(id).equals(today.apply(id)))
                .toList();
        Map<String, String> unreadable = new HashMap<>();
        Map<String, ObjectNode> before = rows.on(formerDay, later, now, unreadable);
        Map<String, ObjectNode> after = rows.on(today, later, now, unreadable);
        return AbstractResults.of(later.stream()
                .filter(id -> unreadable.containsKey(id) || !Objects.equals(before.get(id), after.get(id)))
                .toList());
    }

    @Override
    public View at(Instant now) {
        LocalDate first = OwnDays.earliest(now).plusDays(1);
        LocalDate last = OwnDays.latest(now);
        return new DayView(
                rows,
                now,
                serviceDay(now),
                () -> ConcatenatedResults.of(List.of(
                        () -> history.effective(first, last, now), () -> history.referring(now, now, first, last))),
                (ids, unreadable) -> ownDays.at(now, ids, now));
    }

    @Override
    public boolean tellsEvents() {
        return true;
    }

    @Override
    public Function<Change, List<FeedItem>> events(List<String> keys, Window window) {
        List<String> ids = employeeIds(keys);
        Instant now = window.through();
        Function<String, LocalDate> today = ownDays.at(now, ids, now);
        Map<String, String> unreadable = new HashMap<>();
        Map<String, Career> careers = history.careers(ids, now, unreadable);
        Optional<String> noPast = history.whyNoPast();
        // If the hires and terminations are unreadable, the record may be wrong too: it may show only an employment
        // that has ended.
        Set<String> doubtful = noPast.isEmpty() ? Set.copyOf(unreadable.keySet()) : Set.of();
        noPast.ifPresent(why ->
                warnings.accept("Only the hires and terminations that were entered in advance have an event. " + why));
        Function<Instant, Map<String, Career>> knownAt =
                then -> noPast.isPresent() ? careers : history.formerCareers(ids, then, unreadable);
        Map<String, Career> atLastRun = knownAt.apply(window.last());
        Map<String, Career> beforeOverlap = knownAt.apply(window.from().minusMillis(1));
        Function<String, LocalDate> formerDay = ownDays.formerlyAt(
                window.last(), onTheVerge(window.last(), List.of(careers, atLastRun, beforeOverlap)), now);
        return change -> {
            String id = FeedScope.employeeIdOf(change.key());
            if (unreadable.containsKey(id)) {
                return List.of(
                        needsEvents || doubtful.contains(id) ? FeedScope.rejection(id, unreadable.get(id)) : change);
            }
            Function<Map<String, Career>, List<LifecycleEvent>> since = former -> LifecycleEvent.between(
                    former.getOrDefault(id, Career.NONE),
                    formerDay.apply(id),
                    careers.getOrDefault(id, Career.NONE),
                    today.apply(id));
            List<FeedItem> items =
                    OverlappingEvents.choose(since.apply(atLastRun), since.apply(beforeOverlap), LifecycleEvent::event)
                            .stream()
                            // Somebody who joins outside the filter has not joined for this feed.
                            .filter(event -> change.kind() != Change.Kind.DELETE || !event.isJoining())
                            .<FeedItem>map(event -> event.of(change))
                            .toList();
            Change plain = noPast.isPresent() ? change : change.withEvent(Change.Event.CHANGE, Optional.empty());
            return items.isEmpty() ? List.of(plain) : items;
        };
    }

    /** Those who had joined or left at a moment in some time zones only. For the others, the zone changes no event. */
    private static List<String> onTheVerge(Instant moment, List<Map<String, Career>> careers) {
        return careers.stream()
                .flatMap(known -> known.entrySet().stream())
                .filter(one -> !one.getValue()
                        .happenedBy(OwnDays.earliest(moment))
                        .equals(one.getValue().happenedBy(OwnDays.latest(moment))))
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
    }

    @Override
    public Map<String, String> toRemember() {
        return filterDates.current();
    }

    @Override
    public Optional<EventAnnouncer> announcer() {
        return announcer;
    }

    @Override
    public Plan plan(Optional<Window> window) {
        List<String> notes =
                new ArrayList<>(List.of("Each employee is read as of the day that it is in their own time zone."));
        window.ifPresent(any -> notes.add(
                "Whoever has something that takes effect, or refers to something that was renamed, is read too."));
        return window.map(known -> history.plan(known.from(), known.through()))
                .orElseGet(rows::plan)
                .and(new Plan(List.of(), notes));
    }

    @Override
    public Results<String> candidates(Instant now, int days) {
        return keys(history.effective(
                OwnDays.earliest(now).plusDays(1), OwnDays.latest(now).plusDays(days + 1L), now));
    }

    @Override
    public Function<String, LocalDate> today(List<String> keys, Instant now) {
        return ownDays.at(now, employeeIds(keys), now).compose(FeedScope::employeeIdOf);
    }

    @Override
    public Map<String, List<EmploymentMilestone>> milestones(
            List<String> keys, Instant now, LocalDate backTo, Map<String, String> unreadable) {
        Map<String, String> reasons = new HashMap<>();
        Map<String, Career> careers = history.careers(employeeIds(keys), now, reasons);
        reasons.forEach((id, reason) -> unreadable.put(FeedScope.keyOf(id), reason));
        return careers.entrySet().stream()
                .collect(Collectors.toMap(
                        one -> FeedScope.keyOf(one.getKey()),
                        one -> one.getValue().milestones()));
    }

    /** A hire that was taken back still shows as of an earlier moment. Somebody who is hidden, or purged, does not. */
    @Override
    public Set<String> mayBeHidden(List<String> keys, Instant then) {
        Set<String> shown = history.whyNoPast().isPresent()
                ? Set.of()
                : history.formerCareers(employeeIds(keys), then, new HashMap<>())
                        .keySet();
        return keys.stream()
                .filter(key -> !shown.contains(FeedScope.employeeIdOf(key)))
                .collect(Collectors.toSet());
    }

    @Override
    public View on(LocalDate day, Instant now) {
        return new DayView(rows, now, day, () -> AbstractResults.of(List.of()), (ids, unreadable) -> id -> day);
    }

    private LocalDate serviceDay(Instant now) {
        return LocalDate.ofInstant(now, history.zone());
    }

    private static Results<String> keys(Results<String> employeeIds) {
        return FlatMappedResults.map(employeeIds, FeedScope::keyOf);
    }

    private static List<String> employeeIds(List<String> keys) {
        return keys.stream().map(FeedScope::employeeIdOf).toList();
    }
}
