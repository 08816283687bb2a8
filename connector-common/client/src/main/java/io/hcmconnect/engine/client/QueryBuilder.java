package io.hcmconnect.engine.client;

import static io.hcmconnect.spi.SupportedFor.Audience.CLIENTS;

import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.engine.filter.ClauseParser;
import io.hcmconnect.engine.filter.FilterParser;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.formats.output.OutputFile;
import io.hcmconnect.formats.output.RecordWriter;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Join;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.PreparedQuery;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.Sort;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A query under construction. Each method gives a new builder, so one can be kept, shared and run again. */
@SupportedFor(CLIENTS)
public final class QueryBuilder {
    private final Connection connection;
    private final TenantIdentity tenant;
    private final Clock clock;
    private final Query query;
    private final Optional<Consumer<Rejected>> onRejected;
    private final Consumer<Notice> onNotice;

    QueryBuilder(
            Connection connection,
            TenantIdentity tenant,
            Clock clock,
            Query query,
            Optional<Consumer<Rejected>> onRejected,
            Consumer<Notice> onNotice) {
        this.connection = connection;
        this.tenant = tenant;
        this.clock = clock;
        this.query = query;
        this.onRejected = onRejected;
        this.onNotice = onNotice;
    }

    /** Adds paths or short names, each with an optional {@code as NAME}. */
    public QueryBuilder select(String... fields) {
        return with(query.withSelect(plus(query.select(), List.of(fields))));
    }

    /** Narrows the query: several filters must all hold. */
    public QueryBuilder where(Filter filter) {
        return with(query.withFilter(query.filter().and(filter)));
    }

    /** Narrows the query by a filter's text form. Never build that text from data: pass data as parameters. */
    public QueryBuilder where(String text) {
        return where(text, Map.of());
    }

    /** @param parameters the value of each {@code :name}; a collection for {@code in} */
    public QueryBuilder where(String text, Map<String, ?> parameters) {
        return where(FilterParser.parse(text, parameters, clock));
    }

    public QueryBuilder orderBy(Sort... sorts) {
        return with(query.withOrderBy(plus(query.orderBy(), List.of(sorts))));
    }

    /** Such as {@code lastName, hireDate desc}. */
    public QueryBuilder orderBy(String text) {
        return with(query.withOrderBy(plus(query.orderBy(), ClauseParser.orderBy(text))));
    }

    public QueryBuilder limit(long records) {
        return with(query.withLimit(records));
    }

    public QueryBuilder pageSize(int records) {
        return with(query.withPageSize(records));
    }

    /** Sets one of the options that {@link HcmClient#describe} lists, to whatever {@link Value#of} takes. */
    public QueryBuilder option(String name, Object value) {
        return with(query.withOption(name, Value.of(value).text()));
    }

    /** Gives pick-list values in this form, and takes them so in the filter. */
    public QueryBuilder pickLists(PickListForm form) {
        return with(query.withPickLists(form));
    }

    public QueryBuilder join(Join join) {
        return with(query.withJoins(plus(query.joins(), List.of(join))));
    }

    /** Such as {@code PerEmail on personIdExternal=personIdExternal as emails}. */
    public QueryBuilder join(String text) {
        return join(ClauseParser.join(text));
    }

    /**
     * Takes each record that cannot be delivered. Without a handler, a stream delivers the other records and then
     * throws a {@link ConnectorException} of kind {@code RECORD}: at its end, or else when it is closed.
     */
    public QueryBuilder onRejected(Consumer<Rejected> handler) {
        return new QueryBuilder(connection, tenant, clock, query, Optional.of(handler), onNotice);
    }

    /** Takes each notice. Without a handler they are logged as warnings. */
    public QueryBuilder onNotice(Consumer<Notice> handler) {
        return new QueryBuilder(connection, tenant, clock, query, onRejected, handler);
    }

    /** The requests that a read would send, with secrets masked. */
    public Plan explain() {
        return connection.queries().plan(query);
    }

    /** Reads as the stream is consumed. Close it. A stream that ends without an exception is complete. */
    public Stream<Document> stream() {
        return read(prepare(), Function.identity());
    }

