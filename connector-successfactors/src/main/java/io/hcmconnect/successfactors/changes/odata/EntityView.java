package io.hcmconnect.successfactors.changes.odata;

import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.changes.LookupAnswers;
import io.hcmconnect.engine.changes.UpsertReader;
import io.hcmconnect.engine.changes.View;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.successfactors.changes.LookupDeletes;
import io.hcmconnect.successfactors.ids.UnknownIds;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The records that match the user's query now, under the feed's keys. */
record EntityView(QueryOperation reads, UnknownIds unknownIds, ObjectType type, Query query, FeedKey key)
        implements View {
    @Override
    public Results<FeedItem> all() {
        return ConcatenatedResults.of(
                List.of(() -> rekeyed(new UpsertReader(reads, type).all(query)), () -> unknownIds.notices(query)));
    }

    /** It gives the deletes too, so that they have their employee IDs. */
    @Override
    public Results<FeedItem> withKeys(List<String> keys) {
        return new LookupDeletes(LookupAnswers.forKeys(keys, found(keys)), this::employeeIds);
    }

    private Results<FeedItem> found(List<String> keys) {
        Results<FeedItem> found = some(query, narrowest(keys));
        if (!key.isShortened()) {
            return found;
        }
        Set<String> wanted = Set.copyOf(keys);
        List<FeedItem> together;
        try (Stream<FeedItem> items = found.stream()) {
            together = items.filter(item -> shortKey(item).map(wanted::contains).orElse(true))
                    .sorted(Comparator.comparing(item -> shortKey(item).orElse("")))
                    .toList();
        }
        // If two records share a key, the first is followed by a rejection. A lookup takes only the first answer for a
        // key, so keep the last item, which is the rejection.
        Map<Object, FeedItem> last = new LinkedHashMap<>();
        for (FeedItem item : rekeyed(AbstractResults.of(together)).toList()) {
            last.put(SliceKeyMapper.keyOf(item).<Object>map(known -> known).orElse(item), item);
        }
        return AbstractResults.of(last.values());
    }

    private Optional<String> shortKey(FeedItem item) {
        return SliceKeyMapper.keyOf(item).map(key::from);
    }

    /**
     * The employee IDs of deleted keys. They come from the key if it holds the ID. Otherwise they are read without the
     * filter, which finds the records that still exist.
     */
    private Map<String, String> employeeIds(List<String> keys) {
        Map<String, String> ids = new HashMap<>();
        String field = type.employeeId().map(ObjectType.EmployeeId::path).orElse(null);
        if (field != null && key.kept().contains(field)) {
            keys.forEach(known -> key.value(known, field).ifPresent(id -> ids.put(known, id)));
        } else if (field != null && !query.filter().equals(Filter.all())) {
            Query unfiltered =
                    query.withSelect(List.of(field)).withFilter(Filter.all()).withJoins(List.of());
            try (Results<FeedItem> items = rekeyed(some(unfiltered, narrowest(keys)))) {
                items.forEachRemaining(item -> {
                    if (item instanceof Change change && keys.contains(change.key())) {
                        change.employeeId().ifPresent(id -> ids.put(change.key(), id));
                    }
                });
            }
        }
        return ids;
    }

    @Override
    public Results<FeedItem> ofEmployees(List<String> employeeIds) {
        Filter theirs =
                Filter.field(type.employeeId().orElseThrow().filterField()).in(employeeIds);
        return unknownIds.rejecting(type, employeeIds, rekeyed(some(query, theirs)));
    }

    private Results<FeedItem> some(Query wide, Filter which) {
        return new UpsertReader(reads, type)
                .some(wide.withFilter(wide.filter().and(which)).withOrderBy(List.of()));
    }

    /**
     * A filter that finds at least these keys: one {@code in} list, on the key field with the most distinct values. A
     * field with an empty value is not used, since that may stand for null.
     */
    private Filter narrowest(List<String> keys) {
        return key.kept().stream()
                .filter(this::takesRawValues)
                .filter(field -> !key.values(keys, field).contains(""))
                .max(Comparator.comparing(
                                (String field) -> key.values(keys, field).size())
                        .thenComparing(this::isEmployeeId))
                .map(field -> Filter.field(field).in(key.values(keys, field)))
                .orElse(Filter.all());
    }

    private boolean isEmployeeId(String field) {
        return type.employeeId().filter(id -> id.filterField().equals(field)).isPresent();
    }

    /** A key holds a pick-list value as the service sends it, which a filter refuses once its option is removed. */
    private boolean takesRawValues(String name) {
        return type.record()
                .field(name)
                .filter(field -> field.operators().contains(Operator.IN))
                .filter(field -> field.pickList().isEmpty())
                .isPresent();
    }

    private Results<FeedItem> rekeyed(Results<FeedItem> records) {
        return key.isShortened() ? new SliceKeyMapper(records, type.name(), key) : records;
    }
}
