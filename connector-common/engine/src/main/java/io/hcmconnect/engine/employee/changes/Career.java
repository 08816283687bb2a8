package io.hcmconnect.engine.employee.changes;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.engine.changes.EmploymentMilestone;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * When a person joins and leaves, over all of their employments, in the past and the future.
 *
 * @param milestones oldest first: a hire, and then terminations and rehires in turn
 */
@SupportedFor(CONNECTORS)
public record Career(List<EmploymentMilestone> milestones) {
    public static final Career NONE = new Career(List.of());

    /** Days of employment. The last is included, and is {@link LocalDate#MAX} if there is no end. */
    public record Spell(LocalDate first, LocalDate last) {}

    public Career {
        milestones = List.copyOf(milestones);
    }

    /** Spells that overlap or touch are one, so a conversion, a transfer or the end of a second job makes no leaver. */
    public static Career of(Collection<Spell> spells) {
        List<EmploymentMilestone> milestones = new ArrayList<>();
        LocalDate last = LocalDate.MAX;
        for (Spell spell :
                spells.stream().sorted(Comparator.comparing(Spell::first)).toList()) {
            if (milestones.isEmpty()) {
                milestones.add(new EmploymentMilestone(Change.Event.HIRE, spell.first()));
                last = spell.last();
            } else if (spell.first().minusDays(1).isAfter(last)) {
                milestones.add(new EmploymentMilestone(Change.Event.TERMINATION, last));
                milestones.add(new EmploymentMilestone(Change.Event.REHIRE, spell.first()));
            }
            last = spell.last().isAfter(last) ? spell.last() : last;
        }
        if (!last.equals(LocalDate.MAX)) {
            milestones.add(new EmploymentMilestone(Change.Event.TERMINATION, last));
        }
        return new Career(milestones);
    }

    /** The day whose values a day's record has: that day, or for a pre-hire the first one. */
    public LocalDate shownOn(LocalDate day) {
        return milestones.stream()
                .filter(milestone -> milestone.showsOn().isAfter(day))
                .findFirst()
                .filter(next -> !next.isTermination())
                .map(EmploymentMilestone::day)
                .orElse(day);
    }

    /** The milestones that the record of this day already reflects. */
    List<EmploymentMilestone> happenedBy(LocalDate day) {
        return milestones.stream()
                .filter(milestone -> !milestone.showsOn().isAfter(day))
                .toList();
    }

    Optional<EmploymentMilestone> showingFrom(LocalDate day) {
        return milestones.stream()
                .filter(milestone -> milestone.showsOn().equals(day))
                .findFirst();
    }

    boolean hasBegunBy(LocalDate day) {
        return !milestones.isEmpty() && !milestones.get(0).day().isAfter(day);
    }

    /** A hire that has become a rehire, as an earlier employment was added, is still the same. */
    boolean has(EmploymentMilestone milestone) {
        return milestones.stream()
                .anyMatch(own -> own.isLike(milestone) && own.day().equals(milestone.day()));
    }

    /** The day whose record closes a pay period. A termination on its last day belongs to it, and shows a day later. */
    LocalDate closing(LocalDate lastDay) {
        return has(new EmploymentMilestone(Change.Event.TERMINATION, lastDay)) ? lastDay.plusDays(1) : lastDay;
    }
}
