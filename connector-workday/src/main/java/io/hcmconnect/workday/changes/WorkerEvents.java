package io.hcmconnect.workday.changes;

import io.hcmconnect.engine.changes.Window;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Change.Event;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Rejected;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Names what happened to some workers in a window, by comparing their status at its two ends. */
final class WorkerEvents implements Function<Change, FeedItem> {
    private record Happening(Event event, Optional<LocalDate> day) {
        static Happening of(Milestone milestone) {
            return new Happening(milestone.event(), Optional.of(milestone.day()));
        }
    }

    private final Map<String, Happening> happenings = new HashMap<>();
    private final Map<String, String> unreadable = new HashMap<>();
    private final boolean essential;

    WorkerEvents(Statuses statuses, List<String> keys, Window window) {
        essential = statuses.essential();
        Map<String, Status> after = statuses.of(keys, AsOf.moment(window.through()), unreadable);
        AsOf last = AsOf.moment(window.last());
        // The last run may or may not have seen what was entered in the overlap.
        for (Instant seen : List.of(window.last(), window.from().minusMillis(1))) {
            List<String> open = after.keySet().stream()
                    .filter(key -> !happenings.containsKey(key))
                    .sorted()
                    .toList();
            Map<String, String> unknown = new HashMap<>();
            Map<String, Status> before = statuses.of(open, new AsOf(seen, last.day()), unknown);
            for (String key : open) {
                Status now = after.getOrDefault(key, Status.NONE);
                between(
                                unknown.containsKey(key)
                                        ? now.presumedOn(last.day())
                                        : before.getOrDefault(key, Status.NONE),
                                now)
                        .ifPresent(happening -> happenings.put(key, happening));
            }
        }
    }

    @Override
    public FeedItem apply(Change change) {
        String flaw = unreadable.get(change.key());
        if (flaw != null) {
            return essential ? Rejected.of(change.key(), flaw) : change;
        }
        Happening happening = happenings.get(change.key());
        boolean joined = happening != null && (happening.event() == Event.HIRE || happening.event() == Event.REHIRE);
        // Somebody who joins outside the filter has not joined for this feed.
        return happening == null || (joined && change.kind() == Change.Kind.DELETE)
                ? change.withEvent(Event.CHANGE, Optional.empty())
                : change.withEvent(happening.event(), happening.day());
    }

    private static Optional<Happening> between(Status before, Status after) {
        if (after.hire().isEmpty()) {
            return before.hire()
                    .map(undone -> after.comingHire().isPresent()
                            ? new Happening(Event.POSTPONED, after.comingHire())
                            : new Happening(Event.RESCINDED, Optional.of(undone.day())));
        }
        if (after.termination().isPresent()) {
            return after.termination()
                    .filter(left -> !before.termination().equals(after.termination()))
                    .map(Happening::of);
        }
        Milestone hire = after.hire().orElseThrow();
        if (before.hire().isEmpty() || isAnotherEmployment(before, hire)) {
            return Optional.of(Happening.of(hire));
        }
        return before.termination().map(undone -> new Happening(Event.RESCINDED, Optional.of(undone.day())));
    }

    private static boolean isAnotherEmployment(Status before, Milestone hire) {
        return hire.event() == Event.REHIRE
                && hire.day().isAfter(before.hire().orElseThrow().day());
    }
}
