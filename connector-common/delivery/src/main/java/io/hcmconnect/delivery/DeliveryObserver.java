package io.hcmconnect.delivery;

import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import java.time.LocalDate;
import java.util.OptionalLong;

/** Hears how a run goes, on the run's thread. */
public interface DeliveryObserver {
    default void notice(Notice notice) {}

    /** The reason is whole, and may quote the record. The ledger's copy does not. */
    default void parked(Rejected record) {}

    /** For an ID in the query's filter that nobody has. A notice at the run's end names the first few. */
    default void unknownId(String id) {}

    /** For a record whose change the brake keeps back, while others go. */
    default void held(String name) {}

    /** For a record that the last full export had, and this one lacks. */
    default void leftOut(String name) {}

    /** For a once-only record that is not ready, and has a date: that of its event, or else of its hire. */
    default void waiting(KeyState record, LocalDate date) {}

    /** Called after each item that is read. */
    default void progress(long read, OptionalLong expected) {}
}
