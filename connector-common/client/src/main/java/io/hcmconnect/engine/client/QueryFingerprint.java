package io.hcmconnect.engine.client;

import io.hcmconnect.delivery.ContentHash;
import io.hcmconnect.delivery.FeedDefinition;
import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.engine.changes.RelativeDates;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a {@link FeedCursor} remembers of its query, so that it can refuse to serve a different one. */
final class QueryFingerprint {
    private QueryFingerprint() {}

    /** A hash for each part of the query. Dates are left out: {@code today} has already been replaced, and moves between runs. */
    static Map<String, String> of(TenantIdentity tenant, FeedRequest request) {
        Query query = request.query();
        Filter undated = query.filter()
                .map(leaf -> RelativeDates.isDated(leaf) ? leaf.withValues(List.of(new Value.Text(""))) : leaf);
        Query undatedOptions = query.withOptions(query.options().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        option -> option.getValue().replaceFirst("^\\d{4}-\\d\\d-\\d\\d.*", "a date"))));
        FeedDefinition definition = new FeedDefinition(
                tenant,
                undatedOptions,
                outline(undated),
                Map.of(),
                request.events(),
                request.period().isPresent() ? "given" : "");
        return definition.hashes();
    }

    /** A hash that is the same for the same conditions, in whatever order a list has its values. */
    private static String outline(Filter filter) {
        if (filter instanceof Filter.Comparison leaf) {
            return ContentHash.ofTexts(Stream.concat(
                            Stream.of(leaf.field(), leaf.operator().name()),
                            leaf.values().stream().map(Value::text).sorted())
                    .toList());
        }
        List<Filter> members = filter instanceof Filter.And and ? and.members() : ((Filter.Or) filter).members();
        return ContentHash.ofTexts(Stream.concat(
                        Stream.of(filter instanceof Filter.And ? "and" : "or"),
                        members.stream().map(QueryFingerprint::outline))
                .toList());
    }
}
