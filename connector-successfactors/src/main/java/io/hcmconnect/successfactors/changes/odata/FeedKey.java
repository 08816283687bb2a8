package io.hcmconnect.successfactors.changes.odata;

import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.successfactors.odata.metadata.Entity;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How a feed keys an entity's records. Read as of a day, a promotion replaces the job that was current, so the slice's
 * date and sequence are no part of the key.
 *
 * @param all the service's key fields
 * @param kept the feed's
 */
record FeedKey(List<String> all, List<String> kept) {
    static FeedKey of(Entity entity, boolean oneDay) {
        List<String> kept = entity.recordKeys();
        return new FeedKey(entity.keys(), oneDay && !kept.isEmpty() ? kept : entity.keys());
    }

    boolean isShortened() {
        return kept.size() < all.size();
    }

    String from(String serviceKey) {
        List<String> values = RecordKey.split(serviceKey);
        return RecordKey.join(
                kept.stream().map(field -> values.get(all.indexOf(field))).toList());
    }

    /** The distinct values that some keys have for one field. What is no key of this entity gives none. */
    Set<String> values(List<String> keys, String field) {
        return keys.stream()
                .map(RecordKey::split)
                .filter(values -> values.size() == kept.size())
                .map(values -> values.get(kept.indexOf(field)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
