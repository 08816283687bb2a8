package io.hcmconnect.successfactors.paging;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.ReadItem;

/**
 * Fails a read whose cursor keeps promising more while its pages are empty or identical. Some such pages are normal:
 * pages can be empty, and rows without a key can look alike.
 */
public final class StalledCursorCheck {
    private static final int MAX_ALIKE = 1000;

    private final String subject;
    private int page;
    private int pageBefore;
    private int alike;

    /** @param subject what is read, for the message */
    public StalledCursorCheck(String subject) {
        this.subject = subject;
    }

    public void note(ReadItem item) {
        page = 31 * page + PagedRead.keyOf(item).map(String::hashCode).orElseGet(item::hashCode);
    }

    /** @throws ConnectorException of kind {@code INCOMPLETE} once too many pages in a row have brought nothing new */
    public void endPage() {
        alike = page == 0 || page == pageBefore ? alike + 1 : 0;
        pageBefore = page;
        page = 0;
        if (alike >= MAX_ALIKE) {
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    "The pages of %s never end: %d in a row were empty or the same. Run it again, or try another page size."
                            .formatted(subject, MAX_ALIKE));
        }
    }
}
