package io.hcmconnect.spi;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Every failure of a connector or host. The message is for the user, names the cause, and holds no secret. */
public class ConnectorException extends RuntimeException {
    /** Whose fault it is. */
    public enum Kind {
        /** A setting, file or query is wrong. It was found here, before any data request. */
        INVALID,
        /** The host cannot be reached, or the connection broke or timed out. */
        NETWORK,
        /** The certificate or the handshake was refused. */
        TLS,
        /** The credentials were refused. */
        AUTHENTICATION,
        /** The account may not do this. */
        PERMISSION,
        /** The tenant does not offer this service or version. */
        VERSION,
        /** The service understood the request and refused it. */
        REFUSED,
        /** The service asks for fewer requests. */
        THROTTLED,
        /** The service is failing or under maintenance, or what answered is not the service. */
        UNAVAILABLE,
        /** A reply was cut off or unreadable, or a read could not be shown complete. */
        INCOMPLETE,
        /** A feed cannot go on from its cursor without losing changes; it needs a new full read. */
        BASELINE_NEEDED,
        /** One record is unusable, and the caller gave no handler for that. */
        RECORD,
        /** Something is past a stated limit. */
        LIMIT,
        /** A local file cannot be read or written. */
        STORAGE,
        /** The thread was interrupted. */
        INTERRUPTED
    }

    private final Kind kind;
    private final boolean retryable;
    private String message;
    private List<ValidationProblem> problems;
    private @Nullable String vendorCode;

    /** A failure for which a retry can help if its kind is network, throttled or unavailable. */
    public ConnectorException(Kind kind, String message) {
        this(kind, message, null);
    }

    public ConnectorException(Kind kind, String message, @Nullable Throwable cause) {
        this(kind, message, null, kind == Kind.NETWORK || kind == Kind.THROTTLED || kind == Kind.UNAVAILABLE, cause);
    }

    public ConnectorException(
            Kind kind, String message, @Nullable String vendorCode, boolean retryable, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
        this.message = message;
        this.vendorCode = vendorCode;
        this.retryable = retryable;
        this.problems = kind == Kind.INVALID ? List.of(ValidationProblem.of(message)) : List.of();
    }

    /** An {@code INVALID} failure, whose message has a line for each problem. */
    public ConnectorException(List<ValidationProblem> problems) {
        this(Kind.INVALID, describe(problems));
        this.problems = List.copyOf(problems);
    }

    /** A failure of any kind that one known problem caused, such as a bad value in a record. */
    public ConnectorException(Kind kind, ValidationProblem problem, @Nullable Throwable cause) {
        this(kind, problem.message(), cause);
        this.problems = List.of(problem);
    }

    private static String describe(List<ValidationProblem> problems) {
        List<String> lines = problems.stream().map(ValidationProblem::message).toList();
        return lines.size() == 1 ? lines.get(0) : lines.size() + " mistakes:\n- " + String.join("\n- ", lines);
    }

    public static ConnectorException invalid(ValidationProblem.Code code, Place place, String message) {
        return new ConnectorException(List.of(new ValidationProblem(code, place, message)));
    }

    public static ConnectorException invalid(String message) {
        return new ConnectorException(Kind.INVALID, message);
    }

    /** Reports several mistakes at once, one a line. */
    public static ConnectorException invalid(List<String> errors) {
        return new ConnectorException(errors.stream().map(ValidationProblem::of).toList());
    }

    /** Restores the thread's interrupt flag, and gives the exception to throw. */
    public static ConnectorException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new ConnectorException(Kind.INTERRUPTED, "Interrupted.", cause);
    }

    /**
     * Edits the messages and the vendor's code, here and in the causes of this family, so as to take out what must not
     * print. It is done in place, since callers act on a failure's class.
     */
    public final void redact(UnaryOperator<String> edit) {
        for (Throwable next = this; next != null; next = next.getCause()) {
            if (next instanceof ConnectorException failure) {
                failure.message = edit.apply(failure.message);
                failure.problems = failure.problems.stream()
                        .map(one -> new ValidationProblem(one.code(), one.place(), edit.apply(one.message())))
                        .toList();
                failure.vendorCode = failure.vendorCode().map(edit).orElse(null);
            }
        }
    }

    @Override
    public String getMessage() {
        return message;
    }

    public Kind kind() {
        return kind;
    }

    /** What is wrong, and where. An {@code INVALID} failure has at least one problem. */
    public List<ValidationProblem> problems() {
        return problems;
    }

    /** The place of the first problem, if there is one. */
    public Place place() {
        return problems.isEmpty() ? Place.NONE : problems.get(0).place();
    }

    public Optional<String> vendorCode() {
        return Optional.ofNullable(vendorCode);
    }

    /** Whether the same call may succeed later. It does not say that a write is safe to repeat. */
    public boolean retryable() {
        return retryable;
    }
}
