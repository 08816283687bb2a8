package io.hcmconnect.engine.read;

import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.plan.FilterParts;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the parts of a split filter, and yields each record, notice and keyed rejection once. */
final class MergedParts extends AbstractResults<ReadItem> {
    private final Iterator<FilterParts.Group> groups;
    private final Function<List<Filter>, Results<ReadItem>> run;
    private final KeySet delivered = new KeySet();
    private final KeySet reported = new KeySet();
    private final List<KeySet> within = new ArrayList<>();
    private final Spool<ReadItem> noticesAndRejections = Spool.ofReadItems();
    private Results<ReadItem> current = AbstractResults.of(List.of());

    MergedParts(FilterParts parts, Function<List<Filter>, Results<ReadItem>> run) {
        this.groups = parts.groups().iterator();
        this.run = run;
    }

    @Override
    protected @Nullable ReadItem pull() {
        while (true) {
            ReadItem item = noticesAndRejections.poll();
            if (item == null && current.hasNext()) {
                item = current.next();
            }
            if (item != null && isNew(item)) {
                return item;
            } else if (item == null && groups.hasNext()) {
                start(groups.next());
            } else if (item == null) {
                return null;
            }
        }
    }

    private boolean isNew(ReadItem item) {
        if (item instanceof Document document) {
            return document.key()
                    .map(key -> within.stream().allMatch(keys -> keys.contains(key)) && delivered.add(key))
                    .orElse(true);
        }
        // Without a key, two equal rejections may well be two records.
        return (item instanceof Rejected rejected && rejected.key().isEmpty()) || reported.add(item.toString());
    }

    private void start(FilterParts.Group group) {
        within.forEach(KeySet::close);
        within.clear();
        for (FilterParts other : group.within()) {
            KeySet keys = new KeySet();
            within.add(keys);
            try (Results<ReadItem> items = new MergedParts(other, run)) {
                items.forEachRemaining(item -> {
                    if (item instanceof Document document) {
                        keys.add(document.key().orElseThrow(MergedParts::keyless));
                    } else {
                        noticesAndRejections.add(item);
                    }
                });
            }
        }
        current = run.apply(group.requests());
    }

    private static ConnectorException keyless() {
        return new ConnectorException(
                ConnectorException.Kind.INCOMPLETE,
                "A record came without its key, so the results of the filter's several requests cannot be merged. Shorten its lists.");
    }

    @Override
    protected void release() {
        try (delivered;
                reported;
                noticesAndRejections) {
            current.close();
            within.forEach(KeySet::close);
        }
    }
}
