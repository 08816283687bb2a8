package io.hcmconnect.acceptance.feeds;

import io.hcmconnect.engine.changes.ForwardingFeed;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import java.util.function.UnaryOperator;

/** Another feed, whose items all pass through a function. */
final class MappedFeed extends ForwardingFeed {
    private final UnaryOperator<FeedItem> mapping;
    private final Runnable atEnd;

    MappedFeed(Feed feed, UnaryOperator<FeedItem> mapping, Runnable atEnd) {
        super(feed);
        this.mapping = mapping;
        this.atEnd = atEnd;
    }

    @Override
    protected Results<FeedItem> through(Results<FeedItem> items) {
        return new FlatMappedResults<FeedItem, FeedItem>(items) {
            @Override
            protected void accept(FeedItem item) {
                emit(mapping.apply(item));
            }

            @Override
            protected void finish() {
                atEnd.run();
            }
        };
    }
}
