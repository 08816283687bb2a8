package io.hcmconnect.workday.changes;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.changes.EmploymentMilestone;
import io.hcmconnect.engine.json.ValueCoercion;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A worker's employment as of some day.
 *
 * @param hire the latest that has taken effect; absent before the first, and if that was rescinded
 * @param termination the one that ended that employment, if it has taken effect
 * @param comingHire the day of a first hire that has yet to take effect
 */
record EmploymentStatus(
        Optional<EmploymentMilestone> hire, Optional<EmploymentMilestone> termination, Optional<LocalDate> comingHire) {
    /** The status of a worker who does not exist. */
    static final EmploymentStatus NONE = new EmploymentStatus(Optional.empty(), Optional.empty(), Optional.empty());

    /** @param data a {@code Worker_Status_Data} */
    static EmploymentStatus of(JsonNode data, LocalDate asOf) {
        Optional<LocalDate> hired = day(data, "Hire_Date");
        Optional<LocalDate> left = day(data, "Termination_Date")
                .filter(last -> data.path("Terminated").asBoolean()
                        && !data.path("Hire_Rescinded").asBoolean());
        if (!data.path("Active").asBoolean() && left.isEmpty()) {
            boolean rescinded = data.path("Hire_Rescinded").asBoolean();
            return new EmploymentStatus(
                    Optional.empty(), Optional.empty(), hired.filter(day -> !rescinded && day.isAfter(asOf)));
        }
        Change.Event event = data.path("Rehire").asBoolean() ? Change.Event.REHIRE : Change.Event.HIRE;
        return new EmploymentStatus(
                hired.map(day -> new EmploymentMilestone(event, day)),
                left.map(day -> new EmploymentMilestone(Change.Event.TERMINATION, day)),
                Optional.empty());
    }

    private static Optional<LocalDate> day(JsonNode data, String name) {
        return Optional.ofNullable(data.path(name).textValue())
                .flatMap(text -> ValueCoercion.as(new Value.Text(text), Scalar.DATE, null))
                .map(day -> ((Value.Day) day).value());
    }

    boolean isRehiredSince(EmploymentStatus before) {
        return !hire.equals(before.hire)
                && hire.filter(last -> last.event() == Change.Event.REHIRE).isPresent();
    }

    /** The milestones of this one employment, in order. */
    List<EmploymentMilestone> milestones() {
        return Stream.concat(hire.stream(), termination.stream()).toList();
    }

    /**
     * A guess at an earlier status that cannot be read: employed since the last hire up to that day, and not
     * terminated. So a long-serving worker is not reported as a hire, and a termination is still reported.
     */
    static EmploymentStatus presumed(List<EmploymentMilestone> career, LocalDate day) {
        Optional<EmploymentMilestone> hire = career.stream()
                .filter(milestone ->
                        !milestone.isTermination() && !milestone.day().isAfter(day))
                .reduce((earlier, later) -> later);
        return new EmploymentStatus(hire, Optional.empty(), Optional.empty());
    }
}
