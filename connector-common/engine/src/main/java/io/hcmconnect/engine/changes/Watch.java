package io.hcmconnect.engine.changes;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One query of a service that can tell which records changed: the part of a {@link WatchFeed} that a connector writes. */
@SupportedFor(CONNECTORS)
public interface Watch {
    /** Names the kind of feed in its cursors. */
    String name();

    /** The server's clock. */
    Instant now();

    /** How far each window reaches back into the one before. */
    Duration overlap();

    /** The most keys in one lookup. */
    default int batchSize() {
        return 500;
    }

    /**
     * The key of every record that may differ from what it was at the window's start, in any order and with repeats.
     * The query's filter must not apply: it would hide the records that no longer match.
     */
    Results<String> changed(Window window);

    /** The records as of a moment that {@link #now} gave, or as of any later one. Sends no data request. */
    View at(Instant now);

    /** Whether {@link #events} names any. */
    default boolean tellsEvents() {
        return false;
    }

    /**
     * What happened to these records, for a service that can tell. It gives a change once for each of its events, oldest
     * first and at least once, or else rejects it.
     */
    default Function<Change, List<FeedItem>> events(List<String> keys, Window window) {
        return List::of;
    }

    /** What the next run's window is to know of this run. */
    default Map<String, String> toRemember() {
        return Map.of();
    }

    /** What {@link #changed} cannot see. The user is told in a plan and in the first run. */
    default List<String> blindSpots() {
        return List.of();
    }

    /** For a feed that looks ahead at hires and terminations. It answers the two methods below. */
    default Optional<EventAnnouncer> announcer() {
        return Optional.empty();
    }

    /** Whether {@link #announcements} uses its state. */
    default boolean announces() {
        return announcer().isPresent();
    }

    /**
     * What is coming, after all of a run's changes. The feed's events filter does not apply to it.
     *
     * @param reached follows these results; they may hold it too, to have their state stored early
     */
    default Results<FeedItem> announcements(Checkpoint reached, KeyedState state) {
        return announcer().map(ahead -> ahead.run(reached, state)).orElseGet(() -> AbstractResults.of(List.of()));
    }

    /** The first requests of a run. Sends no data request. */
    Plan plan(Optional<Window> window);
}
