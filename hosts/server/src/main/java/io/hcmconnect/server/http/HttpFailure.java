package io.hcmconnect.server.http;

/** Ends a call with this status. The message is for the caller. */
public final class HttpFailure extends RuntimeException {
    private final int status;

    public HttpFailure(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    public static HttpFailure notFound(String kind, Object name) {
        return new HttpFailure(404, "There is no %s '%s'.".formatted(kind, name));
    }

    public static HttpFailure stopping() {
        return new HttpFailure(503, "The server is stopping.");
    }

    public int status() {
        return status;
    }
}
