package io.hcmconnect.workday.paging;

import io.hcmconnect.engine.paging.Producer;
import io.hcmconnect.engine.paging.ReadAhead;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.wire.http.RetryPolicy;
import java.util.Iterator;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/** Reads the first page, then the others concurrently, and delivers each record once and in order. */
public final class ConcurrentPageReader {
    private static final int SHRINK = 4;
    /** After pages have shrunk, one in so many is tried at the full size again. */
    private static final int TRIAL_EVERY = 8;

    private final String subject;
    private final PageFetcher fetcher;
    private final int concurrency;
    private final long limit;
    /** The size of the page that last had to shrink, or last passed a trial. */
    private final AtomicInteger workingSize;

    private final Sink sink;
    private final KeySet keys;
    private int fullSize;
    private long total;
    private long position;
    private long documents;

    private ConcurrentPageReader(
            String subject, PageFetcher fetcher, int pageSize, int concurrency, long limit, Sink sink, KeySet keys) {
        this.subject = subject;
        this.fetcher = fetcher;
        this.fullSize = pageSize;
        this.workingSize = new AtomicInteger(pageSize);
        this.concurrency = concurrency;
        this.limit = limit;
        this.sink = sink;
        this.keys = keys;
    }

    /** The page size for a read: a small limit asks for a small page. */
    public static int sizeFor(Read read, int usual) {
        return (int)
                Math.max(1, Math.min(read.pageSize().orElse(usual), read.limit().orElse(Long.MAX_VALUE)));
    }

    /**
     * @param subject what is read, for messages
     * @throws ConnectorException of kind {@code INCOMPLETE} unless the distinct records are as many as the service says
     */
    public static void read(
            String subject, PageFetcher fetcher, int pageSize, int concurrency, OptionalLong limit, Sink sink) {
        try (KeySet keys = new KeySet()) {
            ConcurrentPageReader pages = new ConcurrentPageReader(
                    subject, fetcher, pageSize, concurrency, limit.orElse(Long.MAX_VALUE), sink, keys);
            pages.readFirst();
            while (pages.position < pages.total && pages.documents < pages.limit) {
                pages.readMore();
            }
        }
    }

    private void readFirst() {
        try (Spool<ReadItem> page = Spool.ofReadItems()) {
            Fetched first = fetch(0, fullSize, page);
            total = first.total();
            sink.expect(Math.min(total, limit));
            page.drainTo(this::deliver);
            if (position > total || (position == 0 && total > 0)) {
                throw miscounted(position, "the first page");
            }
            if (position < Math.min(total, first.size())) {
                // A service may cap the page size. The count at the end shows whether that was all it did.
                fullSize = (int) position;
                workingSize.set(fullSize);
            }
        }
    }

    /** Reads as many further pages as the limit needs. */
    private void readMore() {

        long end = position + Math.min(total - position, limit - documents);
        Iterator<Producer> ranges = LongStream.iterate(position, from -> from < end, this::endOfPage)
                .<Producer>mapToObj(from -> out -> readRange(from, Math.min(endOfPage(from), total), out))
                .iterator();
        // Half as many threads again as requests may run at once. The extra ones wait to send, so the service stays
        // busy while other pages are decoded.
        try (Results<ReadItem> items = ReadAhead.inOrder(ranges, concurrency + concurrency / 2)) {
            while (items.hasNext()) {
                deliver(items.next());
                if (position % fullSize == 0) {
                    sink.awaitRoom();
                }
            }
        }
    }

    private long endOfPage(long record) {
        return record - record % fullSize + fullSize;
    }

    /** One page of the full size, in as many requests as that takes. */
    private void readRange(long from, long to, Sink out) {
        try (Spool<ReadItem> page = Spool.ofReadItems()) {
            long next = from;
            boolean trial = from % ((long) fullSize * TRIAL_EVERY) == 0;
            int size = trial ? fullSize : workingSize.get();
            while (next < to) {
                Fetched fetched = fetch(next, size, page);
                size = fetched.size();
                if (fetched.total() != total) {
                    throw incomplete(
                            subject,
                            "it counted %d records on the first page and %d on a later one"
                                    .formatted(total, fetched.total()));
                }
                long index = fetched.offset();
                for (ReadItem item = page.poll(); item != null; item = page.poll()) {
                    if (index >= next && (index < to || item instanceof Notice)) {
                        out.add(item);
                    }
                    index += item instanceof Notice ? 0 : 1;
                }
                if (index != Math.min(total, fetched.offset() + fetched.size())) {
                    throw miscounted(index - fetched.offset(), "page " + (fetched.offset() / fetched.size() + 1));
                }
                next = index;
            }
            if (trial) {
                workingSize.set(size);
            }
        }
    }

    private record Fetched(long offset, int size, long total) {}

    /**
     * Fetches the page that holds a record. Workday drops the connection if a page is too large, so after two drops the
     * page shrinks to a quarter.
     *
     * <p>A network outage looks the same, and would shrink the page to one record. So before shrinking, a single record
     * is fetched with all retries, which waits until the network is back.
     */
    private Fetched fetch(long record, int size, Spool<ReadItem> page) {
        for (int asked = size; ; asked = Math.max(1, asked / SHRINK)) {
            long offset = record - record % asked;
            try {
                RetryPolicy retryPolicy = asked == 1 ? RetryPolicy.ALWAYS : RetryPolicy.UNTIL_SECOND_BREAK;
                long counted = fetcher.fetch(new PageFetcher.Slice(offset, asked, retryPolicy), page);
                if (asked < size) {
                    workingSize.set(asked);
                }
                return new Fetched(offset, asked, counted);
            } catch (ConnectorException e) {
                if (asked == 1 || !RetryPolicy.isBreak(e)) {
                    throw e;
                }
                fetcher.fetch(new PageFetcher.Slice(record, 1, RetryPolicy.ALWAYS), page);
            }
        }
    }

    private void deliver(ReadItem item) {
        if (!(item instanceof Notice)) {
            Optional<String> key = item instanceof Document document ? document.key() : ((Rejected) item).key();
            if (key.isPresent() && !keys.add(key.get())) {
                throw incomplete(
                        subject, "it sent the record %s twice, so another may be missing".formatted(key.get()));
            }
            position++;
            documents += item instanceof Document ? 1 : 0;
        }
        sink.add(item);
    }

    private ConnectorException miscounted(long records, String page) {
        return incomplete(subject, "it counted %d records in all, but sent %d on %s".formatted(total, records, page));
    }

    /** The failure of a read whose replies were whole, and yet do not add up. Repeating the request would not help. */
    public static ConnectorException incomplete(String subject, String reason) {
        return new ConnectorException(
                Kind.INCOMPLETE,
                "Workday's answer to %s is not complete: %s. Run it again, and if this recurs, run hcm check on the connection."
                        .formatted(subject, reason));
    }
}
