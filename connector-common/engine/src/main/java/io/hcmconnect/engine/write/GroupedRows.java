package io.hcmconnect.engine.write;

import io.hcmconnect.engine.spill.Codec;
import io.hcmconnect.engine.spill.Codecs;
import io.hcmconnect.engine.spill.DiskSort;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every row, checked, with each group's rows side by side and the groups in the order of their first rows. */
final class GroupedRows implements AutoCloseable {
    private static final Codec<Map.Entry<Long, WaitingRow>> NUMBERED = Codecs.entry(Codecs.LONG, WaitingRow.CODEC);

    /** Each row under the index of its group's first row. */
    private final DiskSort<Map.Entry<Long, WaitingRow>, Long> byFirstRow =
            new DiskSort<>(NUMBERED, Map.Entry::getKey, Comparator.<Long>naturalOrder());

    private Iterator<Map.Entry<Long, WaitingRow>> sorted = Collections.emptyIterator();
    private Map.@Nullable Entry<Long, WaitingRow> next;
    private @Nullable ConnectorException failure;
    private long size;
    private boolean someHaveNoGroup;

    /** Takes all of the rows. Should the service fail meanwhile, the rest are kept unchecked. */
    void load(Iterator<Json> rows, RowCheck check) {
        try (DiskSort<Map.Entry<String, Map.Entry<Long, WaitingRow>>, String> byGroup = new DiskSort<>(
                Codecs.entry(Codecs.TEXT, NUMBERED), Map.Entry::getKey, Comparator.<String>naturalOrder())) {
            for (; rows.hasNext(); size++) {
                CheckedRow row = checked(rows.next(), check);
                Map.Entry<Long, WaitingRow> numbered = Map.entry(size, WaitingRow.of(row));
                someHaveNoGroup |= row.group().isEmpty();
                row.group()
                        .ifPresentOrElse(
                                group -> byGroup.add(Map.entry(group, numbered)), () -> byFirstRow.add(numbered));
            }
            // The input's order is kept because a row may need an earlier one, as a department needs its parent.
            String group = null;
            long first = 0;
            for (var grouped = byGroup.sorted(); grouped.hasNext(); ) {
                Map.Entry<String, Map.Entry<Long, WaitingRow>> row = grouped.next();
                if (!row.getKey().equals(group)) {
                    group = row.getKey();
                    first = row.getValue().getKey();
                }
                byFirstRow.add(Map.entry(first, row.getValue().getValue()));
            }
        }
        sorted = byFirstRow.sorted();
        advance();
    }

    private CheckedRow checked(Json row, RowCheck check) {
        if (failure == null) {
            try {
                return check.check(size, row);
            } catch (ConnectorException e) {
                failure = e;
            }
        }
        return CheckedRow.faulty(size, row, "");
    }

    private void advance() {
        next = sorted.hasNext() ? sorted.next() : null;
    }

    /** The next group, or that many rows of it; empty at the end. */
    List<CheckedRow> nextGroup(int maxRows) {
        List<CheckedRow> group = new ArrayList<>();
        long first = next == null ? 0 : next.getKey();
        while (next != null && next.getKey() == first && group.size() < maxRows) {
            group.add(next.getValue().row().get());
            advance();
        }
        return group;
    }

    /** What kept some rows from being checked. */
    Optional<ConnectorException> failure() {
        return Optional.ofNullable(failure);
    }

    boolean someHaveNoGroup() {
        return someHaveNoGroup;
    }

    long size() {
        return size;
    }

    @Override
    public void close() {
        byFirstRow.close();
    }
}
