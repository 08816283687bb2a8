package io.hcmconnect.engine.changes;

import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/** Passes every call on to another feed. A subclass overrides the calls that it changes. */
public abstract class ForwardingFeed implements Feed {
    private final Feed feed;

    protected ForwardingFeed(Feed feed) {
        this.feed = feed;
    }

    /** Wraps the results of every read: changes, snapshots and lookups. */
    protected Results<FeedItem> through(Results<FeedItem> items) {
        return items;
    }

    @Override
    public Structure shape() {
        return feed.shape();
    }

    @Override
    public Detail detail() {
        return feed.detail();
    }

    @Override
    public boolean needsKeyedState() {
        return feed.needsKeyedState();
    }

    @Override
    public boolean givesDeltas() {
        return feed.givesDeltas();
    }

    @Override
    public boolean hasCursor() {
        return feed.hasCursor();
    }

    @Override
    public Set<String> editedSince(Instant moment, Collection<String> keys) {
        return feed.editedSince(moment, keys);
    }

    @Override
    public Optional<String> digest(Json record) {
        return feed.digest(record);
    }

    @Override
    public Optional<String> digestAfter(String digest, Json delta) {
        return feed.digestAfter(digest, delta);
    }

    @Override
    public Plan plan(Start start) {
        return feed.plan(start);
    }

    @Override
    public Results<FeedItem> read(Start start, KeyedState state) {
        return through(feed.read(start, state));
    }

    @Override
    public Results<FeedItem> snapshot() {
        return through(feed.snapshot());
    }

    @Override
    public Results<FeedItem> fetch(Collection<String> keys) {
        return through(feed.fetch(keys));
    }

    @Override
    public Results<FeedItem> fetchEmployees(Collection<String> employeeIds) {
        return through(feed.fetchEmployees(employeeIds));
    }
}
