package io.hcmconnect.server.api;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The fields at a level and at all below it, nearest first. Navigations lead in circles, so those of each object are
 * followed only where it is first met: {@code userNav/lastName} and {@code managerUserNav/lastName} are both found,
 * but only {@code userNav} is followed further.
 *
 * @param partial whether some levels were not looked at
 */
record FieldWalk(List<FieldLevel.Member> found, boolean partial) {
    /** Each new object may cost a request. Its answer is cached, so the next search gets further. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final int MOST_FOUND = 20_000;

    /** @param above the structures on the way to it, which it must not repeat */
    private record Stop(FieldLevel level, List<Structure> above, boolean leadsOn) {}

    static FieldWalk from(FieldLevel start, Predicate<FieldLevel.Member> wanted, Clock clock) {
        Instant deadline = clock.instant().plus(PATIENCE);
        List<FieldLevel.Member> found = new ArrayList<>();
        Set<Structure> met = new HashSet<>(Set.of(start.structure()));
        Queue<Stop> stops = new ArrayDeque<>(List.of(new Stop(start, List.of(), true)));
        boolean skipped = false;
        do {
            Stop stop = stops.remove();
            try {
                List<FieldLevel.Member> members = stop.level().members();
                members.stream().filter(wanted).forEach(found::add);
                if (stop.leadsOn()) {
                    members.forEach(
                            member -> member.below().ifPresent(level -> stops.add(next(stop, member, level, met))));
                }
            } catch (ConnectorException e) {
                if (stop.above().isEmpty()) {
                    throw e;
                }
                skipped = true; // One object that the account may not see must not end the search.
            }
        } while (!stops.isEmpty()
                && found.size() < MOST_FOUND
                && clock.instant().isBefore(deadline));
        return new FieldWalk(found, skipped || !stops.isEmpty());
    }

    private static Stop next(Stop from, FieldLevel.Member member, FieldLevel level, Set<Structure> met) {
        List<Structure> above = Stream.concat(
                        from.above().stream(), Stream.of(from.level().structure()))
                .toList();
        return new Stop(
                level,
                above,
                member.field().is(Field.Trait.NAVIGATION)
                        ? met.add(level.structure())
                        : !above.contains(level.structure()));
    }
}
