package io.hcmconnect.engine.plan;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.query.Filter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Splits filters. A long list becomes several requests, whose records are united. Long lists that must all hold are
 * read one by one and their records intersected by key, so that requests add up and do not multiply. Every comparison
 * is still made by the service, under its own collation.
 */
public final class FilterPlanner {
    /** A condition with no more values than this is repeated in every request. */
    private static final int FEW_VALUES = 20;

    private final int maxInValues;
    private final Predicate<Filter> fitsRequest;
    private final Function<String, Optional<String>> collectionOf;

    /**
     * @param fitsRequest the service's limits other than {@code maxInValues}
     * @param collectionOf for a field inside a repeating part of the record, the path of that part
     */
    public FilterPlanner(
            int maxInValues, Predicate<Filter> fitsRequest, Function<String, Optional<String>> collectionOf) {
        this.maxInValues = maxInValues;
        this.fitsRequest = fitsRequest;
        this.collectionOf = collectionOf;
    }

    /** @throws ConnectorException of kind {@code INVALID} if what cannot be split is too long by itself */
    public FilterParts split(Filter filter) {
        return filter.equals(Filter.none()) ? FilterParts.NONE : split(Filter.all(), filter);
    }

    /** The greatest count up to {@code most} that passes a test which all smaller counts pass too; 0 if none does. */
    public static int largest(int max, IntPredicate passes) {
        if (max == 0 || passes.test(max)) {
            return max;
        }
        int good = 0;
        int bad = max;
        while (bad - good > 1) {
            int middle = (good + bad) >>> 1;
            if (passes.test(middle)) {
                good = middle;
            } else {
                bad = middle;
            }
        }
        return good;
    }

    private boolean fits(Filter filter) {
        return filter.comparisons().allMatch(leaf -> leaf.values().size() <= maxInValues) && fitsRequest.test(filter);
    }

    /** Splits {@code context and filter}, leaving the context whole. */
    private FilterParts split(Filter context, Filter filter) {
        Filter whole = context.and(filter);
        if (fits(whole)) {
            return FilterParts.of(whole);
        } else if (filter instanceof Filter.Or or) {
            return pack(context, or.members(), or.members().size(), Filter::anyOf);
        } else if (filter instanceof Filter.And and && !and.members().isEmpty()) {
            return splitConjunction(context, and.members());
        } else if (filter instanceof Filter.Comparison list && list.values().size() > 1) {
            return pack(context, list.values(), maxInValues, list::withValues);
        }
        throw ConnectorException.invalid(
                Code.PAST_LIMIT,
                Place.NONE,
                "The request is too long for the service, however the filter's lists are"
                        + " split. Select fewer fields, or shorten the conditions that are joined by 'and'.");
    }

    /** Puts as many alternatives in each request as it can carry. */
    private <T> FilterParts pack(Filter context, List<T> alternatives, int max, Function<List<T>, Filter> combine) {
        List<FilterParts> parts = new ArrayList<>();
        int taken = 0;
        for (int start = 0; start < alternatives.size(); ) {
            List<T> rest = alternatives.subList(start, alternatives.size());
            IntPredicate fitting = count -> fits(context.and(combine.apply(rest.subList(0, count))));
            int room = Math.min(max, rest.size());
            // IDs tend to be of one length, so the last count is tried before a search.
            boolean asBefore = taken > 0 && taken < room && !fitting.test(taken + 1) && fitting.test(taken);
            taken = asBefore ? taken : Math.max(1, largest(room, fitting));
            parts.add(split(context, combine.apply(rest.subList(0, taken))));
            start += taken;
        }
        return FilterParts.union(parts);
    }

    private FilterParts splitConjunction(Filter outer, List<Filter> members) {
        List<Filter> byWeight = new ArrayList<>(members);
        byWeight.sort(Comparator.comparingInt(FilterPlanner::weight));
        Filter heaviest = byWeight.remove(byWeight.size() - 1);
        Filter context = outer;
        List<Filter> apart = new ArrayList<>();
        for (Filter member : byWeight) {
            // What takes no more than half the room travels with every part; more would make the parts tiny.
            if (isLight(member) || fits(context.and(member).and(member))) {
                context = context.and(member);
            } else {
                apart.add(member);
            }
        }
        for (Filter member : apart) {
            boolean tied = Stream.concat(Stream.of(heaviest), apart.stream().filter(other -> !other.equals(member)))
                    .anyMatch(other -> !Collections.disjoint(collections(member), collections(other)));
            if (tied) {
                return distribute(outer, members, member);
            }
        }
        Filter shared = context;
        return split(shared, heaviest)
                .within(apart.stream().map(member -> split(shared, member)).toList());
    }

    /**
     * Two conditions on one repeating part may have to hold for the same member of it, which an intersection of whole
     * records cannot tell. So one of them is halved until it can travel with the other.
     */
    private FilterParts distribute(Filter context, List<Filter> members, Filter halved) {
        List<Filter> others = new ArrayList<>(members);
        others.remove(halved);
        return FilterParts.union(halves(halved).stream()
                .map(half -> split(context, Filter.allOf(others).and(half)))
                .toList());
    }

    /** Two smaller filters whose union is this one. */
    private static List<Filter> halves(Filter filter) {
        if (filter instanceof Filter.Or or) {
            return halves(or.members()).stream().map(Filter::anyOf).toList();
        } else if (filter instanceof Filter.Comparison list && list.values().size() > 1) {
            return halves(list.values()).stream().<Filter>map(list::withValues).toList();
        }
        throw ConnectorException.invalid(
                Code.PAST_LIMIT,
                Place.FILTER,
                "The condition on '%s' is too long for one request. Shorten its value."
                        .formatted(
                                filter.comparisons().findFirst().orElseThrow().field()));
    }

    private static <T> List<List<T>> halves(List<T> items) {
        return List.of(items.subList(0, items.size() / 2), items.subList(items.size() / 2, items.size()));
    }

    private Set<String> collections(Filter filter) {
        return filter.comparisons()
                .flatMap(leaf -> collectionOf.apply(leaf.field()).stream())
                .collect(Collectors.toSet());
    }

    private boolean isLight(Filter filter) {
        return weight(filter) <= FEW_VALUES
                && filter.comparisons().allMatch(leaf -> leaf.values().size() <= 1);
    }

    private static int weight(Filter filter) {
        return filter.comparisons()
                .mapToInt(leaf -> Math.max(1, leaf.values().size()))
                .sum();
    }
}
