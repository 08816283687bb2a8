package io.hcmconnect.server.refusal;
/** The server will not do what was asked. The message is for the caller; the API chooses a status by the reason. */
public final class RefusedException extends RuntimeException {
    /** Why not. */
    public enum Reason {
        NOT_SIGNED_IN,
        NOT_ALLOWED,
        NOT_FOUND,
        BROKEN_FLOW,
        /** It cannot be done as things stand. */
        CONFLICT,
        TOO_MANY_REQUESTS,
        STOPPING
    }

    private final Reason reason;

    public RefusedException(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public static RefusedException notFound(String kind, Object name) {
        return new RefusedException(Reason.NOT_FOUND, "There is no %s '%s'.".formatted(kind, name));
    }

    public static RefusedException stopping() {
        return new RefusedException(Reason.STOPPING, "The server is stopping.");
    }

    public Reason reason() {
        return reason;
    }
}
