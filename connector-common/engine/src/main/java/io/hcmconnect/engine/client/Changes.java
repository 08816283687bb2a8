package io.hcmconnect.engine.client;

import io.hcmconnect.engine.changes.Chain;
import io.hcmconnect.engine.changes.MemoryState;
import io.hcmconnect.engine.paging.Pulled;
import io.hcmconnect.engine.paging.Stage;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a feed, for a program that keeps its own cursor. Apply every change, and only then store {@link #cursor}.
 *
 * <pre>{@code
 * try (Changes changes = client.query("Get_Workers").changes(FeedCursor.parse(stored))) {
 *     changes.forEachRemaining(directory::apply);
 *     stored = changes.cursor().toString();
 * }
 * }</pre>
 *
 * <p>There is no ledger here, so applying a change must be safe to repeat: a record may come again unchanged, and a
 * delete may name one that never came. Nothing reconciles: what the service does not log shows only in a new {@link
 * FeedCursor#baseline}, and a changed query needs one too.
 */
public final class Changes extends Stage<FeedItem, Change> {
    private final KeyedState state;
    private final Rejections rejections;
    private final Consumer<Notice> onNotice;
    private final Set<String> rejected = new HashSet<>();
    private @Nullable Checkpoint reached;
    private boolean complete;

    private Changes(Results<FeedItem> items, KeyedState state, Rejections rejections, Consumer<Notice> onNotice) {
        super(items);
        this.state = state;
        this.rejections = rejections;
        this.onNotice = onNotice;
    }

    static Changes open(Feed feed, FeedCursor cursor, Rejections rejections, Consumer<Notice> onNotice) {
        KeyedState state = new MemoryState(cursor.state());
        Set<String> owed = new HashSet<>(cursor.rejected());
        // Whole records go last, so that no delta is applied on top of one that already includes it.
        Results<FeedItem> items = Chain.of(List.of(
                () -> Stage.map(feed.read(cursor.start(), state), item -> {
                    if (item instanceof Change change
                            && (change.kind() == Change.Kind.UPSERT || change.kind() == Change.Kind.DELETE)) {
                        owed.remove(change.key());
                    }
                    return item;
                }),
                () -> owed.isEmpty() ? Pulled.of(List.of()) : feed.fetch(owed)));
        return new Changes(items, state, rejections, onNotice);
    }

    /**
     * Where the next run starts.
     *
     * @throws IllegalStateException if changes are left
     * @throws ConnectorException if the run failed
     */
    public FeedCursor cursor() {
        if (hasNext() || !complete || reached == null) {
            throw new IllegalStateException("The next cursor is known only once every change has been read.");
        }
        return new FeedCursor(new Start.Resume(reached.cursor()), state.entries(), rejected);
    }

    @Override
    protected void accept(FeedItem item) {
        if (item instanceof Change change) {
            emit(change);
        } else if (item instanceof Rejected rejection) {
            if (rejection.key().map(rejected::add).orElse(true)) {
                rejections.add(rejection);
            }
        } else if (item instanceof Notice notice) {
            onNotice.accept(notice);
        } else if (item instanceof Checkpoint checkpoint) {
            reached = checkpoint;
        }
    }

    @Override
    protected void finish() {
        rejections.throwIfUnhandled();
        complete = true;
    }
}
