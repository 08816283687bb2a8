package io.hcmconnect.sync.source;

import static io.hcmconnect.spi.SupportedFor.Audience.CLIENTS;

import io.hcmconnect.delivery.ContentHash;
import io.hcmconnect.delivery.Ledger;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.plan.FilterPlanner;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A source that can only be read whole, such as a query or a file. The delivery loop finds its changes by comparing
 * each read with the ledger. A record without a key is keyed by its content, so an edit of it is a new record.
 */
@SupportedFor(CLIENTS)
public abstract class FullReadFeed implements Feed {

    private final Clock clock;

    protected FullReadFeed(Clock clock) {
        this.clock = clock;
    }

    /** Every record. Complete unless it throws. */
    protected abstract Results<ReadItem> readAll();

    /** At least the records that have these keys. */
    protected Results<ReadItem> readKeys(Collection<String> keys) {
        return readAll();
    }

    /**
     * At least the records of these employees.
     *
     * @throws ConnectorException of kind {@code INVALID} if records have no employee ID, as by default
     */
    protected Results<ReadItem> readEmployees(Collection<String> employeeIds) {
        throw ConnectorException.invalid("This source has no employee ID to choose records by.");
    }

    /** The answer for a key that was asked for and is not there. */
    protected FeedItem absent(String key) {
        return Change.delete(key);
    }

    /** Override to give the employee ID. */
    protected Change upsert(String key, Json record) {
        return Change.of(key, Change.Kind.UPSERT, record);
    }

    @Override
    public final boolean needsKeyedState() {
        return false;
    }

    @Override
    public final boolean hasCursor() {
        return false;
    }

    @Override
    public final Results<FeedItem> read(Start start, KeyedState state) {
        Checkpoint checkpoint = new Checkpoint(Map.of(), Optional.empty(), clock.instant());
        return new Keyed(readAll(), item -> true, () -> Stream.of(checkpoint));
    }

    @Override
    public final Results<FeedItem> snapshot() {
        return new Keyed(readAll(), item -> true, Stream::empty);
    }

    @Override
    public final Results<FeedItem> fetch(Collection<String> keys) {
        Set<String> missing = new LinkedHashSet<>(keys);
        List<String> unidentified = new ArrayList<>();
        Predicate<FeedItem> wanted = item -> {
            if (item instanceof Rejected rejected) {
                String key = rejected.key().orElseThrow();
                if (key.startsWith(Ledger.CONTENT_KEY) && unidentified.isEmpty()) {
                    unidentified.add(rejected.reason());
                }
                return missing.remove(key);
            }
            return item instanceof Change change && missing.remove(change.key());
        };
        // A bad record whose key cannot be read may be the very one that seems to be gone.
        return new Keyed(
                keys.stream().anyMatch(key -> key.startsWith(Ledger.CONTENT_KEY)) ? readAll() : readKeys(keys),
                wanted,
                () -> missing.stream()
                        .map(key -> key.startsWith(Ledger.CONTENT_KEY)
                                ? Change.delete(key)
                                : unidentified.isEmpty()
                                        ? absent(key)
                                        : Rejected.of(
                                                Rejected.Code.INCOMPLETE,
                                                key,
                                                "It was not read. Either it is gone, or it is this bad record, whose key is unknown: "
                                                        + unidentified.get(0))));
    }

    @Override
    public final Results<FeedItem> fetchEmployees(Collection<String> employeeIds) {
        Set<String> asked = Set.copyOf(employeeIds);
        Set<String> missing = new LinkedHashSet<>(employeeIds);
        Predicate<FeedItem> wanted = item -> {
            if (item instanceof Change change) {
                change.employeeId().ifPresent(missing::remove);
                return change.employeeId().filter(asked::contains).isPresent();
            } else if (item instanceof Rejected rejected) {
                rejected.key().ifPresent(missing::remove);
            }
            return true;
        };
        return new Keyed(
                readEmployees(employeeIds),
                wanted,
                () -> missing.stream()
                        .map(id -> Rejected.of(
                                Rejected.Code.NO_MATCH, id, "No record of this employee matches the query.")));
    }

    /** The wanted items of a read, each with a key, and then some closing ones. */
    private final class Keyed extends FlatMappedResults<ReadItem, FeedItem> {
        private final KeySet madeUp = new KeySet();
        private final Predicate<FeedItem> wanted;
        private final Supplier<Stream<FeedItem>> closing;

        Keyed(Results<ReadItem> input, Predicate<FeedItem> wanted, Supplier<Stream<FeedItem>> closing) {
            super(input);
            this.wanted = wanted;
            this.closing = closing;
        }

        @Override
        protected void accept(ReadItem item) {
            FeedItem keyed;
            if (item instanceof Document document) {
                keyed = upsert(document.key().orElseGet(() -> keyOf(document.json())), document.json());
            } else if (item instanceof Rejected rejected) {
                keyed = rejected.withKey(rejected.key().or(() -> Optional.of(keyOf(Json.of(rejected.reason())))));
            } else {
                keyed = (Notice) item;
            }
            if (wanted.test(keyed)) {
                emit(keyed);
            }
        }

        /** Equal records are numbered, so that none is dropped as a repeat. */
        private String keyOf(Json content) {
            String stem = Ledger.CONTENT_KEY + ContentHash.of(List.of(content)) + "-";
            int max = 1;
            while (madeUp.contains(stem + max)) {
                max *= 2;
            }
            String key = stem + (FilterPlanner.largest(max - 1, count -> madeUp.contains(stem + count)) + 1);
            madeUp.add(key);
            return key;
        }

        @Override
        protected void finish() {
            closing.get().forEach(this::emit);
        }

        @Override
        protected void release() {
            try (madeUp) {
                super.release();
            }
        }
    }
}
