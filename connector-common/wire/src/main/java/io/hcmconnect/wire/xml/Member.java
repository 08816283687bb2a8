package io.hcmconnect.wire.xml;

import java.util.Arrays;

/**
 * A member that was taken back out of its object.
 *
 * @param json its value, or its values with commas between them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record Member(Slot slot, boolean several, byte[] json) {
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};
    private static final byte[] NO_TEXT = {'"', '"'};
    private static final byte[] NO_MEMBERS = {'{', '}'};

    static Member ofNull(Slot slot) {
        return new Member(slot, false, NULL);
    }

    Member nullIfEmpty() {
        return Arrays.equals(json, NO_TEXT) || Arrays.equals(json, NO_MEMBERS) ? ofNull(slot) : this;
    }
}
