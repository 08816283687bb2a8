package io.hcmconnect.engine.employee.changes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.changes.EmploymentMilestone;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Change.Event;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The changes that take a target from the timeline that it was told to the one that is known now. A change sets its
 * fields from its day until the next change of them that the target has.
 *
 * <p>Say that the target has a salary of 100, and 110 from August. A rise to 105 from June is one change, whose previous
 * value is 100. If August is corrected to 115, the previous value is 110. If August is rescinded, it is 110 too, and the
 * record says 100.
 */
final class PeriodSteps {
    /** The fields that neither service keeps by effective date. */
    private static final Set<String> UNDATED = Stream.of(
                    EmployeeField.USER_NAME,
                    EmployeeField.WORK_EMAIL,
                    EmployeeField.PERSONAL_EMAIL,
                    EmployeeField.WORK_PHONE,
                    EmployeeField.MOBILE_PHONE,
                    EmployeeField.BIRTH_DATE)
            .map(EmployeeField::fieldName)
            .collect(Collectors.toUnmodifiableSet());

    private final String employeeId;
    private final FeedScope scope;
    private final Timeline told;
    private final Timeline known;

    private PeriodSteps(String employeeId, FeedScope scope, Timeline told, Timeline known) {
        this.employeeId = employeeId;
        this.scope = scope;
        this.told = told;
        this.known = known;
    }

    /**
     * @param days those on which either timeline may change, after one on which no dated entry has changed anything
     * @param today one of them, which stands as the effective date of what has none
     */
    static List<Change> between(
            String employeeId,
            FeedScope scope,
            Timeline told,
            Timeline known,
            NavigableSet<LocalDate> days,
            LocalDate today) {
        Set<String> undated = new HashSet<>(UNDATED);
        told.on(days.first())
                .ifPresent(old -> known.on(days.first())
                        .ifPresent(row -> row.properties().stream()
                                .filter(field -> !field.getValue().equals(old.get(field.getKey())))
                                .forEach(field -> undated.add(field.getKey()))));
        return new PeriodSteps(employeeId, scope, told, known.keepingUntil(today, undated, told))
                .through(List.copyOf(days));
    }

    private List<Change> through(List<LocalDate> days) {
        List<Change> steps = new ArrayList<>();
        LocalDate latestChange = days.get(0);
        for (int place = 1; place < days.size(); place++) {
            Day day = new Day(days.get(place - 1), days.get(place));
            day.step().ifPresent(steps::add);
            latestChange =
                    plain(days.get(place - 1)).equals(plain(days.get(place))) ? latestChange : day.effectiveDate();
        }
        // A target that keeps one record a person would otherwise be left with that of a past day.
        Change closing = plain(known.closing());
        if (!steps.isEmpty() && !steps.get(steps.size() - 1).withoutEvent().equals(closing)) {
            steps.add(closing.withEvent(Event.CHANGE, Optional.of(latestChange))
                    .withChanged(List.of(), Optional.of(Json.of("{}"))));
        }
        return steps;
    }

    private Change plain(LocalDate day) {
        return scope.change(employeeId, known.on(day));
    }

    private static JsonNode value(Optional<ObjectNode> row, String field) {
        return row.map(values -> values.get(field)).orElse(NullNode.getInstance());
    }

    /** One day, against the last before it on which anything may have changed. */
    private final class Day {
        private final LocalDate day;
        private final Optional<ObjectNode> toldEarlier;
        private final Optional<ObjectNode> toldRow;
        private final Optional<ObjectNode> earlier;
        private final Optional<ObjectNode> row;
        private final Optional<EmploymentMilestone> toldMilestone;
        private final Optional<EmploymentMilestone> milestone;

        /** Whether the target was told of a move into or out of the feed on this day. */
        private final boolean toldOfMove;

        Day(LocalDate before, LocalDate day) {
            this.day = day;
            toldEarlier = told.on(before);
            toldRow = told.on(day);
            earlier = known.on(before);
            row = known.on(day);
            toldOfMove = scope.includes(toldEarlier) != scope.includes(toldRow);
            toldMilestone = told.milestoneOn(day).filter(any -> toldOfMove || scope.includes(toldRow));
            milestone = known.milestoneOn(day);
        }

