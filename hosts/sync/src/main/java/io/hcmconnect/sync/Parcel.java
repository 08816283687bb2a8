package io.hcmconnect.sync;

import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Change;
import java.util.List;

/**
 * What the target gets for one change.
 *
 * @param rows what the {@link Step} made of it, which travel together; without a step, the record if there is one
 */
public record Parcel(Change change, List<Json> rows) {
    public Parcel {
        rows = List.copyOf(rows);
    }
}
