package io.hcmconnect.delivery;

import io.hcmconnect.delivery.DeliveryPolicy.Rule;
import io.hcmconnect.engine.spill.KeySet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Looks at a run as a whole: it adds up the harm that the run would do, and then says which to hold. */
public final class BrakeCheck implements AutoCloseable {
    /** A section that is lost empties each of its fields, and the first few say enough. */
    private static final int MAX_REASONS = 5;

    /**
     * @param held none if the run may go ahead
     * @param reason what is held and why, for people
     * @param memory what to store once the rest of the run has been delivered
     * @param memoryIfNothingGoes what to store otherwise
     */
    public record Result(
            Set<DestructiveChange> held, String reason, BrakeState memory, BrakeState memoryIfNothingGoes) {}

    private static final class Tally {
        final NameSample names = new NameSample();
        long members;
        long disablings;
        boolean ofNewcomers;
    }

    private final Brake brake;
    private final BrakeState before;
    private final OptionalLong approved;
    private final Map<DestructiveChange, Tally> tallies = new LinkedHashMap<>();
    private final KeySet counted = new KeySet();
    private final Tally missing = new Tally();
    private final Tally handedOver = new Tally();
    private final Set<DestructiveChange> passing = new HashSet<>();
    private final Map<DestructiveChange, BrakeState.Hold> released = new HashMap<>();
    private final Map<DestructiveChange, Tally> keptBack = new HashMap<>();
    /** By the field's number, how many of the records that are leaving have a value in it. */
    private final Map<Integer, Long> leaving = new HashMap<>();

    private long rows;
    private long unlisted;

    /** @param approved a held run whose changes a person has approved */
    public BrakeCheck(Brake brake, BrakeState memory, OptionalLong approved) {
        this.brake = brake;
        this.before = memory;
        this.approved = approved;
    }

    /** Counts a change, and says whether it must wait for the result. */
    boolean count(LedgerEntry entry, Set<DestructiveChange> destructiveChanges, boolean disabling) {
        unlisted += entry.copy().present() || disabling ? 0 : 1;
        return countHarm(entry, destructiveChanges, disabling);
    }

    /** Also for a change that has been counted, and turns out to do more harm. None is counted twice. */
    boolean countHarm(LedgerEntry entry, Set<DestructiveChange> destructiveChanges, boolean disabling) {
        boolean watched = false;
        for (DestructiveChange destructiveChange : destructiveChanges) {
            watched |= brake.watches(destructiveChange);
            if (brake.watches(destructiveChange) && counted.add(token(destructiveChange, entry))) {
                Tally tally = tallies.computeIfAbsent(destructiveChange, any -> new Tally());
                add(tally, entry);
                tally.disablings += disabling ? 1 : 0;
                tally.ofNewcomers |=
                        !entry.copy().present() && destructiveChange.kind() == DestructiveChange.Kind.EMPTIED;
            }
        }
        return watched;
    }

    /**
     * Notes a record that the ledger will count until the run ends, although it is leaving. If nine records lose a field
     * and the other two leave, the nine are all there is.
     */
    void countLeaving(LedgerEntry entry) {
        if (entry.copy().present() && counted.add("leaving " + entry.state().key())) {
            entry.copy().fields().numbers().forEach(field -> leaving.merge(field, 1L, Long::sum));
        }
    }

    /** Those of a change's harms that go because they are within the limits. */
    Set<DestructiveChange> unapproved(Set<DestructiveChange> destructiveChanges) {
        return destructiveChanges.stream().filter(passing::contains).collect(Collectors.toUnmodifiableSet());
    }

    /** Notes a change that is held. Those of its harms that would have passed have not been done either. */
    void keepBack(LedgerEntry entry, Set<DestructiveChange> destructiveChanges) {
        for (DestructiveChange destructiveChange : destructiveChanges) {
            if ((passing.contains(destructiveChange) || released.containsKey(destructiveChange))
                    && counted.add("kept " + token(destructiveChange, entry))) {
                add(keptBack.computeIfAbsent(destructiveChange, any -> new Tally()), entry);
            }
        }
    }

