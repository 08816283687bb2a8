package io.hcmconnect.server.api;

import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.server.http.HttpFailure;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.state.RunInProgressException;
import java.util.List;
import java.util.Optional;

/** What a caller is told of a failure. */
final class ErrorResponses {
    private static final System.Logger LOG = System.getLogger(ErrorResponses.class.getName());

    record Body(String error, Optional<List<FlowErrorView>> mistakes) {}

    private ErrorResponses() {}

    static int status(Throwable failure) {
        if (failure instanceof HttpFailure refusal) {
            return refusal.status();
        } else if (failure instanceof RefusedException refused) {
            return switch (refused.reason()) {
                case NOT_SIGNED_IN -> 401;
                case NOT_ALLOWED -> 403;
                case NOT_FOUND -> 404;
                case BROKEN_FLOW, CONFLICT -> 409;
                case TOO_MANY_REQUESTS -> 429;
                case STOPPING -> 503;
            };
        } else if (failure instanceof RunInProgressException || failure instanceof RunHeldException) {
            return 409;
        } else if (failure instanceof ConnectorException known) {
            return switch (known.kind()) {
                case INVALID -> 400;
                case STORAGE -> 500;
                case INTERRUPTED -> 503;
                default -> 502;
            };
        }
        return 500;
    }

    static String message(Throwable failure) {
        return isExpected(failure)
                ? String.valueOf(failure.getMessage())
                : "Something unexpected went wrong. The server's log has more.";
    }

    static Body body(Throwable failure) {
        return new Body(
                message(failure),
                failure instanceof InvalidFlowException invalid
                        ? Optional.of(FlowErrorView.of(invalid.errors()))
                        : Optional.empty());
    }

    static void logIfUnexpected(Throwable failure) {
        if (!isExpected(failure)) {
            LOG.log(System.Logger.Level.WARNING, "A request failed: " + failure, failure);
        }
    }

    private static boolean isExpected(Throwable failure) {
        return failure instanceof HttpFailure
                || failure instanceof RefusedException
                || failure instanceof ConnectorException;
    }
}
