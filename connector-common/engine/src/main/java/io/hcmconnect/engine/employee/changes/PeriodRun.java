package io.hcmconnect.engine.employee.changes;

import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.changes.Window;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One run of a pay period. The cursor says that the target has all that was entered by a moment and is effective by a day,
 * and the run gives the difference from that to now and the period's last day.
 *
 * <p>An entry can be stamped before it is visible, so people are compared as of the start of the overlap. That would repeat
 * what the last run found in its final minutes, and so those people have a {@link ToldState}.
 */
final class PeriodRun implements AutoCloseable {
    /** Each person of a batch has a row for each day that is compared. */
    private static final int BATCH = 200;

    private final EmployeeRows rows;
    private final EmployeeHistory history;
    private final FeedRequest.PayPeriod period;
    private final KeyedState state;
    private final Instant now;
    private final Map<String, String> recent = new HashMap<>();
    private final KeySet referring = new KeySet();

    PeriodRun(EmployeeRows rows, EmployeeHistory history, FeedRequest.PayPeriod period, KeyedState state, Instant now) {
        this.rows = rows;
        this.history = history;
        this.period = period;
        this.state = state;
        this.now = now;
    }

    /**
     * Notes who was edited in the next run's overlap. It must come before their rows are read: an entry that lands in
     * between is then repeated, and not lost.
     */
    void noteRecent(Instant overlapStart) {
        Results<String> ids = ConcatenatedResults.of(List.of(
                () -> history.edited(overlapStart, now),
                () -> history.referring(overlapStart, now, period.to().plusDays(1), period.to())));
        ConcatenatedResults.inBatches(ids, BATCH, some -> {
                    Map<String, String> versions = history.versions(some, now);
                    some.forEach(id -> recent.put(
                            id,
                            new ToldState(
                                            justBefore(overlapStart),
                                            now,
                                            period.to(),
                                            ToldState.digest(versions.getOrDefault(id, "")))
                                    .toString()));
                    return AbstractResults.of(List.of());
                })
                .toList();
    }

    /** Resets what is remembered of each person, after a full read. */
    void startAfresh() {
        state.entries().keySet().forEach(state::remove);
        recent.forEach((id, told) -> state.put(FeedScope.keyOf(id), told));
    }

    /** @param toldThrough the last day of the period that the cursor is for */
    Results<FeedItem> changes(Window window, LocalDate toldThrough) {
        ToldState usual = new ToldState(justBefore(window.from()), window.from(), toldThrough, "");
        state.ifUndelivered(usual.toString());
        LocalDate firstNew = toldThrough.plusDays(1);
        Results<String> candidates = ConcatenatedResults.of(List.of(
                () -> FlatMappedResults.map(
                        history.referring(window.from(), now, firstNew, period.to()), this::notedAsReferring),
                () -> FlatMappedResults.map(rows.passedOver(window, period.to()), this::notedAsReferring),
                () -> AbstractResults.of(state.entries().keySet().stream()
                        .map(FeedScope::employeeIdOf)
                        .sorted()
                        .toList()),
                () -> history.edited(window.from(), now),
                // A termination on the last day shows on the day after.
                () -> firstNew.isAfter(period.to())
                        ? AbstractResults.of(List.of())
                        : history.effective(firstNew, period.to().plusDays(1), now)));
        return ConcatenatedResults.inBatches(candidates, BATCH, ids -> AbstractResults.of(changesOf(ids, usual)));
    }

    private String notedAsReferring(String id) {
        referring.add(id);
        return id;
    }

    private List<FeedItem> changesOf(List<String> ids, ToldState usual) {
        Map<String, ToldState> states = new HashMap<>();
        ids.forEach(id -> states.put(
                id, state.get(FeedScope.keyOf(id)).map(ToldState::parse).orElse(usual)));
        Function<String, ToldState> stateOf = id -> states.getOrDefault(id, usual);
        Map<String, String> versions = new HashMap<>();
        ids.stream()
                .filter(id -> !stateOf.apply(id).version().isEmpty())
                .collect(Collectors.groupingBy(id -> stateOf.apply(id).last()))
                .forEach((last, some) -> versions.putAll(history.versions(some, last)));
        Map<String, PeriodBatch> batches = new HashMap<>();
        ids.stream()
                .collect(Collectors.groupingBy(id -> stateOf.apply(id).told(versions.getOrDefault(id, ""))))
                .forEach((told, some) -> {
                    PeriodBatch batch = new PeriodBatch(rows, history, some, told, now, period);
                    some.forEach(id -> batches.put(id, batch));
                });
        return ids.stream()
                .flatMap(id -> changesOf(id, Objects.requireNonNull(batches.get(id)), stateOf.apply(id)).stream())
                .toList();
    }

    private List<FeedItem> changesOf(String id, PeriodBatch batch, ToldState told) {
        List<FeedItem> steps = batch.stepsOf(id);
        String key = FeedScope.keyOf(id);
        if (steps.stream().anyMatch(Rejected.class::isInstance)) {
            state.put(key, told.toString());
        } else if (recent.containsKey(id)) {
            state.put(key, recent.get(id));
        } else {
            state.remove(key);
        }
        // A service may not remember the former name of what somebody refers to. The ledger then finds what differs.
        return steps.isEmpty() && referring.contains(id) ? List.of(batch.closingOf(id)) : steps;
    }

    /** A read as of a moment includes what was entered at it. */
    private static Instant justBefore(Instant moment) {
        return moment.minusMillis(1);
    }

    @Override
    public void close() {
        referring.close();
    }
}
