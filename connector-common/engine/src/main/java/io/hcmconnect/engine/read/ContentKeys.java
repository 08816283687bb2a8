package io.hcmconnect.engine.read;

import io.hcmconnect.engine.paging.ForwardingSink;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.plan.FilterPlanner;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import java.util.Optional;

/**
 * Gives keyless records a key, so that the parts of a split filter can be merged without duplicates. The key is the
 * record's content and its number among equal records.
 *
 * <p>Equal records match the same parts. If two parts each return X twice, both yield the keys "1 X" and "2 X", and the
 * merged result has X twice.
 */
final class ContentKeys extends ForwardingSink implements AutoCloseable {
    private final KeySet used = new KeySet();

    ContentKeys(Sink sink) {
        super(sink);
    }

    @Override
    public void add(ReadItem item) {
        if (item instanceof Document document) {
            String content = " " + document.json();
            int max = 1;
            while (used.contains(max + content)) {
                max *= 2;
            }
            String key = (FilterPlanner.largest(max - 1, count -> used.contains(count + content)) + 1) + content;
            used.add(key);
            super.add(new Document(Optional.of(key), document.json()));
        } else {
            super.add(item);
        }
    }

    @Override
    public void close() {
        used.close();
    }
}
