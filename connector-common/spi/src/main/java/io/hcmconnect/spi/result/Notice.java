package io.hcmconnect.spi.result;

import io.hcmconnect.spi.Place;
import java.util.Optional;

/**
 * A warning that the user should see. No record was lost or rejected.
 *
 * @param place the field or clause that it concerns, if it concerns one
 * @param key the record that it concerns, if it concerns one
 */
public record Notice(Code code, Place place, Optional<String> key, String message) implements ReadItem, FeedItem {
    /** What it says, for programs. The message is for people, and its wording may change. */
    public enum Code {
        /** A selected field was empty in every record, so a permission may be missing. */
        FIELD_NEVER_RETURNED,
        /** The service has no record with an ID that the query lists. */
        UNKNOWN_ID,
        /** Something that the query names could not be checked against the service. */
        UNVERIFIED,
        /** All records come, but not in the order that was asked for. */
        NOT_SORTED,
        /** The read started again, or went on with smaller pages. */
        READ_RETRIED,
        /** The feed is close to needing a new full read. */
        CURSOR_EXPIRING,
        /** The service's own warning. */
        SERVICE_WARNING,
        /** The service has accepted a request, and not yet completed it. */
        PENDING,
        /** A remark of the delivery, not of the source. */
        DELIVERY,
        /** Anything else. */
        OTHER
    }

    public Notice(Code code, Optional<String> key, String message) {
        this(code, Place.NONE, key, message);
    }

    public Notice(Optional<String> key, String message) {
        this(Code.OTHER, key, message);
    }

    public static Notice of(Code code, String message) {
        return new Notice(code, Optional.empty(), message);
    }

    public static Notice of(String message) {
        return of(Code.OTHER, message);
    }

    public Notice at(Place other) {
        return new Notice(code, other, key, message);
    }

    /** Whether it concerns the field that has this name in the records. */
    public boolean isAbout(String field) {
        return place.equals(Place.field(field));
    }

    @Override
    public String toString() {
        return key.map(known -> known + ": ").orElse("") + message;
    }
}
