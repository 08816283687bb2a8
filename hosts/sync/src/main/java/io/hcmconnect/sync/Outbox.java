package io.hcmconnect.sync;

import io.hcmconnect.spi.Json;
import io.hcmconnect.sync.state.Entry;
import io.hcmconnect.sync.state.Ledger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hands parcels to the target. No parcel can reach it before its key is durably marked as in doubt. */
sealed interface Outbox permits BatchOutbox, AtomicOutbox {
    /**
     * A parcel, with its key's entry for each way that things can go.
     *
     * @param stored what the ledger had, if anything
     * @param refused the entry if nothing is written
     * @param delivered the entry if all is
     */
    record Shipment(Parcel parcel, Optional<Entry> stored, Entry refused, Entry delivered) {
        Ledger.Id id() {
            return Ledger.Id.of(parcel.change());
        }

        /** Without a hash, whatever is read next is sent. */
        Entry unknown() {
            return refused.holding(true, "").with(Entry.Recheck.NEXT_RUN);
        }
    }

    static Outbox of(Run run, Target target) {
        return target instanceof Target.Batched batched
                ? new BatchOutbox(run, batched)
                : new AtomicOutbox(run, (Target.Atomic) target);
    }

    /** The values that a reason for refusing the parcel could quote. */
    static List<Json> data(Parcel parcel) {
        return Stream.concat(parcel.change().record().stream(), parcel.rows().stream())
                .distinct()
                .toList();
    }

    void add(Shipment shipment);

    /** Brings the ledger up to date for one key. */
    void settle(Ledger.Id id);

    /** Brings the ledger up to date for all. */
    void flush();

    /** Completes the delivery. */
    void finish();
}
