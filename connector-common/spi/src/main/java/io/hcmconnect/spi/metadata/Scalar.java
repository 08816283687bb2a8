package io.hcmconnect.spi.metadata;

import java.util.Locale;

/** A single value, and how JSON spells it. */
public enum Scalar implements Type {
    TEXT,
    BOOLEAN,
    INTEGER,
    /** A JSON number with the digits that the service sent. */
    DECIMAL,
    /** {@code 2026-03-01}. */
    DATE,
    /** No zone: a date at midnight, otherwise {@code 2026-03-01T10:15:00}. */
    LOCAL_DATE_TIME,
    /** ISO 8601 with its offset or {@code Z}. */
    INSTANT,
    /** {@code 08:30:00}. */
    TIME,
    /** Base64. */
    BINARY;

    /** The name that users see. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
