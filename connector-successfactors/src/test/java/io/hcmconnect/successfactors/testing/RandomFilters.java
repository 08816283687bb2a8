package io.hcmconnect.successfactors.testing;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Random trees of AND and OR over the values that some records really hold. */
public final class RandomFilters {
    private static final int DEPTH = 3;

    private final List<JsonNode> records;
    private final Map<String, List<Operator>> fields;

    /** @param fields the operators to try on each; {@code in} only on text */
    public RandomFilters(List<JsonNode> records, Map<String, List<Operator>> fields) {
        this.records = records;
        this.fields = new TreeMap<>(fields);
    }

    /** Their lists are short: empty, or a few values with repeats. */
    public Arbitrary<Filter> trees() {
        return Arbitraries.randomValue(random -> tree(random, DEPTH));
    }

    /** The same filter with each list so long that it must be split, by values that match nothing. */
    public static Filter padded(Filter filter, int length) {
        return filter.map(comparison -> {
            if (comparison.operator() != Operator.IN) {
                return comparison;
            }
            List<Value> values = new ArrayList<>(comparison.values());
            IntStream.range(0, length).forEach(i -> values.add(new Value.Text(i % 50 == 0 ? "o'x," + i : "x" + i)));
            Collections.shuffle(values, new Random(comparison.toString().hashCode()));
            return comparison.withValues(values);
        });
    }

    private Filter tree(Random random, int depth) {
        if (depth == 0 || random.nextInt(DEPTH + 1) > depth) {
            return leaf(random);
        }
        List<Filter> members = List.of(tree(random, depth - 1), tree(random, depth - 1));
        return random.nextBoolean() ? Filter.allOf(members) : Filter.anyOf(members);
    }

    private Filter leaf(Random random) {
        String field = pick(List.copyOf(fields.keySet()), random);
        Operator operator = pick(fields.get(field), random);
        List<String> known = records.stream()
                .filter(record -> record.hasNonNull(field))
                .map(record -> record.get(field).asText())
                .toList();
        String value = pick(known, random);
        List<String> operands = switch (operator) {
            case IS_NULL, IS_NOT_NULL -> List.of();
            case IN ->
                Stream.generate(() -> pick(known, random))
                        .limit(random.nextInt(4) * 8L)
                        .toList();
            case LIKE ->
                List.of(pick(
                        List.of(value, value.charAt(0) + "%", "%" + value.substring(1), "%" + value + "%"), random));
            default -> List.of(value);
        };
        return new Filter.Comparison(
                field, operator, operands.stream().map(Value::of).toList());
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
