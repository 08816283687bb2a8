package io.hcmconnect.successfactors.sfapi.query;

import io.hcmconnect.engine.filter.Values;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.successfactors.paging.Interruption;
import io.hcmconnect.successfactors.paging.Pass;
import io.hcmconnect.successfactors.sfapi.metadata.EntityField;
import io.hcmconnect.wire.xml.Transcoded;
import io.hcmconnect.wire.xml.XmlText;
import java.util.Optional;

/**
 * Pages through an ordinary entity, whose cursor is only an offset: an edit between two pages would drop or repeat
 * rows. So each page asks for the keys after the last one, and the end is checked against the whole result's length.
 * Where that cannot be done, it follows the cursor, and after each page checks that the row before it has not moved.
 */
final class EntityPass implements Pass {
    private final SyncQuery whole;
    private final Optional<EntityField> pageKey;
    private SyncQuery current;
    private CursorPass cursor;

    /** The row that the next page must follow, while the cursor is in use, and its number. */
    private Optional<Transcoded> boundary = Optional.empty();

    private int boundaryRow;

    /** The number in the whole result of the last row read. */
    private int lastRow;

    /** @param pageKey a unique field that the statement is ordered by */
    EntityPass(SyncQuery query, int startingRow, Optional<EntityField> pageKey) {
        this.whole = query;
        this.pageKey = pageKey;
        this.current = query;
        this.cursor = new CursorPass(query, startingRow);
        this.boundaryRow = startingRow - 1;
        this.lastRow = startingRow - 1;
    }

    @Override
    public boolean stateless() {
        return pageKey.isPresent() && boundary.isEmpty();
    }

    @Override
    public boolean readPage(Spool spool, int pageSize) {
        Page page = cursor.next(spool, pageSize);
        if (page.announced().orElse(page.rows()) != page.rows()) {
            throw Interruption.shifted("A page announced %d rows and held %d."
                    .formatted(page.announced().getAsInt(), page.rows()));
        }
        boundary.ifPresent(this::checkUnmoved);
        if (page.cursor().isEmpty() && !current.equals(whole)) {
            checkEndsAt(lastRow + page.rows());
        }
        lastRow += page.rows();
        Optional<Filter> after = page.last().flatMap(this::after);
        if (after.isPresent()) {
            current = whole.with(whole.statement().and(after.get()));
            cursor = new CursorPass(current, 1);
            boundary = Optional.empty();
            boundaryRow = 0;
        } else if (page.last().isPresent()) {
            boundary = page.last();
            boundaryRow += page.rows();
        }
        return page.cursor().isPresent();
    }

    private Optional<Filter> after(Transcoded row) {
        return pageKey.flatMap(key -> row.value(key.name())
                .filter(text -> !text.isEmpty() && text.codePoints().allMatch(XmlText::isLegal))
                .flatMap(text -> Values.as(new Value.Text(text), key.type(), null))
                .map(Filter.field(key.name())::gt));
    }

    private void checkUnmoved(Transcoded expected) {
        Optional<Transcoded> found = rowAt(current, boundaryRow).last();
        if (found.filter(row -> identity(row).equals(identity(expected))).isEmpty()) {
            throw Interruption.shifted("Rows were added or removed meanwhile, so others moved between pages.");
        }
    }

    /** A service that sorts keys one way and compares them another skips rows without a sign. SFAPI gives no count. */
    private void checkEndsAt(int row) {
        if (rowAt(whole, row).cursor().isPresent()) {
            throw Interruption.shifted("The pages held fewer rows than the service has.");
        }
    }

    private static Page rowAt(SyncQuery query, int row) {
        try (Spool unused = new Spool()) {
            return new CursorPass(query, row).next(unused, 1);
        }
    }

    private static String identity(Transcoded row) {
        return row.key().orElseGet(row.json()::toString);
    }
}
