package io.hcmconnect.sync;

import io.hcmconnect.delivery.DeliveryPolicy.Rule;
import io.hcmconnect.delivery.ReadSequence;
import io.hcmconnect.delivery.SourceItem;
import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.sync.state.FeedPosition;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.ReconciliationState;
import io.hcmconnect.sync.state.ReconciliationState.Trust;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a run is to do, worked out from what was asked and what is stored.
 *
 * @param position to store before anything is sent
 * @param compares whether it compares the ledger with the whole source
 * @param surveys whether it first completes a ledger of format 1, which lacks fields, places and digests
 * @param rules those that follow from the state, beside the host's own
 */
record RunPlan(
        Receipt.Kind kind, FeedPosition position, Start start, boolean compares, boolean surveys, Set<Rule> rules) {
    enum Request {
        RUN,
        RECONCILE,
        SEND_ALL,
        NEW_BASELINE,
        RETRY,
        RESEND
    }

    static RunPlan of(
            SyncSettings settings, Request request, FeedPosition stored, boolean anotherTarget, boolean emptyTarget) {
        if (stored.compared().trust() == Trust.LOST && request != Request.NEW_BASELINE) {
            throw new ConnectorException(
                    ConnectorException.Kind.BASELINE_NEEDED,
                    ("'%s' has run before, but its state file is missing or was emptied. Restore it if you can: starting"
                                    + " afresh sends everything again, and cannot delete what has gone meanwhile.")
                            .formatted(settings.name()));
        }
        FeedPosition position = anotherTarget ? stored.with(stored.compared().atBest(Trust.REVISED)) : stored;
        if (emptyTarget && stored.compared().mapping().isPresent()) {
            // This is stored before anything is sent, so it outlasts a run that dies with the target half filled.
            position = position.with(position.compared().atBest(Trust.EMPTIED));
        }
        if (request == Request.SEND_ALL) {
            position = position.with(position.compared().owed());
        }
        boolean partial = request == Request.RETRY || request == Request.RESEND;
        return partial || (settings.oneOff() && request != Request.NEW_BASELINE)
                ? leavingCursor(settings, request, position)
                : advancing(settings, request, position);
    }

    private static RunPlan leavingCursor(SyncSettings settings, Request request, FeedPosition stored) {
        if (stored.cursor().isPresent() && !settings.oneOff()) {
            requireSameQuery(settings, stored);
        }
        if (settings.period()
                .flatMap(period -> stored.period().filter(period::isBefore))
                .isPresent()) {
            throw ConnectorException.invalid(
                    "'%s' has reached the period that begins on %s. An earlier one would put older data over newer."
                            .formatted(settings.name(), stored.period().orElseThrow()));
        }
        // What it sends under another mapping must be looked at again, even if the edit is taken back.
        ReconciliationState compared =
                settings.oneOff() ? stored.compared().owed() : noticingEdits(settings, stored.compared());
        Receipt.Kind kind = request == Request.RETRY
                ? Receipt.Kind.RETRY
                : request == Request.RESEND ? Receipt.Kind.RESEND : Receipt.Kind.ONE_OFF;
        Set<Rule> rules = rules(settings, request, stored.with(compared));
        rules.add(Rule.LEAVES_CURSOR);
        if (settings.oneOff()) {
            rules.add(Rule.ONE_OFF);
        }
        return new RunPlan(kind, stored.with(compared), settings.firstStart(), false, false, rules);
    }

    private static RunPlan advancing(SyncSettings settings, Request request, FeedPosition stored) {
        // Until a cursor is stored there is nothing to go on from, so a corrected query needs no leave.
        boolean resumes = request != Request.NEW_BASELINE && stored.cursor().isPresent();
        if (resumes) {
            requireSameQuery(settings, stored);
        }
        boolean firstFormat = resumes && stored.compared().mapping().isEmpty();
        ReconciliationState compared = noticingEdits(settings, stored.compared());
        if (compared.trust() == Trust.LOST) {
            compared = new ReconciliationState(compared.time(), compared.mapping(), compared.day(), Trust.SOUND);
        }
        FeedPosition position = stored.with(
                        firstFormat
                                ? compared
                                : compared.under(settings.mapping().hashes()))
                .with(settings.fingerprint().hashes());
        position = resumes ? position : position.restarted(settings.since());
        Start start = position.cursor().<Start>map(Start.Resume::new).orElse(settings.firstStart());
        Set<Rule> rules = rules(settings, request, position);
        boolean full = rules.contains(Rule.NO_CURSOR) || start instanceof Start.Baseline;
        boolean compares = full
                || request != Request.RUN
                || compared.trust() != Trust.SOUND
                || (!firstFormat && !compared.day().equals(settings.day()))
                || position.compared().time().map(settings::isReconciliationDue).orElse(true);
        Receipt.Kind kind = compares && resumes && settings.wantedEvents().isEmpty()
                ? Receipt.Kind.RECONCILIATION
                : Receipt.Kind.CHANGES;
        boolean surveys = firstFormat && !full && !rules.contains(Rule.PARTIAL_LEDGER);
        return new RunPlan(full ? Receipt.Kind.FULL_READ : kind, position, start, compares, surveys, rules);
    }

    private static ReconciliationState noticingEdits(SyncSettings settings, ReconciliationState compared) {
        boolean edited = compared.mapping()
                .filter(last -> !last.equals(settings.mapping().hashes()))
                .isPresent();
        return edited ? compared.atBest(Trust.REVISED) : compared;
    }

    private static Set<Rule> rules(SyncSettings settings, Request request, FeedPosition position) {
        Set<Rule> rules = EnumSet.noneOf(Rule.class);
        rules.addAll(settings.rules());
        Map.of(
                        Rule.NO_CURSOR,
                        !settings.feed().hasCursor(),
                        Rule.PARTIAL_LEDGER,
                        !settings.wantedEvents().isEmpty() || position.since().isPresent(),
                        Rule.REVISED,
                        position.compared().trust() != Trust.SOUND,
                        Rule.RESTORED,
                        position.compared().trust() == Trust.RESTORED,
                        Rule.SENDS_ALL,
                        request == Request.SEND_ALL || position.compared().trust() == Trust.EMPTIED)
                .forEach((rule, applies) -> {
                    if (applies) {
                        rules.add(rule);
                    }
                });
        if (request == Request.NEW_BASELINE) {
            rules.remove(Rule.PARTIAL_READS);
            rules.add(Rule.NEW_BASELINE);
        }
        return rules;
    }

    private static void requireSameQuery(SyncSettings settings, FeedPosition stored) {
        List<String> changed = settings.fingerprint().changedSince(stored.fingerprint());
        if (!changed.isEmpty()) {
            throw new QueryChangedException(settings.name(), changed);
        }
    }

    /** Why the run sends more than what has changed. */
    Optional<String> warning(boolean anotherTarget) {
        if (rules.contains(Rule.RESTORED)) {
            return Optional.of(
                    "The state file is an old copy, or has lost its lock file, so everything is sent again. A record that"
                            + " came after the copy was made, and has gone again, may still be in the target.");
        } else if (anotherTarget) {
            return Optional.of("The target is not that of the last run, so it is sent all that it lacks.");
        }
        return position.compared().trust() == Trust.EMPTIED
                ? Optional.of("The target was found missing, so everything is sent again.")
                : Optional.empty();
    }

    /** All that the run reads, unless it is a retry or a re-send. */
    Results<SourceItem> readings(ReadSequence reads, Optional<String> since) {
        if (!movesCursor()) {
            reads.recorder()
                    .warn("This run has other parameters than the last, so it leaves the watermark and looks for"
                            + " nothing to delete. A new baseline would make them the lasting ones.");
            return reads.all(SourceItem.Origin.LOOKUP);
        } else if (since.isPresent() && !since.equals(position.since())) {
            reads.recorder()
                    .warn("The feed goes on from its cursor. 'since' applies only to a first run or a new baseline.");
        }
        return ConcatenatedResults.of(List.of(
                () -> surveys ? reads.all(SourceItem.Origin.SURVEY) : AbstractResults.of(List.of()),
                () -> reads.advance(start, compares)));
    }

    boolean movesCursor() {
        return !rules.contains(Rule.LEAVES_CURSOR);
    }

    /** What is known of the ledger once a run that moves the cursor has completed. */
    ReconciliationState completed(SyncSettings settings) {
        return new ReconciliationState(
                compares ? Optional.of(settings.now()) : position.compared().time(),
                Optional.of(settings.mapping().hashes()),
                settings.day(),
                Trust.SOUND);
    }
}
