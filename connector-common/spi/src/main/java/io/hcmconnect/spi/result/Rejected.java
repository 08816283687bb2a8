package io.hcmconnect.spi.result;

import io.hcmconnect.spi.Place;
import java.util.Optional;

/**
 * A record that was asked for and cannot be delivered. The others are not affected.
 *
 * @param key the record's key or else the ID that it was asked for by, if either is known
 * @param reason names the field where one is at fault
 * @param employeeId whom it concerns, if that is known
 * @param place the field that is at fault, if that is known, or the filter for an ID that it lists
 */
public record Rejected(Code code, Place place, Optional<String> key, String reason, Optional<String> employeeId)
        implements ReadItem, FeedItem {
    /** Why, for programs. The reason is for people, and its wording may change. */
    public enum Code {
        /** The service has no record with an ID that the query lists. */
        UNKNOWN_ID,
        /** A lookup by key or by employee found nothing that can be delivered. */
        NO_MATCH,
        /** A value does not fit its field, or the row is malformed. */
        BAD_VALUE,
        /** Two different records have this key. */
        DUPLICATE_KEY,
        /** A part of the record, or something that is needed beside it, could not be read. */
        INCOMPLETE,
        /** The service reports an error for this record. */
        REFUSED,
        /** A delivery has set it aside, to try it again later. */
        PARKED,
        /** Anything else. */
        OTHER
    }

    public Rejected(Code code, Optional<String> key, String reason, Optional<String> employeeId) {
        this(code, Place.NONE, key, reason, employeeId);
    }

    public Rejected(Code code, Optional<String> key, String reason) {
        this(code, key, reason, Optional.empty());
    }

    public Rejected(Optional<String> key, String reason) {
        this(Code.OTHER, key, reason);
    }

    public static Rejected of(Code code, String key, String reason) {
        return new Rejected(code, Optional.of(key), reason);
    }

    public static Rejected of(String key, String reason) {
        return of(Code.OTHER, key, reason);
    }

    public Rejected at(Place other) {
        return new Rejected(code, other, key, reason, employeeId);
    }

    public Rejected withKey(Optional<String> other) {
        return new Rejected(code, place, other, reason, employeeId);
    }

    @Override
    public String toString() {
        return key.map(known -> RecordKey.name(known, employeeId) + ": ").orElse("") + reason;
    }
}
