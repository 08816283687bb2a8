package io.hcmconnect.workday.wws;

import io.hcmconnect.engine.changes.KeyScan;
import io.hcmconnect.engine.paging.ForwardingSink;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Takes the answer to a request that has both IDs and criteria. Unless the tenant is known to apply both, it reads the
 * keys that match the criteria, and passes on only those records.
 */
final class MatchingRecords extends ForwardingSink implements AutoCloseable {
    private final Filter criteria;
    private final Predicate<Document> appliesBoth;
    private final AuxiliaryRead reads;
    private final KeySet matching = new KeySet();
    private boolean loaded;

    /** @param appliesBoth whether the tenant applies both IDs and criteria, given a record with which to find out */
    MatchingRecords(Filter criteria, Predicate<Document> appliesBoth, AuxiliaryRead reads, Sink sink) {
        super(sink);
        this.criteria = criteria;
        this.appliesBoth = appliesBoth;
        this.reads = reads;
    }

    @Override
    public void add(ReadItem item) {
        if (!(item instanceof Document record) || appliesBoth.test(record) || matches(record)) {
            super.add(item);
        }
    }

    private boolean matches(Document record) {
        if (!loaded) {
            try (Results<String> keys = KeyScan.of(reads.read(criteria, Set.of(), OptionalLong.empty()))) {
                keys.forEachRemaining(matching::add);
            }
            loaded = true;
        }
        return matching.contains(record.key().orElseThrow());
    }

    @Override
    public void close() {
        matching.close();
    }
}