    /**
     * As {@link #stream()}, with each document bound to a record or bean by field name. Fields that the type lacks are
     * ignored; a document that does not fit it is rejected.
     */
    public <T> Stream<T> stream(Class<T> type) {
        PreparedQuery prepared = prepare();
        RecordBinder<T> binding = new RecordBinder<>(type, prepared.shape());
        return read(prepared, document -> binding.bind(document.json()));
    }

    /** Reads everything into memory. */
    public List<Document> list() {
        try (Stream<Document> documents = stream()) {
            return documents.toList();
        }
    }

    /** Reads everything into memory, bound as by {@link #stream(Class)}. */
    public <T> List<T> list(Class<T> type) {
        try (Stream<T> records = stream(type)) {
            return records.toList();
        }
    }

    /**
     * Writes the records to a file, which appears under its name only when it is complete.
     *
     * @return how many records were written
     */
    public long export(Path file, Layout layout) {
        try (OutputFile output = OutputFile.create(file)) {
            long records = export(output.stream(), layout);
            output.commit();
            return records;
        }
    }

    /** As {@link #export(Path, Layout)}, to a stream that is left open. What it holds after a failure is incomplete. */
    public long export(OutputStream out, Layout layout) {
        PreparedQuery prepared = prepare();
        try (RecordWriter writer = RecordWriter.open(layout, prepared.shape(), query.select(), out);
                Stream<Document> documents = read(prepared, Function.identity())) {
            long records = 0;
            for (Iterator<Document> each = documents.iterator(); each.hasNext(); records++) {
                writer.write(each.next());
            }
            writer.finish();
            return records;
        }
    }

    /** The query's change feed, for a host that keeps a ledger and reconciles, as {@code hcm-sync} does. */
    public Feed feed() {
        return feed(FeedRequest.of(query));
    }

    /**
     * One run of the query's change feed. Close it. A rejected record fails the run at its end, unless {@link
     * #onRejected} takes it; then the next run reads it again.
     *
     * @param events only changes with one of these are wanted; none for all
     */
    public Changes changes(FeedCursor cursor, Change.Event... events) {
        return changes(cursor, new FeedRequest(query, Optional.empty(), Set.copyOf(List.of(events))));
    }

    /** As {@link #changes(FeedCursor, Change.Event...)}, for a feed that reports one pay period at a time. */
    public Changes changes(FeedCursor cursor, FeedRequest.PayPeriod period) {
        return changes(cursor, new FeedRequest(query, Optional.of(period), Set.of()));
    }

    private Changes changes(FeedCursor cursor, FeedRequest request) {
        return new Changes(
                feed(request),
                request,
                QueryFingerprint.of(tenant, request),
                cursor,
                clock.instant(),
                new RejectionHandler(onRejected),
                onNotice);
    }

    private Feed feed(FeedRequest request) {
        return HcmClient.offered(connection.changes(), "change feeds").open(request);
    }

    private PreparedQuery prepare() {
        return connection.queries().prepare(query);
    }

    private <T> Stream<T> read(PreparedQuery prepared, Function<Document, T> binding) {
        RejectionHandler rejections = new RejectionHandler(onRejected);
        Results<T> records = new FlatMappedResults<ReadItem, T>(prepared.read()) {
            @Override
            protected void accept(ReadItem item) {
                if (item instanceof Document document) {
                    rejections
                            .unlessRejected(document.key(), () -> binding.apply(document))
                            .ifPresent(this::emit);
                } else if (item instanceof Rejected rejected) {
                    rejections.add(rejected);
                } else if (item instanceof Notice notice) {
                    onNotice.accept(notice);
                }
            }

            @Override
            protected void finish() {
                rejections.throwIfUnhandled();
            }
        };
        return records.stream().onClose(rejections::throwIfUnhandled);
    }

    static void log(Notice notice) {
        System.getLogger(QueryBuilder.class.getName()).log(System.Logger.Level.WARNING, notice::toString);
    }

    private QueryBuilder with(Query changed) {
        return new QueryBuilder(connection, tenant, clock, changed, onRejected, onNotice);
    }

    private static <T> List<T> plus(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
