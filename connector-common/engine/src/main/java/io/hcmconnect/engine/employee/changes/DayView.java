package io.hcmconnect.engine.employee.changes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.changes.View;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.spill.Codecs;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The employees of a feed, each as of a day of their own.
 *
 * @param usualDay whose rows are right for everybody but the exceptions
 * @param exceptions those whose day may show something else than the usual one
 */
record DayView(EmployeeRows rows, Instant now, LocalDate usualDay, Supplier<Results<String>> exceptions, Days days)
        implements View {
    @FunctionalInterface
    interface Days {
        Function<String, LocalDate> of(List<String> employeeIds, Map<String, String> unreadable);
    }

    @Override
    public Results<FeedItem> all() {
        KeySet exceptional = new KeySet();
        Spool<String> later = new Spool<>(Codecs.TEXT);
        Runnable close = () -> {
            try (exceptional) {
                later.close();
            }
        };
        return ConcatenatedResults.closing(close, () -> {
            try (Results<String> ids = exceptions.get()) {
                ids.forEachRemaining(id -> {
                    if (exceptional.add(id)) {
                        later.add(id);
                    }
                });
            }
            Iterable<String> waiting = () ->
                    Stream.generate(later::poll).takeWhile(Objects::nonNull).iterator();
            return ConcatenatedResults.of(List.of(
                    () -> rows.matching(usualDay, now, exceptional::contains),
                    () -> ConcatenatedResults.inBatches(
                            AbstractResults.of(waiting), EmployeeRows.BATCH, this::ofEmployees)));
        });
    }

    @Override
    public Results<FeedItem> withKeys(List<String> keys) {
        return AbstractResults.of(
                answers(keys.stream().map(FeedScope::employeeIdOf).toList()));
    }

    @Override
    public Results<FeedItem> ofEmployees(List<String> employeeIds) {
        return AbstractResults.of(answers(employeeIds).stream()
                .filter(item -> !(item instanceof Change change && change.kind() == Change.Kind.DELETE))
                .toList());
    }

    /** For each, an upsert, a delete or a rejection. */
    List<FeedItem> answers(List<String> employeeIds) {
        Map<String, String> unreadable = new HashMap<>();
        Map<String, ObjectNode> found = rows.on(days.of(employeeIds, unreadable), employeeIds, now, unreadable);
        return employeeIds.stream()
                .<FeedItem>map(id -> unreadable.containsKey(id)
                        ? FeedScope.rejection(id, unreadable.get(id))
                        : rows.scope().change(id, Optional.ofNullable(found.get(id))))
                .toList();
    }
}