    /**
     * The result without the harm that was kept back, which the next run would otherwise count twice. What was approved
     * stays so, and what would have passed is approved with the rest. Otherwise two harms to the same records would hold
     * them in turn.
     *
     * @param spared harm that passed the brake, and was set aside for another reason
     */
    Result withoutKeptBack(Result result, Map<DestructiveChange, Long> spared, DeliveryPolicy policy) {
        BrakeState memory = result.memory();
        for (Map.Entry<DestructiveChange, Long> notDone : spared.entrySet()) {
            memory = memory.passing(notDone.getKey(), -notDone.getValue(), policy.now());
        }
        Optional<BrakeState.Hold> deletes = memory.hold(DestructiveChange.DELETE);
        if (result.held().contains(DestructiveChange.DELETE) && deletes.isPresent()) {
            memory = memory.holding(deletes.get().without(handedOver.members));
        }
        for (Map.Entry<DestructiveChange, Tally> kept : keptBack.entrySet()) {
            DestructiveChange destructiveChange = kept.getKey();
            Tally tally = kept.getValue();
            BrakeState.Hold hold = released.get(destructiveChange);
            if (hold == null) {
                memory = memory.passing(destructiveChange, -tally.names.count(), policy.now());
                hold = before.hold(destructiveChange)
                        .filter(same -> same.members() == tally.members)
                        .orElse(new BrakeState.Hold(destructiveChange, tally.members, policy.run(), 0));
            }
            memory =
                    memory.holding(new BrakeState.Hold(destructiveChange, tally.members, hold.since(), hold.earlier()));
        }
        return new Result(result.held(), result.reason(), memory, result.memoryIfNothingGoes());
    }

    /** Notes a delete that another record has made needless. The next run will not see it, so no approval may await it. */
    void handOver(LedgerEntry entry) {
        String token = token(DestructiveChange.DELETE, entry);
        if (counted.contains(token) && counted.add("handed over " + token)) {
            add(handedOver, entry);
        }
    }

    private static String token(DestructiveChange destructiveChange, LedgerEntry entry) {
        return destructiveChange.kind() + " " + destructiveChange.field()
                + entry.state().key();
    }

    /** For a full export. */
    void countRows(int more) {
        rows += more;
    }

    /** Notes a record that the last export had and this one lacks. */
    void countMissing(LedgerEntry entry) {
        add(missing, entry);
        countLeaving(entry);
    }

    private static void add(Tally tally, LedgerEntry entry) {
        tally.names.add(entry.state().name());
        tally.members += HexFormat.fromHexDigitsToLong(
                ContentHash.ofTexts(List.of(entry.state().key())), 0, 16);
    }

    /**
     * @param sourceSize counts the source's records up to a number, for a ledger that does not know the target's
     * @param targetWasInUse whether the target has accounts that the ledger lacks. The records that the run sends for
     *     the first time then count as held by it, or two leavers in a first run would be "everything".
     */
    Result result(
            Ledger ledger,
            LongUnaryOperator sourceSize,
            DeliveryPolicy policy,
            boolean wholeExport,
            boolean targetWasInUse) {
        Judgement judgement = new Judgement(policy);
        if (wholeExport) {
            judgement.shrinking();
        }
        tallies.forEach((destructiveChange, tally) -> {
            long count = tally.names.count();
            long earlier = judgement.earlier(destructiveChange, tally.members);
            long enough = brake.decisiveBase(destructiveChange, count + earlier);
            // Years of leavers' accounts must not make a small share of disabling everybody who is at work.
            Predicate<FieldSet> counts =
                    fields -> tally.disablings == 0 || !ledger.fieldNames().isDisabled(fields);
            long adopted = targetWasInUse ? unlisted : 0;
            long present = countInTarget(ledger, policy, counts, enough) + adopted;
            if (tally.ofNewcomers) {
                // The ledger lists none of those who return or take a place over, so two would pass for "everything".
                present = Math.max(present, unlisted);
            }
            if (policy.has(Rule.PARTIAL_LEDGER) && present < enough && count + earlier > 1) {
                present = Math.max(
                        present,
                        sourceSize.applyAsLong(enough)
                                + (destructiveChange.equals(DestructiveChange.DELETE) ? count : 0));
            }
            long base = Math.max(present, count) + (destructiveChange.equals(DestructiveChange.DELETE) ? earlier : 0);
            int field = ledger.fieldNames().paths().indexOf(destructiveChange.field());
            boolean fewNewcomers = tally.ofNewcomers && count <= Brake.FEW;
            long exposed = destructiveChange.equals(DestructiveChange.DELETE)
                            || policy.has(Rule.PARTIAL_LEDGER)
                            || fewNewcomers
                    ? base
                    : countStaying(ledger, policy, field, count + 1) + earlier;
            if (judgement.holds(destructiveChange, count, tally.members, base, exposed)) {
                long records = present < enough
                        ? Math.max(present, count)
                        : Math.max(present, countInTarget(ledger, policy, counts, Long.MAX_VALUE) + adopted);
                judgement.explain(
                        destructiveChange,
                        harm(destructiveChange, tally).replace("%", "%%") + " %,d of %,d records",
                        count,
                        records,
                        tally);
            }
        });
        return judgement.result();
    }

    private long countStaying(Ledger ledger, DeliveryPolicy policy, int field, long enough) {
        long leavers = leaving.getOrDefault(field, 0L);
        return countInTarget(ledger, policy, fields -> fields.contains(field), enough + leavers) - leavers;
    }

