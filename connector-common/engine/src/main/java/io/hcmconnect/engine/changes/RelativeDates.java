package io.hcmconnect.engine.changes;

import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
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
public record RelativeDates(Filter filter) {
    /** The values to store in the cursor. */
    public Map<String, String> current() {
        return dated().stream().collect(Collectors.toMap(this::name, RelativeDates::text));
    }

    /** The filter with the dates that a cursor holds. It equals this one if none has moved. */
    public Filter asIn(Map<String, String> cursor) {
        return filter.map(leaf -> former(leaf, cursor).map(leaf::withValues).orElse(leaf));
    }

    /** Matches the records that a date has passed over since a cursor was made, in either direction. */
    public Filter passedSince(Map<String, String> cursor) {
        return Filter.anyOf(dated().stream()
                .flatMap(leaf -> former(leaf, cursor).map(old -> passed(leaf, old)).stream())
                .toList());
    }

    private static Filter passed(Filter.Comparison leaf, List<Value> old) {
        if (leaf.operator() == Operator.IN) {
            return leaf.or(leaf.withValues(old));
        }
        return between(leaf, old.get(0), leaf.value()).or(between(leaf, leaf.value(), old.get(0)));
    }

    private static Filter between(Filter.Comparison leaf, Value first, Value last) {
        return Filter.field(leaf.field())
                .ge(first)
                .and(Filter.field(leaf.field()).le(last));
    }

    private Optional<List<Value>> former(Filter.Comparison leaf, Map<String, String> cursor) {
        return Optional.of(leaf)
                .filter(RelativeDates::isDated)
                .map(dated -> cursor.get(name(dated)))
                .filter(text -> !text.equals(text(leaf)))
                .map(text ->
                        Stream.of(text.split(",")).<Value>map(Value.Text::new).toList());
    }

    private String name(Filter.Comparison leaf) {
        return "filter." + dated().indexOf(leaf) + "." + leaf.field();
    }

    private static String text(Filter.Comparison leaf) {
        return leaf.values().stream().map(Value::text).collect(Collectors.joining(","));
    }

    private List<Filter.Comparison> dated() {
        return filter.comparisons().filter(RelativeDates::isDated).distinct().toList();
    }

    public static boolean isDated(Filter.Comparison leaf) {
        return leaf.values().stream()
                .anyMatch(value -> value instanceof Value.Day
                        || value instanceof Value.WallClock
                        || value instanceof Value.Moment);
    }
}
