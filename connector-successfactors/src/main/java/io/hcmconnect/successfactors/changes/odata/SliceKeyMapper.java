package io.hcmconnect.successfactors.changes.odata;

import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives one day's slices the feed's keys. Where several changes of that day come in a row, the last one holds. Any other
 * two records with one key end in a rejection.
 */
final class SliceKeyMapper extends FlatMappedResults<FeedItem, FeedItem> {
    private final String entity;
    private final FeedKey key;
    private final KeySet seen = new KeySet();
    private @Nullable FeedItem held;
    private String heldKey = "";

    SliceKeyMapper(Results<FeedItem> records, String entity, FeedKey key) {
        super(records);
        this.entity = entity;
        this.key = key;
    }

    static Optional<String> keyOf(FeedItem item) {
        if (item instanceof Change change) {
            return Optional.of(change.key());
        }
        return item instanceof Rejected rejected ? rejected.key() : Optional.empty();
    }

    @Override
    protected void accept(FeedItem item) {
        String serviceKey = keyOf(item).orElse(null);
        if (serviceKey == null) {
            emit(item);
        } else if (held == null || !key.replaces(heldKey, serviceKey)) {
            if (held != null && !key.replaces(serviceKey, heldKey)) {
                emit(under(key.from(heldKey), held));
            }
            held = item;
            heldKey = serviceKey;
        }
    }

    @Override
    protected void finish() {
        if (held != null) {
            emit(under(key.from(heldKey), held));
        }
    }

    private FeedItem under(String shorter, FeedItem item) {
        if (!seen.add(shorter)) {
            return Rejected.of(
                    Rejected.Code.DUPLICATE_KEY,
                    shorter,
                    "Two records of %s with this %s are valid on the same day. To get both, set the option history to true."
                            .formatted(entity, String.join(" and ", key.kept())));
        }
        return item instanceof Change change
                ? Change.of(shorter, change.kind(), change.record().orElseThrow())
                        .withEmployeeId(change.employeeId())
                : ((Rejected) item).withKey(Optional.of(shorter));
    }

    @Override
    protected void release() {
        try (seen) {
            super.release();
        }
    }
}
