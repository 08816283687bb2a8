package io.hcmconnect.sync;

import io.hcmconnect.delivery.DeliveryObserver;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.sync.state.Receipt;
import java.util.Optional;

/** Hears how a run goes, on the run's thread. */
public interface RunListener extends DeliveryObserver {
    /** For a run whose target is not that of the last one, and so is sent all that it lacks. */
    default void anotherTarget() {}

    /** A step that is no cause for concern, such as the name of the file that is read. By default it is a notice. */
    default void remark(String line) {
        notice(Notice.of(Notice.Code.DELIVERY, line));
    }

    /** The last call of every run that began, however it ended. */
    default void ended(Receipt receipt) {}

    /** Why the host has interrupted the run, if it has. The receipt then says this in place of the failure. */
    default Optional<String> stopReason() {
        return Optional.empty();
    }
}
