package io.hcmconnect.successfactors.changes.odata;

import io.hcmconnect.engine.changes.Upserts;
import io.hcmconnect.engine.changes.View;
import io.hcmconnect.engine.paging.Pulled;
import io.hcmconnect.engine.paging.Stage;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The records that match the user's query now, under the feed's keys. */
record EntityView(Upserts upserts, ObjectType type, Query query, FeedKey key) implements View {
    @Override
    public Results<FeedItem> all() {
        return rekeyed(upserts.all(query));
    }

    @Override
    public Results<FeedItem> withKeys(List<String> keys) {
        Results<FeedItem> found = some(narrowest(keys));
        if (!key.isShortened()) {
            return found;
        }
        // A lookup's first answer counts, and the rejection of a key that two records share comes second.
        Set<String> wanted = Set.copyOf(keys);
        Map<Object, FeedItem> last = new LinkedHashMap<>();
        try (found) {
            found.forEachRemaining(item -> {
                Optional<String> known = keyOf(item);
                if (known.map(wanted::contains).orElse(true)) {
                    last.put(known.isPresent() ? known.get() : item, item);
                }
            });
        }
        return Pulled.of(last.values());
    }

    @Override
    public Results<FeedItem> ofEmployees(List<String> employeeIds) {
        return some(Filter.field(type.employeeId().orElseThrow().filterField()).in(employeeIds));
    }

    private Results<FeedItem> some(Filter which) {
        return rekeyed(upserts.some(query.withFilter(query.filter().and(which)).withOrderBy(List.of())));
    }

    /** One list, on the key field that tells the most records apart. An empty value may stand for null. */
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

    /** A key holds a pick-list value as the service sends it, and a filter takes it as the query translates it. */
    private boolean takesRawValues(String name) {
        return type.record()
                .field(name)
                .filter(field -> field.operators().contains(Operator.IN))
                .filter(field -> field.pickList().isEmpty() || query.pickLists().isEmpty())
                .isPresent();
    }

    private Results<FeedItem> rekeyed(Results<FeedItem> records) {
        if (!key.isShortened()) {
            return records;
        }
        KeySet seen = new KeySet();
        return new Stage<FeedItem, FeedItem>(records) {
            @Override
            protected void accept(FeedItem item) {
                emit(keyOf(item)
                        .map(key::from)
                        .map(shorter -> under(shorter, item, seen))
                        .orElse(item));
            }

            @Override
            protected void release() {
                try (seen) {
                    super.release();
                }
            }
        };
    }

    private FeedItem under(String shorter, FeedItem item, KeySet seen) {
        if (!seen.add(shorter)) {
            return Rejected.of(
                    shorter,
                    "Two records of %s with this %s hold on the same day. The option history keeps them apart."
                            .formatted(type.name(), String.join(" and ", key.kept())));
        }
        return item instanceof Change change
                ? Change.of(shorter, change.kind(), change.record().orElseThrow())
                        .withEmployeeId(change.employeeId())
                : Rejected.of(shorter, ((Rejected) item).reason());
    }

    private static Optional<String> keyOf(FeedItem item) {
        if (item instanceof Change change) {
            return Optional.of(change.key());
        }
        return item instanceof Rejected rejected ? rejected.key() : Optional.empty();
    }
}
