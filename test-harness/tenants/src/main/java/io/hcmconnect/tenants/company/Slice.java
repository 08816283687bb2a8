package io.hcmconnect.tenants.company;

import java.time.Instant;
import java.time.LocalDate;

/**
 * A fact over the dates for which it holds.
 *
 * @param end inclusive; {@link #OPEN_END} for the last slice, and equal to the start for one replaced on the same day
 * @param sequence counts the slices that start on the same day, from 1
 * @param latestOfDay false if another slice starts on the same day and replaces this one
 * @param source the transaction that made it, which is the one to correct or rescind
 * @param lastModified when it was entered or last corrected, or when its end last moved
 */
public record Slice<F extends Fact>(
        F value,
        LocalDate start,
        LocalDate end,
        int sequence,
        boolean latestOfDay,
        Transaction source,
        Instant lastModified) {
    public static final LocalDate OPEN_END = LocalDate.of(9999, 12, 31);

    /** As it is once a later slice has been entered. */
    public Slice<F> endedBy(Slice<F> later) {
        if (end.isBefore(later.start)) {
            return this;
        }
        Instant modified = lastModified.isAfter(later.lastModified) ? lastModified : later.lastModified;
        return new Slice<>(value, start, later.start.minusDays(1), sequence, latestOfDay, source, modified);
    }

    /** Whether this is the slice that a read as of that date gives. */
    public boolean holdsOn(LocalDate date) {
        return latestOfDay && !date.isBefore(start) && !date.isAfter(end);
    }
}
