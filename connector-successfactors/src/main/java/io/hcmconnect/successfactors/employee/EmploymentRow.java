package io.hcmconnect.successfactors.employee;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.path.FieldPath;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One {@code EmpEmployment} as it was sent. It is undated: after a rehire its dates are those of the latest spell,
 * whatever the day of the read. Only its job is that day's.
 */
record EmploymentRow(JsonNode json) {
    static List<EmploymentRow> allOf(JsonNode person) {
        return FieldPath.members(person.get("employmentNav")).stream()
                .filter(row -> row.isObject() && row.path("isECRecord").asBoolean(true))
                .map(EmploymentRow::new)
                .toList();
    }

    static Optional<LocalDate> date(JsonNode row, String property) {
        return Optional.ofNullable(row.path(property).textValue()).map(text -> LocalDate.parse(text.substring(0, 10)));
    }

    String userId() {
        return json.path("userId").asText();
    }

    Optional<LocalDate> start() {
        return date(json, "startDate");
    }

    /** An end before the start is left over from before a rehire. */
    Optional<LocalDate> end() {
        return date(json, "endDate")
                .filter(end ->
                        start().filter(start -> end.plusDays(1).isBefore(start)).isEmpty());
    }

    boolean isContingent() {
        return json.path("isContingentWorker").asBoolean(false);
    }

    boolean isGlobalAssignment() {
        return json.path("assignmentClass").asText().equals("GA");
    }

    /** The job record. If it changed several times on one day, this is the last change. */
    Optional<JsonNode> job() {
        return FieldPath.members(json.get("jobInfoNav")).stream()
                .filter(JsonNode::isObject)
                .max(Comparator.comparingLong(job -> job.path("seqNumber").asLong()));
    }

    /** Whether only the history of its jobs tells where it stands on that day. */
    boolean needsHistory(LocalDate day) {
        return job().isEmpty() || start().filter(day::isBefore).isPresent();
    }

    /** Whether both are standard employments, and have a day in common. */
    boolean isConcurrentWith(EmploymentRow other) {
        return !userId().equals(other.userId())
                && !isGlobalAssignment()
                && !other.isGlobalAssignment()
                && !endsBefore(other)
                && !other.endsBefore(this);
    }

    private boolean endsBefore(EmploymentRow other) {
        return end().filter(end -> other.start().filter(end::isBefore).isPresent())
                .isPresent();
    }
}
