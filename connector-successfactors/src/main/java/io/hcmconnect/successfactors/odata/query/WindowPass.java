package io.hcmconnect.successfactors.odata.query;

import io.hcmconnect.engine.filter.Values;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.FilterField;
import io.hcmconnect.spi.query.Sort;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.successfactors.odata.http.QueryString;
import io.hcmconnect.successfactors.odata.metadata.Entity;
import io.hcmconnect.successfactors.odata.metadata.Property;
import io.hcmconnect.successfactors.paging.Interruption;
import io.hcmconnect.successfactors.paging.KeyRange;
import io.hcmconnect.successfactors.paging.PagedRead;
import io.hcmconnect.successfactors.paging.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pages where there is no snapshot. By key, each page starts after the last key, which edits cannot disturb, once a
 * {@link KeyRange} has shown that this skips nothing. By offset, each page starts with the last row of the one before, which shows whether rows have moved. Either way the rows are
 * counted against the service's own total, since some entities accept an order and do not keep it.
 */
final class WindowPass implements Pass {
    private final Requests requests;
    private final Pages pages;
    private final Filter part;
    private final List<Property> keys;
    private final boolean byKey;
    private final List<Sort> order;
    private OptionalLong total = OptionalLong.empty();
    private @Nullable String lastKey;

    /** The check that the last page is still owed, if it is followed by key. */
    private @Nullable Runnable unconfirmed;

    private long offset;
    private long rows;

    WindowPass(Requests requests, Pages pages, Filter part, List<Sort> orderBy, boolean preferKeys) {
        this.requests = requests;
        this.pages = pages;
        this.part = part;
        Entity entity = requests.entity();
        keys = entity.keys().stream()
                .flatMap(key -> entity.property(key).stream())
                .filter(key -> key.filterable() && key.traits().contains(Field.Trait.SORTABLE))
                .toList();
        byKey = preferKeys
                && orderBy.isEmpty()
                && !keys.isEmpty()
                && keys.size() == entity.keys().size();
        // Keys settle ties in the user's order. Plain offsets get no order: on some entities it is what moves rows.
        Stream<Sort> ties = keys.stream()
                .map(key -> Sort.asc(key.name()))
                .filter(key -> orderBy.stream().noneMatch(sort -> sort.field().equals(key.field())));
        order = byKey || !orderBy.isEmpty()
                ? Stream.concat(orderBy.stream(), ties).toList()
                : List.of();
    }

    @Override
    public boolean stateless() {
        return true;
    }

    QueryString query(int pageSize) {

        QueryString query =
                requests.query(rest()).with("$orderby", Requests.orderBy(order)).with("$top", top(pageSize));
        if (lastKey == null) {
            return query.with("$inlinecount", "allpages");
        }
        return byKey ? query : query.with("$skip", offset - 1);
    }

    private Filter rest() {
        return byKey && lastKey != null ? part.and(compared(lastKey, FilterField::gt, FilterField::gt)) : part;
    }

    private int top(int pageSize) {
        return byKey || lastKey == null ? pageSize : Math.max(pageSize, 2);
    }

    @Override
    public boolean readPage(Spool page, int pageSize) {
        if (unconfirmed != null) {
            unconfirmed.run();
            unconfirmed = null;
        }
        Pages.Fetched fetched = pages.read(requests.address(query(pageSize)), page);
        boolean more = fetched.next().isPresent() || page.size() >= top(pageSize);
        if (more && (fetched.lastKey().isEmpty() || fetched.lastKey().get().equals(lastKey))) {
            throw Interruption.shifted("A page gave no new key to go on from.");
        }
        if (lastKey == null) {
            total = fetched.count();
            offset = page.size();
        } else if (!byKey) {
            offset += page.size() - 1;
            dropThrough(lastKey, page);
        }
        if (more && byKey) {
            KeyRange range = range(rest().and(upTo(fetched.lastKey().orElseThrow())));
            unconfirmed = () -> range.confirm(fetched.keys());
        }
        rows += page.size();
        if (!more) {
            checkCount(page.size());
        }
        lastKey = fetched.lastKey().orElse(lastKey);
        return more;
    }

    private KeyRange range(Filter filter) {
        QueryString keysOnly = requests.query(filter)
                .with("$select", String.join(",", requests.entity().keys()))
                .with("$expand", "")
                .with("$orderby", Requests.orderBy(order));
        return (skip, count) -> {
            try (Spool unused = new Spool()) {
                Pages.Fetched found =
                        pages.read(requests.address(keysOnly.with("$skip", skip).with("$top", count + 1)), unused);
                return new KeyRange.Rows(
                        found.keys(), found.next().isPresent() || found.keys().size() > count);
            }
        };
    }

    private static void dropThrough(String key, Spool page) {
        for (ReadItem item = page.poll(); item != null; item = page.poll()) {
            if (PagedRead.keyOf(item).equals(Optional.of(key))) {
                return;
            }
        }
        throw Interruption.shifted("Rows moved between pages, so some may have been missed.");
    }

    /**
     * Fewer rows than at the start are right if some have been deleted since, which a new count shows. Pages that were
     * confirmed by key count as they are now, since rows may have been added among them too.
     */
    private void checkCount(long onLastPage) {
        if (rows >= total.orElse(0)) {
            return;
        }
        long now = count(part).orElse(total.getAsLong());
        long covered = rows;
        if (rows < now && byKey && lastKey != null) {
            covered = onLastPage + count(part.and(upTo(lastKey))).orElse(rows - onLastPage);
        }
        if (covered < now) {
            throw Interruption.shifted("The pages held %d records, but the service counts %d.".formatted(rows, now));
        }
    }

    private OptionalLong count(Filter filter) {
        QueryString count = requests.query(filter).with("$top", 1).with("$inlinecount", "allpages");
        try (Spool unused = new Spool()) {
            return pages.read(requests.address(count), unused).count();
        }
    }

    private Filter upTo(String key) {
        return compared(key, FilterField::lt, FilterField::le);
    }

    /** The rows on one side of a key: each field decides where those before it are equal. */
    private Filter compared(
            String key, BiFunction<FilterField, Value, Filter> leading, BiFunction<FilterField, Value, Filter> last) {
        List<String> texts = RecordKey.split(key);
        List<Filter> branches = new ArrayList<>();
        Filter equalSoFar = Filter.all();
        for (int i = 0; i < keys.size(); i++) {
            FilterField field = Filter.field(keys.get(i).name());
            Value value = Values.as(
                            new Value.Text(texts.get(i)),
                            (Scalar) keys.get(i).type().shape(),
                            null)
                    .orElseThrow(() -> Interruption.shifted("The key " + key + " has no value to go on from."));
            branches.add(equalSoFar.and((i < keys.size() - 1 ? leading : last).apply(field, value)));
            equalSoFar = equalSoFar.and(field.eq(value));
        }
        return Filter.anyOf(branches);
    }
}
