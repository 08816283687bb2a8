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
import io.hcmconnect.wire.http.NotSentException;
import java.util.Iterator;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/** Reads the first page, then the others concurrently, and delivers each record once and in order. */
public final class Pages {
    private static final int SHRINK = 4;

    private final String subject;
    private final Pager pager;
    private final int concurrency;
    private final long limit;
    private final AtomicInteger size;
    private final Sink sink;
    private final KeySet keys;
    private long total;
    private long position;
    private long documents;

    private Pages(String subject, Pager pager, int pageSize, int concurrency, long limit, Sink sink, KeySet keys) {
        this.subject = subject;
        this.pager = pager;
        this.size = new AtomicInteger(pageSize);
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
    public static void read(String subject, Pager pager, int pageSize, int concurrency, OptionalLong limit, Sink sink) {
        try (KeySet keys = new KeySet()) {
            Pages pages = new Pages(subject, pager, pageSize, concurrency, limit.orElse(Long.MAX_VALUE), sink, keys);
            pages.readFirst();
            while (pages.position < pages.total && pages.documents < pages.limit) {
                pages.readMore();
            }
        }
    }

    private void readFirst() {
        try (Spool page = new Spool()) {
            Fetched first = fetch(0, page);
            total = first.total();
            sink.expect(Math.min(total, limit));
            page.drainTo(this::deliver);
            if (position > total || (position == 0 && total > 0)) {
                throw miscounted(position, "the first page");
            }
            if (position < total) {
                // A service may cap the page size. The count at the end shows whether that was all it did.
                size.set((int) Math.min(first.size(), position));
            }
        }
    }

    /** Reads as many further pages as the limit needs. */
    private void readMore() {
        int step = size.get();
        long end = position + Math.min(total - position, limit - documents);
        Iterator<Producer> ranges = LongStream.iterate(position, from -> from < end, from -> from + step)
                .<Producer>mapToObj(from -> out -> readRange(from, Math.min(from + step, total), out))
                .iterator();
        try (Results<ReadItem> items = ReadAhead.inOrder(ranges, concurrency)) {
            while (items.hasNext()) {
                deliver(items.next());
                if (position % step == 0) {
                    sink.awaitRoom();
                }
            }
        }
    }

    /** One page, unless pages have shrunk since the range was cut. */
    private void readRange(long from, long to, Sink out) {
        try (Spool page = new Spool()) {
            long next = from;
            while (next < to) {
                Fetched fetched = fetch(next, page);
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
        }
    }

    private record Fetched(long offset, int size, long total) {}

    /**
     * Fetches the page that holds a record. Workday drops the connection of a page that is too large, so when all
     * repeats have ended that way, each smaller size gets one try.
     */
    private Fetched fetch(long record, Spool page) {
        int asked = size.get();
        boolean repeat = true;
        while (true) {
            long offset = record - record % asked;
            try {
                long counted = pager.fetch(new Pager.Slice(offset, asked, repeat), page);
                size.accumulateAndGet(asked, Math::min);
                return new Fetched(offset, asked, counted);
            } catch (ConnectorException e) {
                if (isBroken(e) && asked > 1) {
                    asked = Math.min(size.get(), Math.max(1, asked / SHRINK));
                    repeat = false;
                } else if (!repeat && e.retryable() && !isBroken(e)) {
                    repeat = true;
                } else {
                    throw e;
                }
            }
        }
    }

    private static boolean isBroken(ConnectorException failure) {
        return failure.retryable()
                && !(failure instanceof NotSentException)
                && (failure.kind() == Kind.NETWORK || failure.kind() == Kind.INCOMPLETE);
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
                Kind.INCOMPLETE, "Workday's answer to %s is not complete: %s.".formatted(subject, reason));
    }
}
