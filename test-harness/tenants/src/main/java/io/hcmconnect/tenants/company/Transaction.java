package io.hcmconnect.tenants.company;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * One entry in a worker's history. Entries are never altered: a correction or rescind is a later entry.
 *
 * @param worker the worker's index
 * @param number the position in that worker's history; the hire is 0
 * @param subject the number of the transaction that this corrects or rescinds; otherwise its own
 * @param effective for a correction, the subject's date from now on; for an undated event, the UTC day of entry
 * @param entered the moment it is stamped with
 * @param committed the moment from which anybody can see it; after {@code entered} for a late commit
 * @param logged false if it leaves no trace in the log or in any last-modified stamp
 */
public record Transaction(
        int worker,
        int number,
        int subject,
        Event event,
        LocalDate effective,
        Instant entered,
        Instant committed,
        boolean logged,
        List<Fact> facts) {

    public <F extends Fact> Optional<F> fact(Class<F> kind) {
        for (Fact fact : facts) {
            if (kind.isInstance(fact)) {
                return Optional.of(kind.cast(fact));
            }
        }
        return Optional.empty();
    }
}
