package io.hcmconnect.successfactors.changes;

import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The dates in a filter. One that is written as {@code today} differs from run to run, and so moves records in and out
 * that nobody has modified.
 */
public record MovingDates(Filter filter) {
    /** For the cursor. */
    public Map<String, String> current() {
        return dated().stream()
                .collect(Collectors.toMap(this::name, leaf -> leaf.value().text()));
    }

    /** The filter with the dates that a cursor holds. It equals this one if none has moved. */
    public Filter asIn(Map<String, String> cursor) {
        return filter.map(leaf -> former(leaf, cursor)
                .map(value -> leaf.withValues(List.of(value)))
                .orElse(leaf));
    }

    /** Matches the records that a date has passed over since a cursor was made, in either direction. */
    public Filter passedSince(Map<String, String> cursor) {
        return Filter.anyOf(dated().stream()
                .flatMap(leaf -> former(leaf, cursor).stream()
                        .flatMap(old -> Stream.of(between(leaf, old, leaf.value()), between(leaf, leaf.value(), old))))
                .toList());
    }

    private static Filter between(Filter.Comparison leaf, Value first, Value last) {
        return Filter.field(leaf.field())
                .ge(first)
                .and(Filter.field(leaf.field()).le(last));
    }

    private Optional<Value> former(Filter.Comparison leaf, Map<String, String> cursor) {
        return Optional.of(leaf)
                .filter(MovingDates::isDated)
                .map(dated -> cursor.get(name(dated)))
                .filter(text -> !text.equals(leaf.value().text()))
                .map(Value.Text::new);
    }

    private String name(Filter.Comparison leaf) {
        return "filter." + dated().indexOf(leaf) + "." + leaf.field();
    }

    private List<Filter.Comparison> dated() {
        return filter.comparisons().filter(MovingDates::isDated).distinct().toList();
    }

    private static boolean isDated(Filter.Comparison leaf) {
        return leaf.values().size() == 1
                && (leaf.value() instanceof Value.Day
                        || leaf.value() instanceof Value.WallClock
                        || leaf.value() instanceof Value.Moment);
    }
}
