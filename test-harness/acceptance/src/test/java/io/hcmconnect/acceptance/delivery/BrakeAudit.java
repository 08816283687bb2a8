package io.hcmconnect.acceptance.delivery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts what one target loses, and holds that against the default brake. */
final class BrakeAudit {
    /** In a company this small, a tenth is always less. */
    private static final int ALWAYS_PASS = 10;

    private static final String DELETED = "deleted";

    /** A row that is deleted, or one of its fields that is emptied. */
    private record Harm(String place, String what) {}

    private record Done(Instant time, Harm harm, boolean approved) {}

    private final World world;
    private final Blueprint flow;
    private final List<Done> done = new ArrayList<>();
    private final Set<Harm> unforeseeable = new HashSet<>();
    /** The ledger cannot tell a row that was removed from one that was only disabled, and still has its values. */
    private final Map<String, ObjectNode> lastRows = new HashMap<>();

    private Set<Harm> held = Set.of();

    BrakeAudit(World world, Blueprint flow) {
        this.world = world;
        this.flow = flow;
    }

    void check(Observation run) {
        boolean approved = run.approves();
        lastRows.putAll(run.before());
        lastRows.putAll(run.after());
        Instant now = world.hostClock.instant();
        done.removeIf(
                old -> (flow.kind() == FlowKind.FULL_EXPORT && old.harm().what().equals(DELETED))
                        || !old.time().isAfter(now.minus(Duration.ofHours(24))));
        List<Harm> harms = harms(run, run.before(), run::heldAt)
                .filter(harm -> !unforeseeable.remove(harm))
                .toList();
        if (approved) {
            // Whoever approves is told of the day's earlier harm too.
            done.replaceAll(old -> new Done(old.time(), old.harm(), true));
        }
        harms.forEach(harm -> done.add(new Done(now, harm, approved && held.contains(harm))));
        for (String what : harms.stream().map(Harm::what).distinct().toList()) {
            long inRun = harms.stream()
                    .filter(harm -> harm.what().equals(what) && !(approved && held.contains(harm)))
                    .count();
            long inDay = done.stream()
                    .filter(one -> one.harm().what().equals(what) && !one.approved())
                    .count();
            if (flow.kind() == FlowKind.FULL_EXPORT && what.equals(DELETED)) {
                inDay = Math.min(inDay, run.before().size() - run.after().size());
            }
            if (inRun > 0
                    && (inDay > ALWAYS_PASS
                            || (inRun >= 2
                                    && inRun == run.before().size()
                                    && (!what.equals(DELETED) || run.after().isEmpty())))) {
                throw new AssertionError("More harm than the brake allows: %s, %d of %d in this run and %d in a day."
                        .formatted(what, inRun, run.before().size(), inDay));
            }
        }
        if (run.outcome().ending() == Outcome.Ending.HELD) {
            held = pending(run).collect(Collectors.toSet());
        }
    }

    /** Whether what is held, with the last day's harm, is over the limit or befalls every row that it could. */
    boolean justifiesHolding(Observation run, Predicate<String> abandoned) {
        Map<String, ObjectNode> returning = new HashMap<>(lastRows);
        returning.keySet().retainAll(run.expected().places());
        returning.putAll(run.before());
        List<Harm> pending = pending(run, returning).toList();
        return pending.stream().map(Harm::what).distinct().anyMatch(what -> {
            Set<String> places = pending.stream()
                    .filter(harm -> harm.what().equals(what))
                    .map(Harm::place)
                    .collect(Collectors.toSet());
            long earlier =
                    done.stream().filter(one -> one.harm().what().equals(what)).count();
            Stream<String> exposed = what.equals(DELETED)
                    ? run.before().keySet().stream()
                    : returning.keySet().stream()
                            .filter(place -> Cell.isFilled(returning.get(place), what)
                                    && !pending.contains(new Harm(place, DELETED)));
            return places.size() + earlier > ALWAYS_PASS
                    || exposed.filter(abandoned.negate()).allMatch(places::contains);
        });
    }

    /** An older state file knows neither what the last day has done, nor that these rows and values are there to lose. */
    void forget(Set<String> places, Set<Cell> cells) {
        done.clear();
        places.forEach(place -> unforeseeable.add(new Harm(place, DELETED)));
        cells.forEach(cell -> unforeseeable.add(new Harm(cell.place(), cell.field())));
    }

    /** Whether it would destroy something to bring this place up to date. */
    static boolean isHarmful(Observation run, String place) {
        return pending(run).anyMatch(harm -> harm.place().equals(place));
    }

    private static Stream<Harm> pending(Observation run) {
        return pending(run, run.before());
    }

    private static Stream<Harm> pending(Observation run, Map<String, ObjectNode> rows) {
        return harms(
                run,
                rows,
                place -> run.expected().claimants(place).stream().findFirst().map(run.expected()::rowOf));
    }

    private static Stream<Harm> harms(
            Observation run, Map<String, ObjectNode> rows, Function<String, Optional<ObjectNode>> then) {
        return rows.entrySet().stream()
                .flatMap(row -> then.apply(row.getKey())
                        .map(later -> Cell.FIELDS.stream()
                                .filter(field -> Cell.isFilled(run.expected().mapped(row.getValue()), field)
                                        && Cell.isEmptied(later, field)))
                        .orElse(Stream.of(DELETED))
                        .map(what -> new Harm(row.getKey(), what)));
    }
}