    private static String harm(DestructiveChange destructiveChange, Tally tally) {
        if (!destructiveChange.equals(DestructiveChange.DELETE)) {
            return (destructiveChange.isOfAnInput() ? "calculate without %s in" : "empty %s in")
                    .formatted(destructiveChange.quotedField());
        } else if (tally.disablings == 0) {
            return "delete";
        }
        return tally.disablings == tally.names.count() ? "disable" : "delete or disable";
    }

    /** A row without a key stays in its place when the source and the ledger have lost it, unless an export replaces all. */
    private static long countInTarget(Ledger ledger, DeliveryPolicy policy, Predicate<FieldSet> test, long enough) {
        long records = ledger.countInTarget(test, enough);
        return policy.has(Rule.FULL_EXPORT) ? records : Math.max(records, ledger.countPlaces(test, enough));
    }

    private final class Judgement {
        private final DeliveryPolicy policy;
        private final BrakeState past;
        private final Map<DestructiveChange, String> reasons = new LinkedHashMap<>();
        private BrakeState ifDelivered;
        private BrakeState ifNothingGoes;

        Judgement(DeliveryPolicy policy) {
            this.policy = policy;
            past = before.at(policy.now());
            // A run that reads only some records cannot tell that an earlier hold has lapsed.
            ifDelivered = policy.has(Rule.LEAVES_CURSOR) ? past : past.withoutHolds();
            ifNothingGoes = ifDelivered;
        }

        void shrinking() {
            long lost = past.exportedRows() - rows;
            long members = missing.members + lost;
            long base = past.exportedRows() + earlier(DestructiveChange.SHRINK, members);
            if (lost > 0 && holds(DestructiveChange.SHRINK, lost, members, base, base)) {
                explain(
                        DestructiveChange.SHRINK,
                        "have only %,d rows, where the last export had %,d",
                        rows,
                        past.exportedRows(),
                        missing);
            } else if (lost < 0 && past.exportedRows() > 0) {
                ifDelivered = ifDelivered.passing(DestructiveChange.SHRINK, lost, policy.now());
            }
            if (!policy.has(Rule.LEAVES_CURSOR)) {
                ifDelivered = ifDelivered.exported(rows);
            }
        }

        private Optional<BrakeState.Hold> sameHold(DestructiveChange destructiveChange, long members) {
            return past.hold(destructiveChange).filter(hold -> hold.members() == members);
        }

        long earlier(DestructiveChange destructiveChange, long members) {
            return Math.max(
                    past.passed(destructiveChange),
                    sameHold(destructiveChange, members)
                            .map(BrakeState.Hold::earlier)
                            .orElse(0L));
        }

        boolean holds(DestructiveChange destructiveChange, long count, long members, long base, long exposed) {
            Optional<BrakeState.Hold> same = sameHold(destructiveChange, members);
            long earlier = earlier(destructiveChange, members);
            if (same.filter(hold -> hold.since() <= approved.orElse(-1)).isPresent()) {
                released.put(destructiveChange, same.get());
                ifDelivered = ifDelivered.approving(destructiveChange);
                ifNothingGoes = ifNothingGoes.holding(same.get());
                return false;
            } else if (!brake.holds(destructiveChange, count + earlier, base, exposed)) {
                passing.add(destructiveChange);
                ifDelivered = ifDelivered.passing(destructiveChange, count, policy.now());
                return false;
            }
            BrakeState.Hold hold = new BrakeState.Hold(
                    destructiveChange, members, same.map(BrakeState.Hold::since).orElse(policy.run()), earlier);
            ifDelivered = ifDelivered.holding(hold);
            ifNothingGoes = ifNothingGoes.holding(hold);
            return true;
        }

        void explain(DestructiveChange destructiveChange, String what, long count, long of, Tally tally) {
            long earlier = past.passed(destructiveChange);
            reasons.put(
                    destructiveChange,
                    "It would " + String.format(Locale.ROOT, what, count, of)
                            + (earlier > 0
                                    ? String.format(Locale.ROOT, ", after %,d in the last 24 hours", earlier)
                                    : "")
                            + (tally.names.count() > 0
                                    ? (destructiveChange.equals(DestructiveChange.SHRINK) ? ". It lacks " : ": ")
                                            + tally.names
                                    : "")
                            + ".");
        }

        Result result() {
            // Whoever approves must have been told of deletes, so only emptied fields may be cut off.
            String reason = reasons.entrySet().stream()
                            .sorted(Comparator.comparing(
                                    held -> held.getKey().kind() == DestructiveChange.Kind.EMPTIED))
                            .limit(MAX_REASONS)
                            .map(Map.Entry::getValue)
                            .collect(Collectors.joining(" "))
                    + (reasons.size() > MAX_REASONS
                            ? " It would empty " + (reasons.size() - MAX_REASONS) + " more fields."
                            : "");
            return new Result(Set.copyOf(reasons.keySet()), reason, ifDelivered, ifNothingGoes);
        }
    }

    @Override
    public void close() {
        counted.close();
    }
}
