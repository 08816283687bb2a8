package io.hcmconnect.acceptance.delivery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.delivery.KeyState;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds one target against the model. Whatever a run writes must be right. After a settled run, each place must be
 * right too, or else both of these are so: the run has said that it is not, naming the person, and the model knows a
 * cause for that.
 */
final class TargetAudit {
    private final World world;
    private final Blueprint flow;
    /** Every record that the source ever showed, as it last did. */
    private final Map<String, SourceRecord> known;
    /** The places with a row left behind, of which a warning has told. */
    private final Set<String> disclosed = new HashSet<>();

    /** The values that were written after the copy of a state file that has been restored. */
    private final Set<Cell> forgotten = new HashSet<>();

    /** The cells that the flow must take for filled, whatever they hold: it has not seen what became of their values. */
    private final Set<Cell> doubted = new HashSet<>();

    private Set<Cell> doubtedInBackup = Set.of();

    TargetAudit(World world, Blueprint flow, Map<String, SourceRecord> known) {
        this.world = world;
        this.flow = flow;
        this.known = known;
    }

    void check(Observation run) {
        checkRows(run);
        Set<Cell> filled = Cell.filledIn(run.before());
        if (run.trouble().any()) {
            doubted.addAll(filled);
            run.expected()
                    .places()
                    .forEach(place -> run.expected().claimants(place).stream()
                            .map(record ->
                                    Cell.filledIn(Map.of(place, run.expected().rowOf(record))))
                            .forEach(doubted::addAll));
        } else if (run.expected().design().email() == Design.Email.UNMAPPED) {
            // Whether a POST or a write keeps a field that has left the map is for the target to know.
            filled.stream()
                    .filter(cell -> cell.field().equals(Table.EMAIL))
                    .filter(cell -> run.heldAt(cell.place())
                            .filter(row -> !row.has(Table.EMAIL))
                            .isPresent())
                    .forEach(doubted::add);
        } else {
            doubted.removeIf(cell -> wasWritten(run, cell.place()));
        }
    }

    /** Whether bringing the place up to date would empty a cell that is in doubt. */
    boolean seemsHarmful(Observation run, String place) {
        Expectation expected = run.expected();
        return Cell.FIELDS.stream()
                .filter(field -> doubted.contains(new Cell(place, field)))
                .filter(field -> !field.equals(Table.EMAIL) || expected.design().email() != Design.Email.UNMAPPED)
                .anyMatch(field -> expected.claimants(place).stream()
                        .anyMatch(record -> Cell.isEmptied(expected.rowOf(record), field)));
    }

    void backUp(Map<String, ObjectNode> rows) {
        doubtedInBackup = new HashSet<>(doubted);
        doubtedInBackup.addAll(Cell.filledIn(rows));
    }

    private void checkRows(Observation run) {
        for (String place : run.changedPlaces()) {
            disclosed.remove(place);
            require(
                    isRight(run, place) || isBlindGuess(run, place) || isVacatedForParked(run, place),
                    "A wrong write",
                    run,
                    place);
        }
        run.after().keySet().stream()
                .filter(place -> ownerOf(run, place)
                        .filter(owner -> (run.outcome().warnsOf(owner) && isLeftBehind(run, place, owner))
                                || isKeptOrphan(run, place, owner))
                        .isPresent())
                .forEach(disclosed::add);
        if (!run.outcome().isSettled()) {
            return;
        }
        for (String place : run.places()) {
            if (run.isWhole() || (isResent(run, place) && !(isBlindGuess(run, place) && wasWritten(run, place)))) {
                require(isRight(run, place) || isExcused(run, place), "A silent difference", run, place);
            }
        }
    }

    /** An older state file knows nothing of these, and the warning of its return tells of them all. */
    void forget(Set<String> places, Set<Cell> cells) {
        disclosed.addAll(places);
        forgotten.addAll(cells);
        doubted.addAll(doubtedInBackup);
    }

