package io.hcmconnect.successfactors.paging;

import io.hcmconnect.spi.ConnectorException;
import org.jspecify.annotations.Nullable;

/** Ends a {@link Pass} in a way that {@link PagedRead} can recover from. */
public final class Interruption extends RuntimeException {
    enum Remedy {
        RESTART,
        SMALLER_PAGES,
        ANOTHER_WAY
    }

    private final Remedy remedy;

    private Interruption(Remedy remedy, String reason, @Nullable ConnectorException cause) {
        super(reason, cause);
        this.remedy = remedy;
    }

    /** The cursor expired, or the reply to a request that must not be repeated never came. */
    public static Interruption lostCursor(ConnectorException cause) {
        return new Interruption(Remedy.RESTART, String.valueOf(cause.getMessage()), cause);
    }

    /** Rows moved between pages, so some may have been missed. The reason is a sentence. */
    public static Interruption shifted(String reason) {
        return new Interruption(Remedy.RESTART, reason, null);
    }

    public static Interruption pageTooLarge(ConnectorException cause) {
        return new Interruption(Remedy.SMALLER_PAGES, String.valueOf(cause.getMessage()), cause);
    }

    /** Nothing failed, but the next pass pages differently. It is not counted, so the caller must not go in circles. */
    public static Interruption anotherWay() {
        return new Interruption(Remedy.ANOTHER_WAY, "The result needs another kind of paging.", null);
    }

    Remedy remedy() {
        return remedy;
    }

    /** What to throw when recovery has been given up. */
    ConnectorException failure(String summary) {
        String code = getCause() instanceof ConnectorException cause
                ? cause.vendorCode().orElse(null)
                : null;
        return new ConnectorException(
                ConnectorException.Kind.INCOMPLETE, summary + " " + getMessage(), code, true, getCause());
    }
}
