package io.hcmconnect.successfactors.employee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.Employment;
import io.hcmconnect.engine.employee.Employment.Kind;
import io.hcmconnect.engine.employee.Employment.Standing;
import io.hcmconnect.engine.employee.Person;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns a {@code PerPerson} into the employments of one day. It sends nothing.
 *
 * @param sources by field name. The worker type and the dates are worked out here, unless they have a source.
 * @param preHires whether a coming rehire counts
 */
record Employments(Map<String, FieldSource> sources, LocalDate day, boolean preHires, FollowUps followUps) {
    static final String START = DefaultSources.EMPLOYMENT + "startDate";
    static final String END = DefaultSources.EMPLOYMENT + "endDate";
    static final String STATUS = DefaultSources.JOB + "emplStatusNav/externalCode";
    static final String JOB_SEQUENCE = DefaultSources.JOB + "seqNumber";

    /** No read can do without these. */
    static final List<String> KEY_PATHS = List.of(PersonPaths.PERSON_ID, DefaultSources.EMPLOYMENT + "userId");

    /** What the choice among employments goes by, where the tenant has it. */
    static final List<String> CHOICE_PATHS = List.of(
            START,
            END,
            DefaultSources.EMPLOYMENT + "assignmentClass",
            DefaultSources.EMPLOYMENT + "isContingentWorker",
            DefaultSources.EMPLOYMENT + "isECRecord",
            JOB_SEQUENCE,
            STATUS);

    /** An employment with the dates and the standing of the day. */
    private record Placed(
            EmploymentRow row, Kind kind, Optional<LocalDate> start, Optional<LocalDate> end, Standing standing) {}

    static String idOf(JsonNode person) {
        return person.path(PersonPaths.PERSON_ID).asText();
    }

    /** Absent for somebody who is no employee, such as a dependant or a hire that was rescinded. */
    Optional<Person> of(ObjectNode person) {
        List<EmploymentRow> rows = EmploymentRow.allOf(person);
        boolean onPayroll = rows.stream()
                .anyMatch(row -> !row.isContingent()
                        && row.job()
                                .filter(job -> JobStatus.of(job) != Standing.ENDED)
                                .isPresent());
        List<Placed> all = rows.stream()
                .filter(row -> !followUps.abandoned().contains(row.userId())
                        || row.end().isPresent())
                .map(row -> placed(row, kind(row, onPayroll)))
                .toList();

        List<Employment> employments = all.stream()
                .map(one -> new Employment(
                        one.row.userId(), one.kind, one.start, one.end, standing(one, all), values(person, one, all)))
                .toList();
        return employments.isEmpty() ? Optional.empty() : Optional.of(new Person(idOf(person), employments));
    }

    private Placed placed(EmploymentRow row, Kind kind) {
        Standing ofJob = row.job().map(JobStatus::of).orElse(Standing.UNKNOWN);
        List<JsonNode> history = followUps.jobs().get(row.userId());
        Optional<Spell> spell = history == null ? Optional.empty() : Spell.on(day, Spell.allIn(history), preHires);
        // A rehire on the day after the last leaves no gap among the jobs, and shows only in the employment's own
        // start.
        Optional<LocalDate> start = row.start()
                .filter(own -> !own.isAfter(day)
                        && spell.filter(current -> current.includes(own)).isPresent())
                .or(() -> spell.map(Spell::start))
                .or(row::start);
        Optional<LocalDate> end = spell.isPresent() ? spell.get().end() : row.end();
        Standing standing = ofJob;
        if (history != null && spell.isEmpty()) {
            // A no-show: every job slice says that it is over.
            standing = Standing.ENDED;
        } else if (ofJob == Standing.UNKNOWN && end.filter(day::isAfter).isPresent()) {
            standing = Standing.ENDED;
        } else if (start.filter(day::isBefore).isPresent()
                && (spell.isPresent() || row.job().isEmpty())) {
            // A coming hire or rehire.
            standing = Standing.WORKING;
        } else if (ofJob != Standing.ENDED) {
            // The status outweighs an end date that lingers.
            end = end.filter(last -> !last.isBefore(day));
        }
        return new Placed(row, kind, start, end, standing);
    }

    /** A contract gives way to any job as an employee. Among themselves, contracts rank as employments do. */
    private Kind kind(EmploymentRow row, boolean onPayroll) {
        if (row.isContingent() && onPayroll) {
            return Kind.CONTRACT;
        } else if (row.isGlobalAssignment()) {
            return Kind.ASSIGNMENT;
        }
        return followUps.secondary().contains(row.userId()) ? Kind.ADDITIONAL : Kind.PRIMARY;
    }

    /** A leave during a global assignment is entered on the host's side. */
    private static Standing standing(Placed one, List<Placed> all) {
        boolean dormant = one.row
                .job()
                .map(JobStatus::code)
                .filter(JobStatus.DORMANT::equals)
                .isPresent();
        return dormant
                        && all.stream()
                                .anyMatch(host -> host.kind == Kind.ASSIGNMENT && host.standing == Standing.ON_LEAVE)
                ? Standing.ON_LEAVE
                : one.standing;
    }

    private Map<String, JsonNode> values(ObjectNode person, Placed one, List<Placed> all) {
        Map<String, JsonNode> values = new HashMap<>();
        values.put(
                EmployeeField.WORKER_TYPE.fieldName(),
                TextNode.valueOf(one.row.isContingent() ? EmployeeField.CONTINGENT : EmployeeField.EMPLOYEE));
        hireDate(one, all)
                .ifPresent(
                        first -> values.put(EmployeeField.HIRE_DATE.fieldName(), TextNode.valueOf(first.toString())));
        one.end.ifPresent(
                last -> values.put(EmployeeField.TERMINATION_DATE.fieldName(), TextNode.valueOf(last.toString())));
        JsonNode own = withOnly(person, one.row);
        sources.forEach((name, source) -> {
            // A path that chooses an employment itself, such as the host's, sees them all.
            FieldPath.Step first = source.mainPath().steps().get(0);
            boolean choosesEmployment = first.chooses() && first.name().equals("employmentNav");
            values.compute(
                    name,
                    (key, old) -> source.value()
                            .apply(choosesEmployment ? person : own)
                            .orElse(null));
        });
        return values;
    }

    /** A transfer abroad ends one employment and opens another the next day, and is no new hire. */
    private static Optional<LocalDate> hireDate(Placed one, List<Placed> all) {
        return all.stream()
                .filter(before -> before.kind == one.kind
                        && before.row.isContingent() == one.row.isContingent()
                        && before.end
                                .map(last -> last.plusDays(1))
                                .filter(next -> one.start.equals(Optional.of(next)))
                                .isPresent()
                        && before.start
                                .filter(start ->
                                        one.start.filter(start::isBefore).isPresent())
                                .isPresent())
                .findFirst()
                .flatMap(before -> hireDate(before, all))
                .or(one::start);
    }

    /** The person as if this were the only employment, and its job the only one of the day. */
    static JsonNode withOnly(ObjectNode person, EmploymentRow row) {
        ObjectNode employment = JsonTrees.object().setAll((ObjectNode) row.json());
        employment.set("jobInfoNav", row.job().orElse(null));
        ObjectNode view = JsonTrees.object().setAll(person);
        return view.set("employmentNav", employment);
    }
}
