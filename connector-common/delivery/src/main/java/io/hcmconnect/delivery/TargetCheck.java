package io.hcmconnect.delivery;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.delivery.DeliveryPolicy.Rule;
import io.hcmconnect.delivery.SourceItem.Origin;
import io.hcmconnect.delivery.TargetComparison.Drift;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.spi.write.Difference.Effect;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the target, and corrects the ledger by what it finds. The usual decision then does the rest. Say that the ledger
 * has a leaver as disabled, and somebody has enabled the account. Once the ledger says "enabled, content unknown", the
 * leaver's rows are a change again: they are sent, and the brake counts them.
 */
final class TargetCheck {
    /** What the target showed of one change. */
    enum Finding {
        NOTHING,
        /** The target already holds what would be sent. */
        IN_TARGET,
        /** Somebody has changed what the ledger says was delivered, and it is to be sent again. */
        TO_REPAIR
    }

    private final TargetComparison comparison;
    private final Proposer proposer;
    private final OutcomeRecorder recorder;
    private final Ledger ledger;
    private final DeliveryPolicy policy;
    private boolean readable = true;
    private boolean foundUnlistedAccounts;

    TargetCheck(TargetComparison comparison, Proposer proposer, OutcomeRecorder recorder) {
        this.comparison = comparison;
        this.proposer = proposer;
        this.recorder = recorder;
        this.ledger = recorder.ledger();
        this.policy = recorder.policy();
    }

    boolean looksForDrift() {
        return readable && comparison.drift() != Drift.IGNORE && !policy.has(Rule.ONCE) && !policy.eventsOnly();
    }

    boolean comparesFirst() {
        return readable && comparison.comparesFirst() && !policy.has(Rule.SENDS_ALL);
    }

    /** Whether the run would disable an account that it has never been sent, as a first run may. */
    boolean foundUnlistedAccounts() {
        return foundUnlistedAccounts;
    }

    /** Whether the target has anything to say about this change. */
    boolean concerns(Considered considered) {
        if (!readable || !(considered.proposal().mappingResult() instanceof MappingResult.Deliver)) {
            return false;
        } else if (considered.decision() instanceof Decision.Send) {
            return mayBeSpared(considered) || disablesByValue(considered);
        }
        Change.Kind kind = considered.proposal().change().kind();
        return looksForDrift()
                && (kind == Change.Kind.UPSERT || kind == Change.Kind.DELETE)
                && considered.entry().status() != KeyState.Status.STARTED
                && considered.decision() instanceof Decision.Keep keep
                && keep.category().equals(Optional.of(RunCounts.Category.UNCHANGED));
    }

    /** Reads the target once for all those that it {@linkplain #concerns concerns}. */
    Map<Ledger.Id, Finding> check(List<Considered> changes) {
        List<Considered> asked = changes.stream().filter(this::concerns).toList();
        List<List<Difference>> answers = asked.isEmpty() ? List.of() : read(asked);
        Set<String> taken = placesTakenOver(asked, answers);
        Map<Ledger.Id, Finding> findings = new HashMap<>();
        for (int index = 0; index < answers.size(); index++) {
            Considered considered = asked.get(index);
            if (considered.decision() instanceof Decision.Send) {
                findings.put(considered.entry().id(), beforeSending(considered, answers.get(index)));
            } else if (differs(answers.get(index))
                    && Collections.disjoint(
                            taken, considered.proposal().places().hashes())) {
                findings.put(considered.entry().id(), drifted(considered, answers.get(index)));
            }
        }
        return findings;
    }

