package io.hcmconnect.sync;

import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.sync.state.Receipt;
import java.util.OptionalLong;

/** Hears how a run goes, on the run's thread. */
public interface Listener {
    default void notice(Notice notice) {}

    /** The reason is whole, and may quote the record. The ledger's copy does not. */
    default void parked(Rejected record) {}

    /** Called after each item that is read. */
    default void progress(long read, OptionalLong expected) {}

    /** The last call of every run that began, whether it completed or failed. */
    default void ended(Receipt receipt) {}
}
