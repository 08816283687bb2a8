package io.hcmconnect.engine.write;

import io.hcmconnect.engine.spill.DiskSort;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Document;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every row, checked, with each group's rows side by side and the groups in the order of their first rows. */
final class GroupedRows implements AutoCloseable {
    private final DiskSort<Long> byFirstRow = new DiskSort<>(GroupedRows::firstRow, Comparator.naturalOrder());
    private Iterator<Document> sorted = Collections.emptyIterator();
    private @Nullable Document next;
    private @Nullable ConnectorException failure;
    private long size;
    private boolean someHaveNoGroup;

    /** Takes all of the rows. Should the service fail meanwhile, the rest are kept unchecked. */
    void load(Iterator<Json> rows, RowCheck check) {
        try (DiskSort<String> byGroup = new DiskSort<String>(row -> row.key().orElse(""), Comparator.naturalOrder())) {
            while (rows.hasNext()) {
                CheckedRow row = checked(rows.next(), check);
                someHaveNoGroup |= row.group().isEmpty();
                byGroup.add(row.toDocument());
                size++;
            }
            // The input's order is kept because a row may need an earlier one, as a department needs its parent.
            Optional<String> group = Optional.empty();
            Optional<String> first = Optional.empty();
            for (Iterator<Document> grouped = byGroup.sorted(); grouped.hasNext(); ) {
                Document row = grouped.next();
                if (row.key().isEmpty() || !row.key().equals(group)) {
                    group = row.key();
                    first = Optional.of(Long.toString(CheckedRow.of(row).row().index()));
                }
                byFirstRow.add(new Document(first, row.json()));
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

    private static long firstRow(Document row) {
        return Long.parseLong(row.key().orElseThrow());
    }

    private void advance() {
        next = sorted.hasNext() ? sorted.next() : null;
    }

    /** The next group, or that many rows of it; empty at the end. */
    List<CheckedRow> nextGroup(int mostRows) {
        List<CheckedRow> group = new ArrayList<>();
        Optional<String> first = next == null ? Optional.empty() : next.key();
        while (next != null && next.key().equals(first) && group.size() < mostRows) {
            group.add(CheckedRow.of(next));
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