    private List<List<Difference>> read(List<Considered> asked) {
        try {
            return comparison
                    .reader()
                    .compare(asked.stream()
                            .map(each -> new TargetComparison.Rows(
                                    each.proposal().change(), proposer.comparableRows(each.proposal(), each.entry())))
                            .toList());
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.PERMISSION && e.kind() != ConnectorException.Kind.INVALID) {
                throw Side.TARGET.blame(e);
            }
            readable = false;
            recorder.notice(Notice.of(
                    Notice.Code.DELIVERY,
                    "The target cannot be read, so the run goes by its ledger. " + e.getMessage()));
            return List.of();
        }
    }

    /** A leaver's account is rightly in use if another record has its place now, as after a contractor's hire. */
    private Set<String> placesTakenOver(List<Considered> asked, List<List<Difference>> answers) {
        Set<String> suspect = IntStream.range(0, answers.size())
                .filter(index -> differs(answers.get(index)))
                .mapToObj(asked::get)
                .filter(each -> each.decision() instanceof Decision.Keep
                        && each.proposal().change().kind() == Change.Kind.DELETE)
                .flatMap(each -> each.proposal().places().hashes().stream())
                .collect(Collectors.toSet());
        Set<String> taken = new HashSet<>();
        if (!suspect.isEmpty()) {
            ledger.forEachClaim((key, places) ->
                    places.claimed().stream().filter(suspect::contains).forEach(taken::add));
        }
        return taken;
    }

    private Finding beforeSending(Considered considered, List<Difference> rows) {
        TargetCopy copy = considered.entry().copy();
        if (disablesByValue(considered) && has(rows, Effect.DISABLE)) {
            foundUnlistedAccounts |= !copy.present();
            correct(considered.entry(), copy.inDispute(enabled(copy.fields())));
        } else if (disablesByValue(considered)
                && considered.proposal().disablesAccount()
                && !has(rows, Effect.UNKNOWN)) {
            correct(
                    considered.entry(),
                    copy.withFields(copy.fields().union(ledger.fieldNames().disabled())));
        }
        boolean same = !rows.isEmpty() && rows.stream().allMatch(row -> row.effect() == Effect.NONE);
        return same && mayBeSpared(considered) ? Finding.IN_TARGET : Finding.NOTHING;
    }

    private Finding drifted(Considered considered, List<Difference> rows) {
        LedgerEntry entry = considered.entry();
        String name = entry.state().name() + " (" + whatChanged(rows) + ")";
        if (comparison.drift() == Drift.REPORT) {
            recorder.warn(RunWarning.DRIFT_LEFT, name);
            return Finding.NOTHING;
        }
        recorder.warn(RunWarning.DRIFT_SENT_AGAIN, name);
        // With the values that somebody has filled in, so that the brake sees what the repair would empty.
        FieldSet filled = entry.copy().fields().union(ledger.fieldNames().filledIn(oldValues(rows)));
        correct(entry, entry.copy().inDispute(has(rows, Effect.DISABLE) ? enabled(filled) : filled));
        return Finding.TO_REPAIR;
    }

    /** Says what was changed, without the values, since a receipt keeps this text. */
    private static String whatChanged(List<Difference> rows) {
        return rows.stream()
                .flatMap(row -> switch (row.effect()) {
                    case CREATE -> Stream.of("missing");
                    case DELETE -> Stream.of("back again");
                    case UPDATE, DISABLE -> row.values().stream().map(value -> String.join("/", value.path()));
                    case NONE, UNKNOWN -> Stream.<String>empty();
                })
                .distinct()
                .collect(Collectors.joining(", "));
    }

    private static List<Json> oldValues(List<Difference> rows) {
        return rows.stream()
                .flatMap(row -> row.values().stream())
                .map(value -> {
                    JsonNode nested = JsonTrees.read(value.before());
                    for (int depth = value.path().size() - 1; depth >= 0; depth--) {
                        nested = JsonTrees.object().set(value.path().get(depth), nested);
                    }
                    return JsonTrees.write(nested);
                })
                .toList();
    }

    /** The correction outlives a run that dies before it sends, so the next run must read the key again. */
    private void correct(LedgerEntry entry, TargetCopy copy) {
        ledger.put(entry.with(copy).dueAgain());
    }

    private FieldSet enabled(FieldSet fields) {
        return ledger.fieldNames().withoutDisabled(fields);
    }

    private boolean mayBeSpared(Considered considered) {
        return comparesFirst() && considered.proposal().origin() != Origin.RESEND;
    }

    /** The ledger alone tells whether a delete counts. */
    private static boolean disablesByValue(Considered considered) {
        return considered.proposal().isDisabling()
                && considered.proposal().change().kind() != Change.Kind.DELETE;
    }

    private static boolean differs(List<Difference> rows) {
        return rows.stream().anyMatch(Difference::differs);
    }

    private static boolean has(List<Difference> rows, Effect effect) {
        return rows.stream().anyMatch(row -> row.effect() == effect);
    }
}
