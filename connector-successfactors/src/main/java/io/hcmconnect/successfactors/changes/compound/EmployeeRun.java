package io.hcmconnect.successfactors.changes.compound;

import static io.hcmconnect.successfactors.changes.compound.EmployeeQueries.among;

import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.changes.Watermark;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Results;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * One run of the feed. A delta is the net difference from the watermark and has no upper bound, so it fits only a target
 * that has the employee exactly as stored at the watermark. Whoever is edited while a run reads may be ahead of that.
 * The run ends by asking who was, and the next one sends them whole.
 */
final class EmployeeRun {
    /**
     * Subtracted from the time in an HTTP header, which may be a proxy's. A watermark that is too early costs only a
     * few whole records.
     */
    private static final Duration HEADER_TIME_MARGIN = Duration.ofMinutes(5);

    /** The batch size for comparing employees. Each takes two whole records in memory. */
    private static final int COMPARED_AT_ONCE = 100;

    private final EmployeeReader reader;
    private final EmployeeQueries queries;
    private final Instant now;
    private final Instant safelyBefore;

    /** Asks for the server's time, since a delta that is empty would not tell it. */
    EmployeeRun(EmployeeReader reader, EmployeeQueries queries, Supplier<Instant> headerTime) {
        this.reader = reader;
        this.queries = queries;
        Optional<Instant> stamped = reader.askTime();
        now = stamped.orElseGet(headerTime);
        safelyBefore = stamped.orElseGet(() -> now.minus(HEADER_TIME_MARGIN));
    }

    Results<FeedItem> from(Start start) {
        Optional<DeltaCursor> last = DeltaCursor.of(start, queries.period(), now);
        Optional<DeltaRange> range = last.map(DeltaCursor::range);
        Optional<Notice> warning = range.flatMap(known -> known.checkReach(now));
        // What starts in a period is due in it, whenever it was entered.
        boolean nothingDue = start instanceof Start.Now && queries.period().isEmpty();
        return ConcatenatedResults.of(List.of(
                () -> AbstractResults.of(warning.stream().toList()),
                () -> nothingDue
                        ? AbstractResults.of(List.of())
                        : last.map(this::changes).orElseGet(() -> reader.whole(queries.whole())),
                () -> AbstractResults.of(List.of(reached().checkpoint(last.map(DeltaCursor::heldAt))))));
    }

    private Results<FeedItem> changes(DeltaCursor last) {
        Set<String> whole = new TreeSet<>(last.outOfStep());
        whole.addAll(passedByFilterDates(last));
        whole.addAll(editedAtTheEdge(last));
        Optional<Instant> since = Optional.of(last.range().since());
        return ConcatenatedResults.of(List.of(
                () -> queries.chooses()
                        ? ConcatenatedResults.inBatches(
                                reader.keys(queries.candidates(last.range())),
                                EmployeeQueries.BATCH,
                                keys -> acrossTheFilter(without(keys, whole), last.range()))
                        : reader.deltas(queries.delta(last.range()), whole),
                () -> ConcatenatedResults.inBatches(
                        AbstractResults.of(whole), EmployeeQueries.BATCH, keys -> reader.wholeOrGone(keys, since))));
    }

    /** Only those who matched at the watermark and match now have a delta that the target can use. */
    private Results<FeedItem> acrossTheFilter(List<String> keys, DeltaRange range) {
        List<String> matched = fromHistory(
                () -> reader.keys(among(queries.membersAt(range.since()), keys)).toList());
        List<String> stayed = reader.keys(among(queries.members(), matched)).toList();
        return ConcatenatedResults.of(List.of(
                () -> reader.deltas(among(queries.delta(range), stayed), Set.of()),
                () -> reader.wholeOrGone(without(keys, Set.copyOf(stayed)), Optional.of(range.since()))));
    }

    /**
     * The employees who were edited in the seconds around a starting moment. The target may have that edit, or lack it.
     */
    private List<String> editedAtTheEdge(DeltaCursor last) {
        Instant since = last.range().since();
        if (since.equals(last.heldAt())) {
            return List.of();
        }
        Instant after = last.heldAt().plusNanos(999_999_999).truncatedTo(ChronoUnit.SECONDS);
        return ConcatenatedResults.inBatches(reader.keys(queries.editedSince(since)), COMPARED_AT_ONCE, keys -> {
                    List<String> unchanged =
                            fromHistory(() -> List.copyOf(reader.unchangedBetween(since, after, keys)));
                    return AbstractResults.of(without(keys, Set.copyOf(unchanged)));
                })
                .toList();
    }

    /**
     * Runs a snapshot query for the keys that may be sent as deltas. If the tenant refuses snapshots there are none, so
     * all are sent whole.
     */
    private static List<String> fromHistory(Supplier<List<String>> read) {
        try {
            return read.get();
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.REFUSED) {
                throw e;
            }
            return List.of();
        }
    }

    /** Those who match with the last run's dates or with this run's, but not with both. */
    private Set<String> passedByFilterDates(DeltaCursor last) {
        Query members = queries.members();
        Filter former = queries.filterDates().asIn(last.filterDates());
        Set<String> passed = new HashSet<>();
        if (!former.equals(members.filter())) {
            try (Results<String> keys = reader.keys(List.of(members, members.withFilter(former)))) {
                keys.forEachRemaining(key -> {
                    if (!passed.remove(key)) {
                        passed.add(key);
                    }
                });
            }
        }
        return passed;
    }

    private Watermark reached() {
        Instant moment = DeltaRange.secondBefore(
                reader.earliest().filter(safelyBefore::isAfter).orElse(safelyBefore));
        Set<String> outOfStep = new HashSet<>(reader.outOfStep());
        outOfStep.addAll(reader.keys(queries.editedSince(moment)).toList());
        return DeltaCursor.watermark(
                moment, queries.period(), outOfStep, queries.filterDates().current());
    }

    private static List<String> without(List<String> keys, Set<String> others) {
        return keys.stream().filter(key -> !others.contains(key)).toList();
    }
}
