package io.hcmconnect.spi.changes;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import java.util.List;

/** Opens change feeds. */
public interface ChangeOperation {
    /** The options that a feed of this object takes besides those of its query. */
    List<Setting> options(String object);

    /**
     * Checks the request and sends no data request.
     *
     * @throws ConnectorException of kind {@code INVALID}, also for an object that has no key
     */
    Feed open(FeedRequest request);
}
