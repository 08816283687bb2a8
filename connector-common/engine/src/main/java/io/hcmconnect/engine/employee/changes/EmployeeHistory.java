package io.hcmconnect.engine.employee.changes;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Results;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The part of the feeds of {@code Employee} that a connector writes: whom a span of time may have touched, and what the
 * service held about them before. Results are employee IDs, in any order and with repeats. A parameter {@code unreadable}
 * takes the reason for each person who cannot be answered for.
 */
@SupportedFor(CONNECTORS)
public interface EmployeeHistory {
    /** Makes the history of one feed. It sends no data request. */
    @FunctionalInterface
    interface Opener {
        /**
         * @param fields the names of those that the feed reads
         * @param warnings takes each kind of change that turns out not to be visible to this account
         */
        EmployeeHistory open(Set<String> fields, Consumer<String> warnings);
    }

    /**
     * The days on which one person's own data may change.
     *
     * @param all as known at either of two moments
     * @param firstEdited the earliest that an entry between those moments concerns
     */
    record ChangeDays(Set<LocalDate> all, Optional<LocalDate> firstEdited) {
        public static final ChangeDays NONE = new ChangeDays(Set.of(), Optional.empty());
    }

    /** What a service that cannot be read as of an entry moment still knows of some people's former values. */
    @FunctionalInterface
    interface FormerValues {
        /**
         * By field name, those of a day's values that have been replaced since.
         *
         * @param current that day's fields as they are now; absent if the person has none, so that all are replaced
         */
        Map<String, JsonNode> replacedOn(String employeeId, LocalDate day, Optional<ObjectNode> current);
    }

    /** The service's clock. */
    Instant now();

    /** Gives the day of somebody who has no time zone. */
    ZoneId zone();

    /** How far a run must reach back into the one before, if the user asks for this much. */
    default Duration overlap(Duration asked) {
        return asked;
    }

    /** Those whose own data was entered, corrected or rescinded in a span, whatever its effective date. */
    Results<String> edited(Instant from, Instant now);

    /** Those whose own data may differ from the day before's on one of some days. Both are included. */
    Results<String> effective(LocalDate first, LocalDate last, Instant now);

    /**
     * Those who refer to something, such as a manager or a department, whose name was
     * edited in a span or changes on one of some days. There are no such days if the first is after the last.
     */
    Results<String> referring(Instant from, Instant now, LocalDate first, LocalDate last);

    /** Only those whom the service does not show are left out. */
    Map<String, Career> careers(List<String> employeeIds, Instant now, Map<String, String> unreadable);

    /** Why this account cannot learn what the service held at an earlier moment. The methods below are then not called. */
    Optional<String> whyNoPast();

    /** The same as {@link #careers}, as they were known at an earlier moment. */
    default Map<String, Career> formerCareers(List<String> employeeIds, Instant then, Map<String, String> unreadable) {
        return careers(employeeIds, then, unreadable);
    }

    /** For each person, a text that differs whenever what was known of them at a moment does. */
    Map<String, String> versions(List<String> employeeIds, Instant knownAt);

    Map<String, ChangeDays> changeDays(
            List<String> employeeIds, Instant then, Instant now, Map<String, String> unreadable);

    /** Nothing from a service whose {@code Employee} can be read as of an entry moment. */
    default Optional<FormerValues> formerValues(
            List<String> employeeIds, Instant then, Instant now, Map<String, String> unreadable) {
        return Optional.empty();
    }

    /**
     * The time zone in each person's record of a day, as it was known at an earlier moment.
     * Nothing from a service whose {@code Employee} can be read as of an entry moment.
     */
    default Optional<Map<String, String>> formerZones(List<String> employeeIds, LocalDate day, Instant then) {
        return Optional.empty();
    }

    /** The first requests of {@link #edited}. Sends no data request. */
    Plan plan(Instant from, Instant now);
}