    private boolean isRight(Observation run, String place) {
        Expectation expected = run.expected();
        List<String> stale = Cell.FIELDS.stream()
                .filter(field -> forgotten.contains(new Cell(place, field)))
                .filter(field -> expected.claimants(place).stream()
                        .anyMatch(record -> Cell.isEmptied(expected.rowOf(record), field)))
                .toList();
        return expected.isMetBy(place, run.heldAt(place))
                || expected.isMetBy(
                        place, run.heldAt(place).map(row -> row.deepCopy().remove(stale)));
    }

    /** Whether the flow no longer counts the row as its own. */
    boolean isAbandoned(Observation run, String place) {
        return isDisclosed(place)
                || (flow.readsNews()
                        && !flow.source().hasKeys()
                        && run.expected().claimants(place).isEmpty());
    }

    boolean isDisclosed(String place) {
        return disclosed.contains(place);
    }

    private void require(boolean holds, String fault, Observation run, String place) {
        if (!holds) {
            throw new AssertionError("%s at %s: the target has %s, and should have %s."
                    .formatted(
                            fault,
                            place,
                            run.after().get(place),
                            run.expected().claimants(place).stream()
                                    .map(run.expected()::rowOf)
                                    .toList()));
        }
    }

    private boolean isResent(Observation run, String place) {
        return flow.kind() != FlowKind.ONCE
                && run.expected().claimants(place).stream()
                        .anyMatch(record -> run.request().employeeIds().contains(record.employeeId()));
    }

    private static boolean wasWritten(Observation run, String place) {
        return run.arrivals().stream().anyMatch(arrival -> arrival.place().equals(place) && !arrival.deletes());
    }

    /** A run cannot know of a rival for a place whom the source hides, nor what a hidden edit has done to a delta. */
    private boolean isBlindGuess(Observation run, String place) {
        boolean shared = run.expected().design().id() == Design.Id.PERSON
                && concerned(run, place)
                        .anyMatch(one -> known.values().stream()
                                .anyMatch(other -> other.person().equals(one.person())
                                        && !other.key().equals(one.key())));
        return (shared || !flow.isMapped()) && (isHidden(run, place) || (shared && !run.isWhole()));
    }

    /** A record that the map refuses has no address, so it cannot keep the row of a predecessor from being deleted. */
    private boolean isVacatedForParked(Observation run, String place) {
        Optional<String> gone = ownerOf(run.before().get(place)).map(SourceRecord::key);
        return run.heldAt(place).isEmpty()
                && run.expected().claimants(place).stream()
                        .allMatch(heir -> run.expected().refuses(heir) && !gone.equals(Optional.of(heir.key())));
    }

    private boolean isExcused(Observation run, String place) {
        List<SourceRecord> claimants = run.expected().claimants(place);
        if (isHidden(run, place)
                || isHeld(run, place)
                || concerned(run, place)
                        .anyMatch(record -> isParked(run, record) && hasCauseToPark(run, place, record))) {
            return true;
        }
        Optional<SourceRecord> owner = ownerOf(run, place);
        if (flow.kind() == FlowKind.ONCE) {
            return owner.isPresent();
        }
        return claimants.isEmpty()
                && owner.isPresent()
                && (disclosed.contains(place)
                        || isOrphanAccountedFor(run, place, owner.get())
                        || (flow.readsNews() && isUnknowable(run, owner.get())));
    }

    /** A flow that deletes orphans may park only one that the target refuses, or that is under a path which it no longer has. */
    private boolean isOrphanAccountedFor(Observation run, String place, SourceRecord owner) {
        Outcome outcome = run.outcome();
        return switch (flow.orphans()) {
            case KEEP -> !run.expected().placeOf(owner).equals(place);
            case UNSTATED -> outcome.setsAsideOrphanOf(owner, KeyState.Status.PARKED);
            case DELETE ->
                outcome.setsAsideOrphanOf(owner, KeyState.Status.HELD)
                        || awaitsAParkedDelete(run, place, owner)
                        || (outcome.setsAsideOrphanOf(owner, KeyState.Status.PARKED)
                                && (run.trouble().refusedPlace().equals(Optional.of(place))
                                        || !run.expected().design().folder().holds(place)));
        };
    }

