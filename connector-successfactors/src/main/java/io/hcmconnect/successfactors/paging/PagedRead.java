package io.hcmconnect.successfactors.paging;

import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Delivers each record of a paged result once, or fails. An interrupted pass is followed by a new one, which skips the
 * keys already delivered. Records without a key cannot be told apart, so a read that has delivered one never restarts.
 */
public final class PagedRead {
    /** Few, because the service locks out a user who abandons many snapshots. */
    private static final int MAX_RESTARTS = 3;

    private static final int SHRINK_FACTOR = 4;

    private final String object;
    private final long limit;
    private final Sink sink;
    private final KeySet delivered;
    private final Set<Notice> generalNotices = new HashSet<>();
    private int pageSize;
    private int restarts;
    private long documents;
    private boolean keyless;

    private PagedRead(String object, int pageSize, long limit, Sink sink, KeySet delivered) {
        this.object = object;
        this.pageSize = pageSize;
        this.limit = limit;
        this.sink = sink;
        this.delivered = delivered;
    }

    /**
     * Returns when a pass has reached its end, or the limit is reached.
     *
     * @param object for messages
     * @param passes gives a new pass each time
     */
    public static void run(String object, int pageSize, OptionalLong limit, Supplier<PagingPass> passes, Sink sink) {
        try (KeySet delivered = new KeySet()) {
            PagedRead read = new PagedRead(object, pageSize, limit.orElse(Long.MAX_VALUE), sink, delivered);
            boolean complete = false;
            while (!complete) {
                complete = read.walk(passes.get());
            }
        }
    }

    private boolean walk(PagingPass pass) {
        try (Spool<ReadItem> page = Spool.ofReadItems();
                KeySet own = new KeySet()) {
            // Until something is delivered, what this pass has seen is what has been delivered.
            KeySet seen = delivered.size() == 0 ? delivered : own;
            StalledCursorCheck stallCheck = new StalledCursorCheck(object);
            boolean more = true;
            while (more && documents < limit) {
                more = readPage(pass, page);
                deliver(page, seen, stallCheck);
                stallCheck.endPage();
                if (more && pass.stateless()) {
                    sink.awaitRoom();
                }
            }
            return true;
        } catch (PassInterruptedException interruption) {
            prepareRestart(interruption);
            return false;
        }
    }

    private boolean readPage(PagingPass pass, Spool<ReadItem> page) {
        while (true) {
            try {
                return pass.readPage(page, pageSize);
            } catch (PassInterruptedException interruption) {
                if (interruption.remedy() != PassInterruptedException.Remedy.SMALLER_PAGES || !pass.stateless()) {
                    throw interruption;
                }
                page.clear();
                shrink(interruption);
            }
        }
    }

    private void prepareRestart(PassInterruptedException interruption) {
        if (keyless) {
            throw interruption.failure(
                    "The read of " + object + " broke off, and its records have no key to resume by. Run it again.");
        }
        if (interruption.remedy() == PassInterruptedException.Remedy.SMALLER_PAGES) {
            shrink(interruption);
        } else if (interruption.remedy() == PassInterruptedException.Remedy.RESTART) {
            restarts++;
            if (restarts > MAX_RESTARTS) {
                throw interruption.failure(
                        "The read of %s is incomplete after %d restarts. Run it again when the tenant is less busy, or narrow the filter."
                                .formatted(object, MAX_RESTARTS));
            }
            sink.add(Notice.of(
                    Notice.Code.READ_RETRIED,
                    "The read of %s starts again, and skips the records already delivered. %s"
                            .formatted(object, interruption.getMessage())));
        }
    }

    private void shrink(PassInterruptedException interruption) {
        if (pageSize == 1) {
            throw interruption.failure("The service cannot send even one record of " + object + ". Select less.");
        }
        pageSize = Math.max(1, pageSize / SHRINK_FACTOR);
        sink.add(Notice.of(
                Notice.Code.READ_RETRIED,
                "The service gave up on a page of %s. The read goes on with pages of %d.".formatted(object, pageSize)));
    }

    private void deliver(Spool<ReadItem> page, KeySet seen, StalledCursorCheck stallCheck) {
        Map<String, Integer> onPage = new HashMap<>();
        for (ReadItem item = page.poll(); item != null && documents < limit; item = page.poll()) {
            stallCheck.note(item);
            if (item instanceof Notice notice) {
                deliverOnce(notice);
                continue;
            }
            String key = keyOf(item).orElse(null);
            if (key == null) {
                keyless = true;
                emit(item);
                continue;
            }
            int content = item.hashCode();
            Integer twin = onPage.putIfAbsent(key, content);
            if (twin != null) {
                // Rows cannot move within one page, so the service really holds this key twice.
                if (twin != content) {
                    emit(
                            Rejected.of(
                                    Rejected.Code.DUPLICATE_KEY,
                                    key,
                                    "The service sent a second, different record with this key. Look for a duplicate in SuccessFactors."));
                }
            } else if (!seen.add(key)) {
                throw PassInterruptedException.shifted(
                        "The record " + key + " came twice, so rows moved between pages.");
            } else if (seen == delivered || delivered.add(key)) {
                emit(item);
            }
        }
    }

    private void deliverOnce(Notice notice) {
        // Notices share the set of delivered keys. No record's key has a backslash before a letter, so they cannot
        // collide.
        if (notice.key().isPresent() ? delivered.add("\\notice " + notice) : generalNotices.add(notice)) {
            sink.add(notice);
        }
    }

    private void emit(ReadItem item) {
        documents += item instanceof Document ? 1 : 0;
        sink.add(item);
    }

    /** The key of the record that an item is, or is about. */
    public static Optional<String> keyOf(ReadItem item) {
        if (item instanceof Document document) {
            return document.key();
        }
        return item instanceof Rejected rejected ? rejected.key() : ((Notice) item).key();
    }
}
