package io.hcmconnect.spi;

import java.io.Serializable;

/** One thing that is wrong with a query, setting or file. Programs act on the code and place; the message is for people. */
public record ValidationProblem(Code code, Place place, String message) implements Serializable {
    public enum Code {
        /** There is no field or option of that name. */
        UNKNOWN_NAME,
        /** Something that is required was not given. */
        MISSING,
        /** A value is malformed, or of the wrong type. */
        BAD_VALUE,
        /** A value can be read in two ways. The place is the option that settles it, if there is one. */
        AMBIGUOUS,
        /** The service or the operation cannot do this. */
        UNSUPPORTED,
        /** It does not go with something else that was given. */
        CONFLICT,
        /** It is past a stated limit. */
        PAST_LIMIT,
        /** Anything else. */
        OTHER
    }

    /** A problem of which only the message is known. */
    public static ValidationProblem of(String message) {
        return new ValidationProblem(Code.OTHER, Place.NONE, message);
    }

    public ValidationProblem at(Place other) {
        return new ValidationProblem(code, other, message);
    }

    /** The same at the given place, unless it has one already. */
    public ValidationProblem orAt(Place fallback) {
        return place.equals(Place.NONE) ? at(fallback) : this;
    }
}