    /** The record has gone just as its address changed. A delete there finds nothing, as one at a mistyped path would. */
    private static boolean awaitsAParkedDelete(Observation run, String place, SourceRecord owner) {
        String address = run.expected().placeOf(owner);
        return run.outcome().parks(owner)
                && !address.equals(place)
                && run.expected().claimants(address).isEmpty()
                && !run.before().containsKey(address);
    }

    /** News says nothing of whom it lacks. Without a key, it cannot tell that a row has moved either. */
    private boolean isUnknowable(Observation run, SourceRecord owner) {
        return !run.expected().records().containsKey(owner.key())
                || !flow.source().hasKeys();
    }

    private boolean isHidden(Observation run, String place) {
        return flow.followsChanges() && concerned(run, place).anyMatch(record -> world.hides(record.person()));
    }

    /** Only what is destructive may be held, but a file goes whole or not at all. */
    private boolean isHeld(Observation run, String place) {
        if (flow.receiver().takesWholeRuns()) {
            return run.outcome().ending() == Outcome.Ending.HELD
                    && run.arrivals().isEmpty();
        }
        return concerned(run, place).anyMatch(run.outcome()::holds)
                || (!flow.source().hasKeys()
                        && run.outcome().ending() == Outcome.Ending.HELD
                        && (BrakeAudit.isHarmful(run, place) || seemsHarmful(run, place)));
    }

    private boolean isParked(Observation run, SourceRecord record) {
        return flow.source().hasKeys()
                ? run.outcome().parks(record)
                : run.outcome().parksAny();
    }

    private boolean hasCauseToPark(Observation run, String place, SourceRecord record) {
        Expectation expected = run.expected();
        String own = expected.placeOf(record);
        boolean claims =
                expected.claimants(own).stream().anyMatch(other -> other.key().equals(record.key()));
        boolean occupied = ownerOf(run, own)
                .filter(owner -> !owner.key().equals(record.key()))
                .isPresent();
        return run.trouble()
                        .refusedPlace()
                        .filter(refused -> refused.equals(place) || refused.equals(own))
                        .isPresent()
                || run.trouble().unreadableKey().equals(Optional.of(record.key()))
                || (claims
                        && (expected.refuses(record) || expected.claimants(own).size() > 1))
                || (!flow.sendsDeletes() && (!claims || occupied))
                || (flow.readsNews() && hasAbsentRival(run, record));
    }

    /** News does not say that a record is gone, so its claim to a place stands. */
    private boolean hasAbsentRival(Observation run, SourceRecord record) {
        Expectation expected = run.expected();
        return known.values().stream()
                .anyMatch(other -> !expected.records().containsKey(other.key())
                        && expected.placeOf(other).equals(expected.placeOf(record)));
    }

    /** It stays kept if the flow later returns to that path. */
    private boolean isKeptOrphan(Observation run, String place, SourceRecord owner) {
        return flow.orphans() == Blueprint.Orphans.KEEP
                && run.outcome().ending() == Outcome.Ending.COMPLETE
                && run.isWhole()
                && !run.expected().placeOf(owner).equals(place);
    }

    /** The record has moved, or it is gone from a flow that does not delete. */
    private boolean isLeftBehind(Observation run, String place, SourceRecord owner) {
        return !run.expected().placeOf(owner).equals(place)
                || (!flow.sendsDeletes() && !run.expected().records().containsKey(owner.key()));
    }

    private Stream<SourceRecord> concerned(Observation run, String place) {
        return Stream.concat(
                run.expected().claimants(place).stream(),
                Stream.of(run.before().get(place), run.after().get(place)).flatMap(row -> ownerOf(row).stream()));
    }

    private Optional<SourceRecord> ownerOf(Observation run, String place) {
        return ownerOf(run.after().get(place));
    }

    private Optional<SourceRecord> ownerOf(@Nullable ObjectNode row) {
        return Optional.ofNullable(row)
                .map(held -> known.get(held.path(Table.REF).asText()));
    }
}
