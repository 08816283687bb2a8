package io.hcmconnect.kafka;

import io.hcmconnect.engine.changes.MemoryState;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * One run of a feed, with an offset in place of a ledger.
 *
 * <p>Reading a window again after a crash puts whole records right, but two things it cannot. A second full read says
 * nothing of a record that the first one sent and that is gone. And a delta says nothing of a value that changed back.
 * So before either is sent, Connect must have stored the position as unsettled. A run that finds it so reads everything,
 * and then sends the deletes since the cursor.
 *
 * <p>A record that came after the cursor and has gone again is in neither. So the first changes of a run wait, and the
 * unsettled position names their keys. Those of a full read would not fit.
 */
final class FeedRun {
    private static final int LOOKUP = 200;

    /** Each is a whole record on the heap. */
    private static final int MOST_WAITING = 200;

    /** Their keys live in the offset, which must fit in one Kafka record. */
    private static final int MOST_REJECTED = 1000;

    /** Half of the largest record that Kafka takes by default. */
    private static final int MOST_OFFSET_BYTES = 500_000;

    private final Feed feed;
    private final Topics topics;
    private final Set<String> wasRejected;
    private final Set<String> wasAhead;
    private final Set<String> rejected = new HashSet<>();
    private final Set<String> ahead = new HashSet<>();
    private final Map<String, Change> deltas = new LinkedHashMap<>();
    private final List<Change> waiting = new ArrayList<>();

    FeedRun(Feed feed, Topics topics) {
        this.feed = feed;
        this.topics = topics;
        this.wasRejected = new HashSet<>(topics.position().rejected());
        this.wasAhead = new HashSet<>(topics.position().ahead());
    }

    /** @param first where a feed without a cursor begins */
    void run(Start first) {
        Position position = topics.position();
        Start start = first;
        if (!position.cursor().isEmpty()) {
            topics.awaitStored();
            start = new Start.Resume(position.cursor());
        } else if (first instanceof Start.Baseline) {
            // The full read is the next run, so that the task's other sources need not wait for this offset.
            topics.started(
                    position.unsettledAt(read(new Start.Now(), item -> {}).cursor()));
            return;
        }
        Checkpoint reached = read(position.unsettled() ? new Start.Baseline() : start, this::take);
        release();
        if (position.unsettled()) {
            deleteSince(start, reached);
        }
        catchUp(reached);
        topics.completed(
                storable(topics.position().settledAt(reached.cursor(), rejected, ahead)), Optional.of(reached));
    }

    private void deleteSince(Start start, Checkpoint reached) {
        List<String> keys = new ArrayList<>();
        read(start, item -> {
            if (item instanceof Change change && change.kind() == Change.Kind.DELETE) {
                send(change);
                keys.add(change.key());
            }
            if (keys.size() == LOOKUP) {
                noteAhead(List.copyOf(keys), reached);
                keys.clear();
            }
        });
        noteAhead(keys, reached);
    }

    /** The cursor names those who were edited during the run, however many they are. A calmer run gets by. */
    private static Position storable(Position next) {
        int bytes =
                JsonTrees.write(JsonTrees.mapper().valueToTree(next.offset())).bytes().length;
        if (bytes > MOST_OFFSET_BYTES) {
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    ("So many records were edited during the run, or came incomplete, that an offset with their keys"
                                    + " would take %d KB. It can take %d KB.")
                            .formatted(bytes / 1000, MOST_OFFSET_BYTES / 1000));
        }
        return next;
    }

    private Checkpoint read(Start start, Consumer<FeedItem> consumer) {
        Checkpoint reached = null;
        try (Results<FeedItem> items = feed.read(start, new MemoryState(Map.of()))) {
            while (items.hasNext()) {
                FeedItem item = items.next();
                if (item instanceof Checkpoint checkpoint) {
                    reached = checkpoint;
                } else {
                    reached = item instanceof Notice ? reached : null;
                    consumer.accept(item);
                }
            }
        }
        if (reached == null) {
            throw new ConnectorException(ConnectorException.Kind.INCOMPLETE, "The feed did not reach a checkpoint.");
        }
        return reached;
    }

    private void take(FeedItem item) {
        if (!(item instanceof Change change)) {
            report(item);
        } else if (feed.givesDeltas() && !topics.position().unsettled()) {
            waiting.add(change);
            if (waiting.size() == MOST_WAITING) {
                release();
            }
        } else {
            send(change);
        }
    }

    /** Sends the changes that wait, once a restart would know of them. */
    private void release() {
        if (waiting.isEmpty()) {
            return;
        }
        List<String> keys = waiting.stream().map(Change::key).toList();
        topics.started(topics.position().unsettledWith(keys));
        topics.awaitStored();
        waiting.forEach(this::send);
        waiting.clear();
    }

    private void send(Change change) {
        switch (change.kind()) {
            case UPSERT, DELETE -> {
                forget(change.key());
                topics.record(change);
                topics.log(change);
            }
            case DELTA -> delta(change);
            case ANNOUNCEMENT -> topics.log(change);
        }
    }

    /** The topic of records gets the whole record instead. So does the log, if it has missed one of this key's changes. */
    private void delta(Change change) {
        if (!wasRejected.contains(change.key())) {
            topics.log(change);
        }
        deltas.put(change.key(), change);
        if (deltas.size() == LOOKUP) {
            List<String> keys = List.copyOf(deltas.keySet());
            fetch(keys, topics::record);
            keys.forEach(wasAhead::remove);
            deltas.clear();
        }
    }

    private void catchUp(Checkpoint reached) {
        Set<String> keys = new TreeSet<>(deltas.keySet());
        keys.addAll(wasAhead);
        keys.addAll(wasRejected);
        fetch(List.copyOf(keys), change -> {
            topics.record(change);
            if (wasRejected.contains(change.key())) {
                topics.log(change);
            }
        });
        noteAhead(keys, reached);
    }

    /** These were read after the checkpoint. If one was edited since, the next delta would hide a change back. */
    private void noteAhead(Collection<String> keys, Checkpoint reached) {
        feed.editedSince(reached.through(), keys)
                .forEach(key -> (wasRejected.contains(key) ? rejected : ahead).add(key));
    }

    /** Each whole record keeps the event of its delta. */
    private void fetch(List<String> keys, Consumer<Change> consumer) {
        if (keys.isEmpty()) {
            return;
        }
        try (Results<FeedItem> items = feed.fetch(keys)) {
            items.forEachRemaining(item -> {
                if (item instanceof Change whole) {
                    Change delta = deltas.getOrDefault(whole.key(), whole);
                    consumer.accept(delta.event()
                            .map(event -> whole.withEvent(event, delta.effectiveDate()))
                            .orElse(whole));
                } else {
                    report(item);
                }
            });
        }
    }

    private void report(FeedItem item) {
        if (item instanceof Notice notice) {
            topics.notice(notice);
        } else if (item instanceof Rejected record) {
            topics.reject(record);
            record.key().ifPresent(key -> {
                forget(key);
                rejected.add(key);
            });
            if (rejected.size() > MOST_REJECTED) {
                throw new ConnectorException(
                        ConnectorException.Kind.LIMIT,
                        "More than %d records are rejected, and the offset cannot hold their keys. The last: %s"
                                .formatted(MOST_REJECTED, record));
            }
        }
    }

    private void forget(String key) {
        wasRejected.remove(key);
        wasAhead.remove(key);
        deltas.remove(key);
    }
}
