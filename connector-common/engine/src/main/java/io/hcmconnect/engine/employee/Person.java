package io.hcmconnect.engine.employee;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.spi.SupportedFor;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Somebody with an employee ID.
 *
 * @param employments at least one, in any order. Those that cannot be {@linkplain #employmentOn chosen} may be left out.
 */
@SupportedFor(CONNECTORS)
public record Person(String employeeId, List<Employment> employments) {

    public Person {
        employments = List.copyOf(employments);
        if (employments.isEmpty()) {
            throw new IllegalArgumentException("A person needs an employment.");
        }
    }

    /**
     * The employment that stands for the person: one that is under way, or else the next to start, or else the last to
     * have ended. Among equals the {@linkplain Employment.Kind kind} decides, and then the earlier start, so that taking
     * a second job changes nothing.
     */
    public Employment employmentOn(LocalDate day) {
        return employments.size() == 1
                ? employments.get(0)
                : Collections.min(
                        employments,
                        Comparator.comparing((Employment employment) -> rank(employment, day), Rank.ORDER)
                                .thenComparing(Employment::kind)
                                .thenComparing(employment -> employment.start().orElse(LocalDate.MAX))
                                .thenComparing(Employment::id));
    }

    /** With only the employments that have begun by a day, if any has. */
    public Optional<Person> begunBy(LocalDate day) {
        List<Employment> begun = employments.stream()
                .filter(employment -> !employment.statusOn(day).equals(Optional.of(EmployeeStatus.PRE_HIRE)))
                .toList();
        return begun.isEmpty() ? Optional.empty() : Optional.of(new Person(employeeId, begun));
    }

    private record Rank(int phase, long distance) {
        static final Comparator<Rank> ORDER =
                Comparator.comparingInt(Rank::phase).thenComparingLong(Rank::distance);
    }

    private static Rank rank(Employment employment, LocalDate day) {
        // An employment whose status is unreadable may be current, so it ranks above one that has ended.
        return employment
                .statusOn(day)
                .map(status -> switch (status) {
                    case ACTIVE, ON_LEAVE -> new Rank(0, 0);
                    case PRE_HIRE ->
                        new Rank(2, employment.start().orElseThrow().toEpochDay());
                    case TERMINATED ->
                        new Rank(3, -employment.end().orElse(LocalDate.MIN).toEpochDay());
                })
                .orElse(new Rank(1, 0));
    }
}
