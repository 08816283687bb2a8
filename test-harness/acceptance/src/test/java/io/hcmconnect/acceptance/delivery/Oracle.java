package io.hcmconnect.acceptance.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.flows.RunRequest;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Judges each run of one history. It sees the model, the targets and what the run said, and nothing else. */
final class Oracle {
    /** What is known of one target. */
    private final class Audits {
        final TargetAudit rows = new TargetAudit(world, flow, known);
        final BrakeAudit brake = new BrakeAudit(world, flow);
        final OnceAudit once = new OnceAudit(world, flow);
        /** The rows that the backed-up state knows of. */
        Map<String, ObjectNode> backedUp = Map.of();
        /** The fields of each place that have had a value since. */
        final Set<Cell> filledSince = new HashSet<>();
    }

    private final World world;
    private final Blueprint flow;
    private final Map<String, SourceRecord> known = new TreeMap<>();
    private final List<Audits> targets;
    private Optional<Observation> previous = Optional.empty();
    private Instant previousTime = Instant.EPOCH;
    /** Whether the state has known all along just what the targets hold: no run was disturbed, and no row has moved. */
    private boolean certain = true;

    private boolean ranSinceBackup;
    private boolean restoreUntold;

    Oracle(World world, Blueprint flow) {
        this.world = world;
        this.flow = flow;
        targets = Stream.generate(Audits::new).limit(flow.receiver().targets()).toList();
    }

    /** Comes before each run. */
    Expectation expect(Design design, Map<String, String> overrides) {
        Expectation expected = new Expectation(world, flow, design, overrides);
        known.putAll(expected.records());
        targets.forEach(target -> target.once.observe(expected));
        return expected;
    }

    Set<String> keys() {
        return known.keySet();
    }

    void stateBackedUp() {
        ranSinceBackup = false;
        for (int index = 0; index < targets.size(); index++) {
            Audits target = targets.get(index);
            target.filledSince.clear();
            target.backedUp = new HashMap<>(flow.receiver().holdings(index));
            target.rows.backUp(target.backedUp);
            target.backedUp.keySet().removeIf(target.rows::isDisclosed);
        }
    }

    void stateRestored() {
        certain = false;
        previous = Optional.empty();
        restoreUntold = ranSinceBackup;
        for (int index = 0; index < targets.size(); index++) {
            Audits target = targets.get(index);
            Map<String, ObjectNode> unknown = new HashMap<>(flow.receiver().holdings(index));
            unknown.entrySet()
                    .removeIf(row -> target.backedUp.containsKey(row.getKey())
                            && target.backedUp
                                    .get(row.getKey())
                                    .get(Table.REF)
                                    .equals(row.getValue().get(Table.REF)));
            Set<Cell> cells = new HashSet<>(target.filledSince);
            cells.removeAll(Cell.filledIn(target.backedUp));
            target.rows.forget(unknown.keySet(), cells);
            target.brake.forget(unknown.keySet(), cells);
            target.once.forget();
        }
    }

    void judge(Observation run) {
        Design design = run.expected().design();
        int index = flow.receiver().targetOf(design);
        Audits target = targets.get(index);
        Outcome outcome = run.outcome();
        certain &= !run.trouble().any()
                && !run.isOneOff()
                && previous.stream().allMatch(last -> last.expected().design().addressesAlike(design));
        boolean published = outcome.ending() == Outcome.Ending.COMPLETE
                || (outcome.ending() == Outcome.Ending.HELD && !flow.receiver().takesWholeRuns());
        if (flow.feed() && published && outcome.readEverything() && run.isWhole()) {
            world.fullyRead();
        }
        assertThat(run.arrivals()).as("what went to the other target").allMatch(arrival -> arrival.target() == index);
        checkEnding(run, target);
        target.brake.check(run);
        target.rows.check(run);
        target.filledSince.addAll(Cell.filledIn(run.after()));
        checkCounts(run);
        if (flow.kind() == FlowKind.ONCE) {
            target.once.check(
                    run,
                    previous.filter(last -> last.isClean()
                                    && flow.receiver().targetOf(last.expected().design()) == index)
                            .isPresent());
        }
        if (run.isOneOff()) {
            assertThat(run.arrivals()).as("the deletes of a one-off run").noneMatch(Receiver.Arrival::deletes);
        }
        previous.ifPresent(last -> checkRepeat(last, run));
        previous = Optional.of(run);
        previousTime = world.company.now();
    }

