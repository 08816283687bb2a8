package io.hcmconnect.tenants.successfactors.odata.query;

import io.hcmconnect.tenants.successfactors.odata.store.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A page of entries, ready to be written in either format. */
record Feed(
        List<Entry> entries,
        @Nullable Integer count,
        @Nullable String next) {
    /** A row, with the expanded navigations by name. The feed of a to-one has one entry or none. */
    record Entry(Row row, String uri, Shape shape, Map<String, Feed> expanded) {}
}