        LocalDate effectiveDate() {
            return milestone
                    .or(() -> toldMilestone)
                    .map(EmploymentMilestone::day)
                    .orElse(day);
        }

        Optional<Change> step() {
            boolean held = scope.includes(toldOfMove ? toldRow : earlier);
            if (!held && !scope.includes(row)) {
                return Optional.empty();
            }
            // The target has missed whatever changed while the person was outside the filter.
            boolean comesIn = !held && earlier.isPresent();
            ObjectNode previous = JsonTrees.object();
            scope.columns().forEach((name, field) -> {
                JsonNode old = value(wasToldOf(field) ? toldRow : earlier, field);
                if (comesIn || !old.equals(value(row, field))) {
                    previous.set(name, old);
                }
            });
            List<String> changed =
                    previous.propertyStream().map(Map.Entry::getKey).toList();
            return ofEmployment()
                    .or(() -> held == scope.includes(row) ? ofFields(changed) : Optional.of(ofMove()))
                    .map(event -> event.of(plain(day)).withChanged(changed, Optional.of(JsonTrees.write(previous))));
        }

        private boolean wasToldOf(String field) {
            return toldOfMove
                    || (scope.includes(toldRow) && !value(toldEarlier, field).equals(value(toldRow, field)));
        }

        private Optional<LifecycleEvent> ofEmployment() {
            if (milestone.isPresent() && toldMilestone.isEmpty()) {
                return milestone
                        .filter(fresh -> fresh.isTermination() || scope.includes(row))
                        .map(fresh -> new LifecycleEvent(
                                fresh.event(), fresh.day(), laterDayOf(fresh).map(EmploymentMilestone::undone)));
            }
            return toldMilestone
                    .filter(old -> !known.career().has(old) && !wasBroughtForward(old))
                    .map(old -> new LifecycleEvent(Event.RESCINDED, old.day(), Optional.of(old.undone())));
        }

        /** The milestone as it was told, if it has been brought forward. */
        private Optional<EmploymentMilestone> laterDayOf(EmploymentMilestone fresh) {
            return told.career().happenedBy(told.closing()).stream()
                    .filter(old -> old.showsOn().isAfter(fresh.showsOn()))
                    .findFirst()
                    .filter(old -> old.isLike(fresh)
                            && !known.career().has(old)
                            && !told.career().has(fresh));
        }

        private boolean wasBroughtForward(EmploymentMilestone old) {
            return known.career().happenedBy(day).stream()
                    .reduce((first, second) -> second)
                    .flatMap(this::laterDayOf)
                    .equals(Optional.of(old));
        }

        private LifecycleEvent ofMove() {
            return toldOfMove
                    ? new LifecycleEvent(Event.RESCINDED, effectiveDate(), Optional.of(undone()))
                    : new LifecycleEvent(
                            scope.includes(row) ? Event.ENTERED : Event.EXITED, effectiveDate(), Optional.empty());
        }

        private Optional<LifecycleEvent> ofFields(List<String> changed) {
            List<String> fields = changed.stream().map(scope.columns()::get).toList();
            boolean corrects = fields.stream().anyMatch(this::wasToldOf);
            boolean rescinds = !toldOfMove
                    && toldMilestone.isEmpty()
                    && fields.stream()
                            .allMatch(field ->
                                    wasToldOf(field) && value(earlier, field).equals(value(row, field)));
            return Optional.of(new LifecycleEvent(
                            rescinds ? Event.RESCINDED : Event.CHANGE,
                            effectiveDate(),
                            Optional.of(undone()).filter(any -> corrects)))
                    .filter(any -> !fields.isEmpty());
        }

        /** What the target was told of this day. */
        private Change.Undone undone() {
            Event move = scope.includes(toldRow) ? Event.ENTERED : Event.EXITED;
            return toldMilestone
                    .map(EmploymentMilestone::undone)
                    .orElse(new Change.Undone(toldOfMove ? move : Event.CHANGE, day));
        }
    }
}
