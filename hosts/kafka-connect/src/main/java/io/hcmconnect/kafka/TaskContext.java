package io.hcmconnect.kafka;

import io.hcmconnect.delivery.TenantIdentity;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.connect.storage.OffsetStorageReader;

/**
 * What the sources of one task share.
 *
 * @param brokers gives a new one for each ledger that is opened
 * @param transformed whether the connector has transforms, so that its topics need not hold what it sent
 */
record TaskContext(
        TenantIdentity tenant,
        RecordSink sink,
        OffsetStorageReader offsets,
        Supplier<Broker> brokers,
        boolean transformed,
        Clock clock) {

    /** The offset that Connect has stored for a source, as a restart would find it. */
    Map<String, String> storedOffset(SourceDefinition source) {
        return SourceOffset.flatten(Optional.ofNullable(offsets.offset(source.partition())));
    }
}