    private void checkEnding(Observation run, Audits target) {
        Outcome outcome = run.outcome();
        if (!run.trouble().any()
                && !(flow.kind() == FlowKind.FULL_EXPORT && run.expected().refusesAny())) {
            assertThat(outcome.isSettled())
                    .as("that an undisturbed run does not fail")
                    .isTrue();
        }
        if (outcome.ending() == Outcome.Ending.HELD
                && certain
                && run.hidden().isEmpty()
                && run.places().stream().noneMatch(place -> target.rows.seemsHarmful(run, place))) {
            assertThat(target.brake.justifiesHolding(run, place -> target.rows.isAbandoned(run, place)))
                    .as("that the brake had cause to hold the run")
                    .isTrue();
        }
        restoreUntold &= outcome.warnings().stream().noneMatch(warning -> warning.contains("old copy"));
        ranSinceBackup |= outcome.isSettled();
        if (outcome.isSettled() && run.isWhole()) {
            assertThat(restoreUntold)
                    .as("that no warning told of the restored state")
                    .isFalse();
        }
    }

    /** What a run does when nothing has been edited since the run before. */
    private void checkRepeat(Observation last, Observation run) {
        if (!last.isWhole()
                || last.trouble().any()
                || !run.isWhole()
                || run.trouble().any()
                || !run.expected().isSameAs(last.expected())) {
            return;
        }
        // A full read can show more harm than was approved.
        boolean reveals = run.outcome().readEverything() && !run.hidden().isEmpty();
        if (last.outcome().ending() == Outcome.Ending.HELD
                && run.approves()
                && (!reveals || last.outcome().readEverything())) {
            assertThat(run.outcome().ending()).as("the end of an approved run").isEqualTo(Outcome.Ending.COMPLETE);
        }
        // A new baseline reads the earlier windows again, whose rows have no key to be remembered by.
        boolean startsOver = run.request().mode() == RunRequest.Mode.SEND_ALL
                || (run.request().mode() == RunRequest.Mode.NEW_BASELINE && flow.kind() == FlowKind.WINDOW);
        if (last.isClean() && flow.skipsUnchanged() && !reveals && !startsOver) {
            assertThat(run.arrivals())
                    .filteredOn(arrival -> !bringsItsEvent(last, arrival))
                    .as("what a run sent after no edits")
                    .isEmpty();
        }
    }

    /** A full read has no events, so a record or a delete of the minutes before it comes again with its own. */
    private boolean bringsItsEvent(Observation last, Receiver.Arrival arrival) {
        return flow.kind() == FlowKind.FEED
                && last.outcome().readEverything()
                && ((arrival.deletes() && world.wasJustEdited(personAt(arrival.place()), previousTime))
                        || last.expected().claimants(arrival.place()).stream()
                                .anyMatch(record -> world.wasJustEdited(record.person(), previousTime)));
    }

    /** A place ends in a record's key, or in its person's ID. */
    private String personAt(String place) {
        String id = place.substring(place.lastIndexOf('/') + 1);
        return known.containsKey(id) ? known.get(id).person() : id;
    }

    /** A receipt counts records, and a write sends one row for those that leave the same place together. */
    private long twinsOfDeleted(Observation run) {
        return run.arrivals().stream()
                .filter(arrival -> arrival.deletes() && flow.receiver() instanceof CostCentres)
                .mapToLong(arrival -> Math.max(0, recordsOf(arrival.place()) - 1))
                .sum();
    }

    /** The company has those that a feed's filter never matched; only we remember those that it now hides. */
    private long recordsOf(String person) {
        long shown = known.values().stream()
                .filter(record -> record.person().equals(person))
                .count();
        return Math.max(shown, world.company.byWorkerId(person).size());
    }

    private void checkCounts(Observation run) {
        if (run.outcome().counts().isEmpty()) {
            assertThat(run.outcome().ending() == Outcome.Ending.KILLED
                            || run.arrivals().isEmpty())
                    .as("that a run which sent something has counts")
                    .isTrue();
            return;
        }
        RunCounts counts = run.outcome().counts().get();
        long deletes = run.arrivals().stream().filter(Receiver.Arrival::deletes).count();
        long writes = run.arrivals().size() - deletes;
        if (run.trouble().any() && run.trouble().refusedPlace().isEmpty()) {
            // A message whose reply was lost has arrived, and cannot be counted.
            assertThat(counts.delivered())
                    .as("the receipt's count of a disturbed run")
                    .isLessThanOrEqualTo(run.arrivals().size() + twinsOfDeleted(run));
            return;
        }
        assertThat(counts.created() + counts.updated())
                .as("the receipt's count of writes")
                .isEqualTo(writes);
        if (flow.kind() != FlowKind.FULL_EXPORT) {
            assertThat(counts.deleted())
                    .as("the receipt's count of deletes")
                    .isBetween(deletes - counts.notFound(), deletes + twinsOfDeleted(run));
        }
        if (certain && flow.sendsDeletes() && run.expected().design().id() == Design.Id.KEY) {
            assertThat(counts.created())
                    .as("the receipt's count of new records")
                    .isEqualTo(run.after().keySet().stream()
                            .filter(place -> !run.before().containsKey(place))
                            .count());
        }
    }
}
