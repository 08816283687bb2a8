package io.hcmconnect.successfactors.write;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.wire.http.NotSentException;
import java.util.Locale;

/** What the failure of a whole request says about its rows. */
enum CallFailure {
    /** The service did not act, and the next request would fare no better. */
    TURNED_AWAY,
    /** The service found fault with the request, and wrote nothing. */
    REFUSED,
    /** The service failed on the request, perhaps part of the way through. Bad input can cause this. */
    CRASHED,
    /** No answer came from the service itself. */
    UNANSWERED;

    static CallFailure of(ConnectorException failure) {
        if (failure instanceof NotSentException) {
            return TURNED_AWAY;
        }
        return switch (failure.kind()) {
            case AUTHENTICATION, PERMISSION, VERSION, THROTTLED, INVALID -> TURNED_AWAY;
            case REFUSED ->
                failure.vendorCode().orElse("").toLowerCase(Locale.ROOT).contains("server") ? CRASHED : REFUSED;
            case NETWORK, TLS, UNAVAILABLE, INCOMPLETE, BASELINE_NEEDED, RECORD, LIMIT, STORAGE, INTERRUPTED ->
                UNANSWERED;
        };
    }
}
