package io.hcmconnect.workday.changes;

import static io.hcmconnect.spi.query.Filter.field;

import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.changes.UpsertReader;
import io.hcmconnect.engine.changes.View;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.workday.schema.XmlType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The records of a feed's query as of one moment. Most operations take references or criteria, not both, and a filter
 * can have references of its own. Then the keys that match it are read once, and only those are looked up.
 */
final class WorkdayView implements View {
    private final FeedReader reader;
    private final AsOf asOf;
    private final UpsertReader upserts;
    private final Filter filter;
    private @Nullable KeySet matching;

    WorkdayView(FeedReader reader, AsOf asOf) {
        this.reader = reader;
        this.asOf = asOf;
        upserts = new UpsertReader(reader.queries(), reader.type());
        filter = reader.query().filter();
    }

    /**
     * An unknown ID in the filter gives a notice, not a rejection that the host would retry. If a worker gets that ID
     * later, the transaction log shows it.
     */
    @Override
    public Results<FeedItem> all() {
        return withUnknownIds(
                upserts.all(reader.records(filter, asOf)),
                id -> Optional.of(Notice.of(Notice.Code.UNKNOWN_ID, id.reason()).at(id.place())));
    }

    @Override
    public Results<FeedItem> withKeys(List<String> keys) {
        if (!FeedReader.isWorkers(reader.type()) || filter.equals(Filter.all())) {
            return matching(keys);
        }
        Set<String> missing = new LinkedHashSet<>(keys);
        Results<FeedItem> found = new FlatMappedResults<FeedItem, FeedItem>(matching(keys)) {
            @Override
            protected void accept(FeedItem item) {
                if (item instanceof Change change) {
                    missing.remove(change.key());
                } else if (item instanceof Rejected rejected) {
                    // A rejection without a key could be that of any missing record, so none counts as gone.
                    rejected.key().ifPresentOrElse(missing::remove, missing::clear);
                }
                emit(item);
            }
        };
        return ConcatenatedResults.closing(
                found::close, () -> ConcatenatedResults.of(List.of(() -> found, () -> deletes(missing))));
    }

    /** A worker who is outside the filter still exists, so the delete can say who it is. */
    private Results<FeedItem> deletes(Set<String> keys) {
        return new FlatMappedResults<FeedItem, FeedItem>(
                upserts.some(reader.keysOnly(field(XmlType.WID).in(keys), asOf))) {
            @Override
            protected void accept(FeedItem item) {
                if (item instanceof Change worker) {
                    emit(Change.delete(worker.key()).withEmployeeId(worker.employeeId()));
                }
            }
        };
    }

    private Results<FeedItem> matching(List<String> keys) {
        Filter both = filter.and(field(XmlType.WID).in(keys));
        if (FeedReader.isWorkers(reader.type()) && reader.accepts(both)) {
            return withUnknownIds(upserts.some(reader.records(both, asOf)), id -> Optional.empty());
        }
        // The filter has just matched these keys. So an "unknown ID" answer for one stays a rejection, and does not
        // become a delete.
        List<String> known = keys.stream().filter(matchingKeys()::contains).toList();
        return upserts.some(reader.records(field(XmlType.WID).in(known), asOf));
    }

    @Override
    public Results<FeedItem> ofEmployees(List<String> employeeIds) {
        String idType = reader.type().employeeId().orElseThrow().filterField();
        return matching(reader.keys(field(idType).in(employeeIds), asOf).toList());
    }

    private KeySet matchingKeys() {
        if (matching == null) {
            matching = reader.keySet(filter, asOf);
        }
        return matching;
    }

    private static Results<FeedItem> withUnknownIds(
            Results<FeedItem> items, Function<Rejected, Optional<FeedItem>> instead) {
        return new FlatMappedResults<FeedItem, FeedItem>(items) {
            @Override
            protected void accept(FeedItem item) {
                if (item instanceof Rejected rejected && rejected.code() == Rejected.Code.UNKNOWN_ID) {
                    instead.apply(rejected).ifPresent(this::emit);
                } else {
                    emit(item);
                }
            }
        };
    }

    @Override
    public void close() {
        if (matching != null) {
            matching.close();
        }
    }
}
