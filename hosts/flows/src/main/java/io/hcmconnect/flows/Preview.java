package io.hcmconnect.flows;

import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.sync.Parcel;
import java.util.List;

/**
 * What a run would do. Nothing was sent to the target or stored.
 *
 * @param parcels the first {@link #KEPT} records that would be delivered, with their rows
 * @param writes what the target would be sent for those
 */
public record Preview(RunReport report, Plan reads, List<Parcel> parcels, Plan writes) {
    public static final int KEPT = 200;
}
