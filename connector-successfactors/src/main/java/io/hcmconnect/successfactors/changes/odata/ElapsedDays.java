package io.hcmconnect.successfactors.changes.odata;

import io.hcmconnect.engine.changes.Window;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * The days by which a read's as-of date has advanced since the last run: those after one day, up to and including
 * another.
 */
record ElapsedDays(LocalDate after, LocalDate through) {
    /** For today. The tenant's zone is not known here, so each moment can lie on any of two or three days. */
    static ElapsedDays of(Window window) {
        return new ElapsedDays(earliestAt(window.from()), latestAt(window.through()));
    }

    static ElapsedDays between(LocalDate one, LocalDate other) {
        return one.isBefore(other) ? new ElapsedDays(one, other) : new ElapsedDays(other, one);
    }

    static LocalDate earliestAt(Instant moment) {
        return LocalDate.ofInstant(moment, ZoneOffset.ofHours(-12));
    }

    static LocalDate latestAt(Instant moment) {
        return LocalDate.ofInstant(moment, ZoneOffset.ofHours(14));
    }
}
