package io.hcmconnect.spi.query;

import io.hcmconnect.spi.picklist.PickListForm;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * What to read.
 *
 * @param select paths or short names, each with an optional {@code as NAME}; empty for the object's default fields
 * @param limit the most records to yield
 * @param options values for the object's declared options
 * @param pickLists the form that pick-list values take, in the result and in the filter; absent leaves them as sent
 */
public record Query(
        String object,
        List<String> select,
        Filter filter,
        List<Sort> orderBy,
        OptionalLong limit,
        OptionalInt pageSize,
        Map<String, String> options,
        Optional<PickListForm> pickLists,
        List<Join> joins) {
    public Query {
        select = List.copyOf(select);
        orderBy = List.copyOf(orderBy);
        options = Collections.unmodifiableMap(new TreeMap<>(options));
        joins = List.copyOf(joins);
    }

    /** Every record of an object. */
    public static Query of(String object) {
        return new Query(
                object,
                List.of(),
                Filter.all(),
                List.of(),
                OptionalLong.empty(),
                OptionalInt.empty(),
                Map.of(),
                Optional.empty(),
                List.of());
    }

    public Query withSelect(List<String> paths) {
        return new Query(object, paths, filter, orderBy, limit, pageSize, options, pickLists, joins);
    }

    public Query withFilter(Filter tree) {
        return new Query(object, select, tree, orderBy, limit, pageSize, options, pickLists, joins);
    }

    public Query withOrderBy(List<Sort> sorts) {
        return new Query(object, select, filter, sorts, limit, pageSize, options, pickLists, joins);
    }

    public Query withLimit(long records) {
        return new Query(
                object, select, filter, orderBy, OptionalLong.of(records), pageSize, options, pickLists, joins);
    }

    public Query withPageSize(int records) {
        return new Query(object, select, filter, orderBy, limit, OptionalInt.of(records), options, pickLists, joins);
    }

    /** Adds an option, or replaces its value. */
    public Query withOption(String name, String value) {
        Map<String, String> more = new HashMap<>(options);
        more.put(name, value);
        return withOptions(more);
    }

    public Query withOptions(Map<String, String> values) {
        return new Query(object, select, filter, orderBy, limit, pageSize, values, pickLists, joins);
    }

    public Query withPickLists(PickListForm form) {
        return new Query(object, select, filter, orderBy, limit, pageSize, options, Optional.of(form), joins);
    }

    public Query withJoins(List<Join> children) {
        return new Query(object, select, filter, orderBy, limit, pageSize, options, pickLists, children);
    }
}
