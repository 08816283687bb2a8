package io.hcmconnect.workday.changes;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.filter.Values;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.util.Optional;

/**
 * A worker's employment as of some day.
 *
 * @param hire the latest that has taken effect; absent before the first, and if that was rescinded
 * @param termination the one that ended that employment, if it has taken effect
 * @param comingHire the day of a first hire that has yet to take effect
 */
record Status(Optional<Milestone> hire, Optional<Milestone> termination, Optional<LocalDate> comingHire) {
    /** Of a worker who does not exist. */
    static final Status NONE = new Status(Optional.empty(), Optional.empty(), Optional.empty());

    /** @param data a {@code Worker_Status_Data} */
    static Status of(JsonNode data, LocalDate asOf) {
        Optional<LocalDate> hired = day(data, "Hire_Date");
        Optional<LocalDate> left = day(data, "Termination_Date")
                .filter(last -> data.path("Terminated").asBoolean()
                        && !data.path("Hire_Rescinded").asBoolean());
        if (!data.path("Active").asBoolean() && left.isEmpty()) {
            boolean rescinded = data.path("Hire_Rescinded").asBoolean();
            return new Status(Optional.empty(), Optional.empty(), hired.filter(day -> !rescinded && day.isAfter(asOf)));
        }
        Change.Event event = data.path("Rehire").asBoolean() ? Change.Event.REHIRE : Change.Event.HIRE;
        return new Status(
                hired.map(day -> new Milestone(event, day)),
                left.map(day -> new Milestone(Change.Event.TERMINATION, day)),
                Optional.empty());
    }

    private static Optional<LocalDate> day(JsonNode data, String name) {
        return Optional.ofNullable(data.path(name).textValue())
                .flatMap(text -> Values.as(new Value.Text(text), Scalar.DATE, null))
                .map(day -> ((Value.Day) day).value());
    }

    /** Stands in for an earlier status that cannot be read: it makes no veteran a new hire, and hides no leaver. */
    Status presumedOn(LocalDate earlier) {
        return new Status(hire.filter(hired -> !hired.day().isAfter(earlier)), Optional.empty(), Optional.empty());
    }
}
