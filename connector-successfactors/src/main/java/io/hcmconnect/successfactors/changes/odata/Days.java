package io.hcmconnect.successfactors.changes.odata;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** The tenant's zone is not known here, so each moment can lie on any of two or three days. */
final class Days {
    private Days() {}

    static LocalDate earliestAt(Instant moment) {
        return LocalDate.ofInstant(moment, ZoneOffset.ofHours(-12));
    }

    static LocalDate latestAt(Instant moment) {
        return LocalDate.ofInstant(moment, ZoneOffset.ofHours(14));
    }
}
