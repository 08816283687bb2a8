package io.hcmconnect.successfactors.employee;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.employee.Employment.Standing;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * An unbroken time of work within one employment. A rehire that reopens the employment starts another.
 *
 * @param end the last day
 */
record Spell(LocalDate start, Optional<LocalDate> end) {

    boolean includes(LocalDate day) {
        return !day.isBefore(start) && end.filter(day::isAfter).isEmpty();
    }

    /** @param jobs every slice of one employment's job, in any order */
    static List<Spell> allIn(List<JsonNode> jobs) {
        Map<LocalDate, Standing> lastOfEachDay = new TreeMap<>();
        jobs.stream()
                .sorted(Comparator.comparingLong(job -> job.path("seqNumber").asLong()))
                .forEach(job -> EmploymentRow.date(job, "startDate")
                        .ifPresent(day -> lastOfEachDay.put(day, JobStatus.of(job))));
        List<Spell> spells = new ArrayList<>();
        LocalDate since = null;
        for (Map.Entry<LocalDate, Standing> slice : lastOfEachDay.entrySet()) {
            if (slice.getValue() != Standing.ENDED) {
                since = since == null ? slice.getKey() : since;
            } else if (since != null) {
                // The terminated slice starts the day after the last.
                spells.add(new Spell(since, Optional.of(slice.getKey().minusDays(1))));
                since = null;
            }
        }
        if (since != null) {
            spells.add(new Spell(since, Optional.empty()));
        }
        return spells;
    }

    /** The one that is under way on that day, or else the next, or else the last. Without pre-hires, the last that has begun goes before the next. */
    static Optional<Spell> on(LocalDate day, List<Spell> spells, boolean preHires) {
        return spells.stream()
                .reduce((earlier, later) ->
                        earlier.end.filter(day::isAfter).isPresent() && (preHires || !later.start.isAfter(day))
                                ? later
                                : earlier);
    }
}
