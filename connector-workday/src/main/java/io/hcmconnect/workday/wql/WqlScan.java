package io.hcmconnect.workday.wql;

import io.hcmconnect.engine.paging.ForwardingSink;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.wire.http.Request;
import io.hcmconnect.wire.http.RetryPolicy;
import io.hcmconnect.workday.paging.ConcurrentPageReader;
import io.hcmconnect.workday.paging.PageFetcher;
import io.hcmconnect.workday.session.AsOfMoment;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One read of a data source. All its parts and pages see the tenant as of the same moment, if the source has one. */
final class WqlScan implements Scan {
    private static final System.Logger LOG = System.getLogger(WqlScan.class.getName());
    private static final int USUAL_PAGE = 5_000;
    private static final int LONGEST_STATEMENT = 16_000;

    private final WqlApi api;
    private final WqlSource source;
    private final ObjectType type;
    private final Read read;
    private final int pageSize;
    private final AsOfMoment asOfMoment;

    WqlScan(WqlApi api, WqlSource source, Read read) {
        this.api = api;
        this.source = source;
        this.read = read;
        type = source.type();
        asOfMoment = new AsOfMoment(read, type, WqlWriter.AS_OF_ENTRY, WqlWriter.AS_OF_DATE);
        // One row of each page overlaps with the next.
        pageSize = Math.min(ConcurrentPageReader.sizeFor(read, USUAL_PAGE), WqlSource.LARGEST_PAGE - 1);
    }

    @Override
    public boolean fits(Filter part) {
        Optional<Instant> entry = asOfMoment.givenEntry().or(() -> Optional.of(Instant.EPOCH));
        return source.statement(read, part, entry, Optional.of(LocalDate.EPOCH)).length() <= LONGEST_STATEMENT;
    }

    @Override
    public int concurrency() {
        return api.concurrency();
    }

    @Override
    public Plan plan(Filter part) {
        String statement = source.statement(read, part, asOfMoment.givenEntry(), asOfMoment.givenDay());
        Request first = api.query(statement, overlapping(new PageFetcher.Slice(0, pageSize, RetryPolicy.ALWAYS)));
        List<String> notes = new ArrayList<>();
        if (asOfMoment.needsClock()) {
            notes.add("The statement also carries Workday's time and its Pacific date, unless an option gives them.");
        }
        notes.add(
                "Further pages follow by offset. They overlap by a row, which must agree, and must add up to the total.");
        return new Plan(
                List.of(new Plan.Request(first.line().replaceFirst("query=[^&]*", "query=..."), statement)), notes);
    }

    @Override
    public void read(Filter part, Sink sink) {
        Optional<Instant> entry = asOfMoment
                .entry(this::now)
                .map(moment -> asOfMoment.givenEntry().orElseGet(() -> upToSecond(moment)));
        PageFetcher fetcher = fetcher(source.statement(read, part, entry, asOfMoment.day(this::now)));
        ConcurrentPageReader.read(type.name(), fetcher, pageSize, concurrency(), read.limit(), new Unpaced(sink));
    }

    private Instant now() {
        return api.clock().latest();
    }

    /** WQL documents only whole seconds. Rounding down would hide what was entered just before the read. */
    private static Instant upToSecond(Instant moment) {
        return moment.plusSeconds(1).minusNanos(1).truncatedTo(ChronoUnit.SECONDS);
    }

    private static PageFetcher.Slice overlapping(PageFetcher.Slice slice) {
        return new PageFetcher.Slice(slice.offset(), slice.size() + 1, slice.retryPolicy());
    }

    private PageFetcher fetcher(String statement) {
        LOG.log(System.Logger.Level.DEBUG, () -> WqlWriter.masked(statement));
        PageOverlapCheck overlapCheck = new PageOverlapCheck(type.name());
        return (slice, page) -> {
            try (Spool<ReadItem> rows = Spool.ofReadItems()) {
                long total = api.fetch(api.query(statement, overlapping(slice)), slice, rows, source::document);
                if (total >= WqlWriter.MAX_ROWS) {
                    throw new ConnectorException(
                            Kind.LIMIT, "WQL stops at 1,000,000 rows, and this query reaches that. Narrow the filter.");
                }
                page.clear();
                for (int index = 0; rows.poll() instanceof Document row; index++) {
                    overlapCheck.check((int) slice.offset() + index, row);
                    if (index != slice.size()) {
                        page.add(row);
                    }
                }
                return total;
            }
        };
    }

    /** Workday keeps a result only for a while, and then pages would come from a new one. So no page waits for the consumer. */
    private static final class Unpaced extends ForwardingSink {
        Unpaced(Sink sink) {
            super(sink);
        }

        @Override
        public void awaitRoom() {}
    }
}
