package io.hcmconnect.successfactors.odata.query;

import io.hcmconnect.spi.query.Filter;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** What a connection has learnt about paging, so that it does not pay for the lesson on every read. Thread-safe. */
public final class PagingMemory {
    private record Kind(String entity, Set<String> filterFields) {
        Kind(String entity, Filter filter) {
            this(entity, filter.comparisons().map(Filter.Comparison::field).collect(Collectors.toSet()));
        }
    }

    private final Set<String> withoutSnapshots = ConcurrentHashMap.newKeySet();
    private final Map<Kind, Boolean> severalPages = new ConcurrentHashMap<>();

    boolean offersSnapshots(String entity) {
        return !withoutSnapshots.contains(entity);
    }

    void noteNoSnapshots(String entity) {
        withoutSnapshots.add(entity);
    }

    /** Whether the last read of this kind had several pages. Before the first, only an unfiltered one is taken to. */
    boolean expectsSeveralPages(String entity, Filter filter) {
        return severalPages.getOrDefault(new Kind(entity, filter), filter.equals(Filter.all()));
    }

    void noteFirstPage(String entity, Filter filter, boolean moreFollow) {
        severalPages.put(new Kind(entity, filter), moreFollow);
    }
}
