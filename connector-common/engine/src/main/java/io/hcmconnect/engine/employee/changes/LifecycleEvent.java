package io.hcmconnect.engine.employee.changes;

import io.hcmconnect.engine.changes.EmploymentMilestone;
import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Something that has happened to a person's employment. */
record LifecycleEvent(Change.Event event, LocalDate day, Optional<Change.Undone> undoes) {
    /**
     * The events that lead from what was known on one day to what is known on another: first what is taken back, and
     * then what is new, oldest first.
     *
     * <p>Say that a termination of 31 March had happened. If it now says 15 March, that is a termination which undoes
     * the first. If it says a day that is still ahead, it is postponed. If it is gone, it is rescinded.
     */
    static List<LifecycleEvent> between(Career before, LocalDate formerDay, Career now, LocalDate today) {
        Career told = new Career(before.happenedBy(formerDay));
        // A move to the west can take somebody's day back, which undoes nothing.
        Career happened = new Career(now.milestones().stream()
                .filter(milestone -> !milestone.showsOn().isAfter(today) || told.has(milestone))
                .toList());
        List<EmploymentMilestone> gone = new ArrayList<>(told.milestones());
        gone.removeIf(happened::has);
        List<EmploymentMilestone> coming = new ArrayList<>(now.milestones());
        coming.removeIf(milestone -> happened.has(milestone) || before.has(milestone));
        List<LifecycleEvent> events = new ArrayList<>();
        for (EmploymentMilestone fresh : happened.milestones()) {
            if (!told.has(fresh)) {
                Optional<Change.Undone> corrected = take(gone, fresh.event()).map(EmploymentMilestone::undone);
                // Somebody whose first day is corrected does not join again.
                boolean sameStart = corrected.isPresent() && !fresh.isTermination();
                events.add(new LifecycleEvent(sameStart ? Change.Event.CHANGE : fresh.event(), fresh.day(), corrected));
            }
        }
        for (EmploymentMilestone undone : gone) {
            Optional<EmploymentMilestone> later = take(coming, undone.event());
            events.add(
                    0,
                    new LifecycleEvent(
                            later.isPresent() ? Change.Event.POSTPONED : Change.Event.RESCINDED,
                            later.orElse(undone).day(),
                            Optional.of(undone.undone())));
        }
        return events;
    }

    private static Optional<EmploymentMilestone> take(List<EmploymentMilestone> milestones, Change.Event event) {
        Optional<EmploymentMilestone> first = milestones.stream()
                .filter(milestone -> milestone.event() == event)
                .findFirst();
        first.ifPresent(milestones::remove);
        return first;
    }

    boolean isJoining() {
        return event == Change.Event.HIRE || event == Change.Event.REHIRE;
    }

    Change of(Change record) {
        return record.withEvent(event, Optional.of(day)).undoing(undoes);
    }
}
