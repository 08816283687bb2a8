package io.hcmconnect.engine.changes;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.engine.changes.AnnouncedEvents.Announcement;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Change.Event;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Announces hires and terminations. Each run compares the whole look-ahead with what has been announced, so it does not
 * matter when or how late something was entered.
 */
@SupportedFor(CONNECTORS)
public final class EventAnnouncer {
    public static final Setting LOOK_AHEAD = Setting.optional(
                    "lookAheadDays",
                    Setting.Kind.INTEGER,
                    "Announces each hire and termination once, when it is this many days away or fewer.")
            .between(0, 366);

    /** The records of this many workers are held at once. */
    private static final int BATCH = 200;

    private static final String HIDDEN =
            "The service no longer shows this person, whose announcement stands. Either the record was purged, or the account has lost a permission.";

    private final Outlook outlook;
    private final int days;
    private final Set<Event> events;

    /** @param events those that are wanted, or empty for all */
    public EventAnnouncer(Outlook outlook, int days, Set<Event> events) {
        this.outlook = outlook;
        this.days = days;
        this.events = events;
    }

    public Results<FeedItem> run(Checkpoint reached, KeyedState state) {
        Instant now = reached.through();
        Results<String> workers = ConcatenatedResults.of(List.of(
                () -> AbstractResults.of(new TreeSet<>(state.entries().keySet())),
                () -> outlook.candidates(now, days)));
        return ConcatenatedResults.inBatches(workers, BATCH, keys -> new Batch(keys, now, state).announce(reached));
    }

    @Override
    public String toString() {
        return "The next %d days are searched too, for hires and terminations to announce.".formatted(days);
    }

    /** A feed that asks for an event also gets its postponement or rescission. */
    private boolean isWanted(Announcement announcement) {
        return events.isEmpty()
                || events.contains(announcement.event())
                || events.contains(announcement.about().event());
    }

    private final class Batch {
        private final Instant now;
        private final Function<String, LocalDate> today;
        private final KeyedState state;
        private final Map<String, AnnouncedEvents> announced = new LinkedHashMap<>();
        private final Map<String, List<EmploymentMilestone>> planned;
        private final Map<String, String> unreadable = new HashMap<>();
        private final Map<String, String> employeeIds = new HashMap<>();
        private final Map<LocalDate, Map<String, Change>> records = new HashMap<>();

        Batch(List<String> keys, Instant now, KeyedState state) {
            this.now = now;
            today = outlook.today(keys, now);
            this.state = state;
            keys.forEach(key -> announced.put(
                    key, state.get(key).map(AnnouncedEvents::parse).orElse(AnnouncedEvents.NOTHING)));
            LocalDate earliest = Stream.concat(
                            keys.stream().map(today),
                            announced.values().stream()
                                    .flatMap(previous ->
                                            previous.milestones().stream().map(EmploymentMilestone::day)))
                    .min(Comparator.naturalOrder())
                    .orElseThrow();
            planned = outlook.milestones(keys, now, earliest, unreadable);
            keys.stream()
                    .flatMap(key -> coming(key).map(milestone -> Map.entry(milestone.day(), key)))
                    .collect(Collectors.groupingBy(
                            Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())))
                    .forEach(this::read);
        }

        /**
         * Yields a checkpoint before the announcements, so that the host first stores their state as in doubt.
         * Otherwise a hire that was announced just before a crash, and rescinded just after it, would never be
         * withdrawn.
         */
        Results<FeedItem> announce(Checkpoint reached) {
            List<FeedItem> items = new ArrayList<>();
            Map<String, List<EmploymentMilestone>> outcome = new HashMap<>();
            List<String> missing = announced.keySet().stream()
                    .filter(key -> !planned.containsKey(key) && state.get(key).isPresent())
                    .toList();
            Set<String> hidden = missing.isEmpty()
                    ? Set.of()
                    : outlook.mayBeHidden(missing, reached.from().orElse(now));
            announced.forEach((key, previous) -> {
                String flaw = unreadable.get(key);
                if (flaw != null) {
                    // The state stays as it is, so the next run tries again.
                    items.add(Rejected.of(Rejected.Code.INCOMPLETE, key, flaw));
                    return;
                } else if (hidden.contains(key)) {
                    // The announcement is remembered until its day, in case the service shows the person again.
                    items.add(new Notice(Optional.of(key), HIDDEN));
                    if (previous.milestones().stream()
                            .noneMatch(old -> old.showsOn().isAfter(today.apply(key)))) {
                        outcome.put(key, List.of());
                    }
                    return;
                }
                List<EmploymentMilestone> due = coming(key)
                        .filter(milestone -> record(key, milestone.day()).isPresent())
                        .toList();
                List<Announcement> announcements =
                        previous.announcementsFor(planned.getOrDefault(key, List.of()), due, today.apply(key)).stream()
                                .filter(EventAnnouncer.this::isWanted)
                                .toList();
                announcements.forEach(announcement -> items.add(change(key, announcement)));
                if (!announcements.isEmpty()) {
                    state.put(key, previous.markedInDoubt(due).toString());
                }
                outcome.put(key, due);
            });
            return ConcatenatedResults.of(List.of(
                    () -> AbstractResults.of(items.isEmpty() ? List.of() : List.of(reached)),
                    () -> AbstractResults.of(items),
                    () -> {
                        outcome.forEach(this::remember);
                        return AbstractResults.of(List.of());
                    }));
        }

        private Stream<EmploymentMilestone> coming(String key) {
            return planned.getOrDefault(key, List.of()).stream()
                    .filter(milestone -> milestone.showsOn().isAfter(today.apply(key))
                            && !milestone.day().isAfter(today.apply(key).plusDays(days)));
        }

        private Change change(String key, Announcement announcement) {
            // A correction may concern a day outside the look-ahead.
            LocalDate day = announcement.event() == Event.RESCINDED
                            || announcement.day().isBefore(today.apply(key))
                    ? today.apply(key)
                    : announcement.day();
            if (record(key, day).isEmpty()) {
                read(day, List.of(key));
            }
            Optional<Change> upsert = record(key, day);
            return new Change(
                            key,
                            Change.Kind.ANNOUNCEMENT,
                            upsert.flatMap(Change::record),
                            Optional.of(announcement.event()),
                            Optional.of(announcement.day()),
                            Optional.ofNullable(employeeIds.get(key)))
                    .undoing(Optional.of(announcement.about())
                            .filter(about -> about.event() != announcement.event())
                            .map(EmploymentMilestone::undone));
        }

        private Optional<Change> record(String key, LocalDate day) {
            return Optional.ofNullable(records.getOrDefault(day, Map.of()).get(key));
        }

        private void read(LocalDate day, List<String> keys) {
            Map<String, Change> found = records.computeIfAbsent(day, absent -> new HashMap<>());
            try (View view = outlook.on(day, now);
                    Results<FeedItem> items = LookupAnswers.forKeys(keys, view.withKeys(keys))) {
                items.forEachRemaining(item -> {
                    if (item instanceof Change change) {
                        change.employeeId().ifPresent(id -> employeeIds.put(change.key(), id));
                        if (change.kind() == Change.Kind.UPSERT) {
                            found.put(change.key(), change);
                        }
                    } else if (item instanceof Rejected rejected) {
                        unreadable.put(rejected.key().orElseThrow(), rejected.reason());
                    }
                });
            }
        }

        private void remember(String key, List<EmploymentMilestone> due) {
            if (due.isEmpty()) {
                state.remove(key);
            } else {
                state.put(key, new AnnouncedEvents(Set.copyOf(due), false).toString());
            }
        }
    }
}
