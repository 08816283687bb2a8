package io.hcmconnect.flows.destination;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.Parcel;
import java.util.List;

/**
 * A full purge erases whatever a request lacks, so each group must come whole from one record. Two records of one group
 * are parted as soon as one is unchanged, parked or in the next batch.
 *
 * @param groupFields the target's fields that name a group
 * @param seen the groups of this run, alone and with the key of their record
 */
record PurgeGuard(List<String> groupFields, KeySet seen) {
    void check(Parcel parcel) {
        String key = parcel.change().key();
        if (parcel.change().kind() == Change.Kind.DELTA) {
            throw Bodies.refusal(
                    "A full purge needs the whole record, and this is a delta. The next run reads it whole.");
        }
        parcel.rows().stream()
                .flatMap(row -> Row.key(JsonTrees.read(row), groupFields).stream())
                .forEach(group -> {
                    if (seen.add(key + "\n" + group) && !seen.add(group)) {
                        throw ConnectorException.invalid(
                                "Record %s and an earlier one have the same %s, so the full purge of one would erase the other. Read each group as one record."
                                        .formatted(key, String.join(" and ", groupFields)));
                    }
                });
    }
}
