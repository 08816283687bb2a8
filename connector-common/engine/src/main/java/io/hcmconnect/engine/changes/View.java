package io.hcmconnect.engine.changes;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import java.util.List;

/** The records that match a feed's query at one moment: upserts, with rejections and notices. For one thread. */
@SupportedFor(CONNECTORS)
public interface View extends AutoCloseable {
    Results<FeedItem> all();

    /**
     * The records with one of these keys. A key without a record gives nothing or a delete, not a rejection. Other
     * records are ignored.
     */
    Results<FeedItem> withKeys(List<String> keys);

    /** Those of these employees. An ID that has none may give nothing. */
    Results<FeedItem> ofEmployees(List<String> employeeIds);

    @Override
    default void close() {}
}
