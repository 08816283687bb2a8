package io.hcmconnect.tenants.successfactors.sfapi.soap;

/** A refusal that reaches the caller as an {@code SFWebServiceFault}. */
public final class Fault extends RuntimeException {
    /** The values of {@code errorCode}. */
    public enum Code {
        FAILED_AUTHENTICATION,
        INTERNAL_ERROR,
        INVALID_FIELD_NAME,
        INVALID_FIELD_VALUE,
        INVALID_OPERATION,
        INVALID_QUERY_SESSION,
        INVALID_REQUEST_MESSAGE,
        INVALID_SESSION,
        INVALID_SFQL,
        QUERY_FAILED,
        REQUIRED_COLUMN_MISSING,
        THROTTLE_VIOLATION,
        UNDEFINED_ENTITY_ID;

        public Fault fault(String message) {
            return new Fault(this, message);
        }
    }

    private final Code code;

    private Fault(Code code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public static Fault invalidSfql(String reason) {
        return Code.INVALID_SFQL.fault("Invalid SFQL! " + reason);
    }

    public Code code() {
        return code;
    }

    /** The form it takes inside a normal reply, as in login and describe. */
    public Node asError() {
        return Node.of("error", Node.leaf("errorCode", code), Node.leaf("errorMessage", getMessage()));
    }
}
