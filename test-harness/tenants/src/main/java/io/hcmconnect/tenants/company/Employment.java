package io.hcmconnect.tenants.company;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A worker's standing on one date.
 *
 * @param hireDate the latest hire or rehire up to that date; for a future hire, the coming one
 * @param terminationDate the last day of employment, once that day is over
 */
public record Employment(
        Status status,
        LocalDate hireDate,
        LocalDate originalHireDate,
        @Nullable LocalDate terminationDate) {

    public enum Status {
        FUTURE_HIRE,
        ACTIVE,
        TERMINATED,
        HIRE_RESCINDED
    }

    public boolean active() {
        return status == Status.ACTIVE;
    }

    public boolean rehired() {
        return !hireDate.equals(originalHireDate);
    }
}
