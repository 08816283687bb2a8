package io.hcmconnect.server.api;

import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.flows.Flow;
import io.hcmconnect.flows.FlowPreview;
import io.hcmconnect.flows.FlowState;
import io.hcmconnect.flows.Rehearsal;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.server.http.HttpFailure;
import io.hcmconnect.server.run.RunMessages;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.sync.state.FeedLease;
import io.hcmconnect.sync.state.FeedPosition;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.ReconciliationState;
import io.hcmconnect.sync.state.RunInProgressException;
import io.hcmconnect.sync.state.Trigger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what a draft's next run would do against the real ledger, and keeps a draft that must fail from being saved. */
final class DraftReviewer {
    private final Api api;
    private final FlowDraft draft;
    private final Optional<String> savedName;
    /** The draft under the name that its state has now. */
    private final Flow flow;

    /** @throws ConnectorException of kind {@code INVALID} if the draft has mistakes */
    DraftReviewer(Api api, FlowDraft given) {
        this.api = api;
        this.draft = given.withoutTrialValues();
        draft.check(api);
        this.savedName = draft.formerName(api);
        this.flow = draft.underFormerName(api).flow(api);
    }

    /** Reads every record, unless the target has already refused. */
    SaveReview review(Trigger trigger) {
        List<String> formerNames = draft.possibleFormerNames(api);
        if (!formerNames.isEmpty()) {
            return new SaveReview(formerNames, Optional.empty(), false, List.of(), List.of(), Optional.empty());
        }
        Set<Obstacle> obstacles =
                new LinkedHashSet<>(rehearsal(RunRequest.Mode.RUN, trigger).obstacles());
        List<String> notices = new ArrayList<>();
        boolean newBaseline = false;
        Optional<SaveReview.NextRun> nextRun = Optional.empty();
        if (obstacles.stream().noneMatch(Obstacle::lasting)) {
            try {
                try {
                    nextRun = Optional.of(nextRun(RunRequest.Mode.RUN, trigger, obstacles, notices));
                } catch (ConnectorException e) {
                    newBaseline = e.kind() == ConnectorException.Kind.BASELINE_NEEDED && hasCursor();
                    if (!newBaseline) {
                        throw e;
                    }
                    nextRun = Optional.of(nextRun(RunRequest.Mode.NEW_BASELINE, trigger, obstacles, notices));
                }
            } catch (RunInProgressException e) {
                throw busy();
            } catch (ConnectorException e) {
                // An input file is replaced before the next run, and a lost state file is no reason to forbid an edit.
                boolean lasting =
                        Obstacle.of(e).lasting() && flow.file().query().isPresent();
                obstacles.add(new Obstacle("The next run could not be tried. " + e.getMessage(), lasting));
            }
        }
        return new SaveReview(
                List.of(),
                Optional.of(stateName())
                        .filter(name -> !name.equals(draft.file().name()) && !draft.replacesNamesake(api)),
                newBaseline,
                problems(obstacles, true).toList(),
                Stream.of(problems(obstacles, false), cautions(newBaseline), notices.stream())
                        .flatMap(some -> some)
                        .toList(),
                nextRun);
    }

    /**
     * Writes the draft, unless it is sure to fail. It reads no record.
     *
     * @param newBaseline whether the builder agrees to one
     */
    void save(Trigger trigger, boolean newBaseline, Runnable write) {
        requireClearName();
        Rehearsal rehearsal = rehearsal(RunRequest.Mode.RUN, trigger);
        String refusals = problems(rehearsal.obstacles(), true).collect(Collectors.joining(" "));
        if (!refusals.isEmpty()) {
            throw ConnectorException.invalid("Its next run would fail. " + refusals);
        }
        if (draft.replacesNamesake(api)) {
            api.lifecycle().release(draft.file().name());
        }
        // Under the lock no run can store a cursor of the old query between the check and the write.
        try (FeedLease lease = api.store().lease(stateName())) {
            if (!newBaseline && rehearsal.needsNewBaseline()) {
                throw ConnectorException.invalid(
                        "The source's query has changed, so the flow needs a new baseline. Save it with 'newBaseline: true'.");
            }
            write.run();
            if (newBaseline) {
                lease.dropCursor();
            }
        } catch (RunInProgressException e) {
            throw busy();
        }
        try {
            // A renamed flow shows its runs at once, and not only after the next.
            FlowState.of(draft.file(), api.resolver(), api.store());
        } catch (RunInProgressException ignored) {
            // The run in progress moves the state to the new name itself.
        }
    }

    /** Under a new name a flow would lose its watermark and what is parked, and touch again whoever is done. */
    private void requireClearName() {
        if (savedName.isPresent() && !savedName.equals(draft.file().renamedFrom())) {
            throw draft.mistake(
                    "name",
                    "what this flow has sent is kept under '%1$s'. Keep that name, or add 'renamedFrom: %1$s'."
                            .formatted(savedName.get()));
        }
        List<String> gone = draft.possibleFormerNames(api);
        if (!gone.isEmpty()) {
            throw draft.mistake(
                    "name",
                    "'%s' has run here and is gone. If this is that flow, add 'renamedFrom: %1$s', and otherwise 'renamedFrom: none'."
                            .formatted(gone.get(0)));
        }
    }

    private SaveReview.NextRun nextRun(
            RunRequest.Mode mode, Trigger trigger, Set<Obstacle> obstacles, List<String> notices) {
        RunMessages messages = new RunMessages();
        FlowPreview preview = rehearsal(mode, trigger).dryRun(1, messages);
        RunCounts counts = preview.counts();
        obstacles.addAll(preview.obstacles());
        notices.addAll(messages.notices());
        boolean everybody = preview.report().receipts().get(0).kind() != Receipt.Kind.CHANGES;
        if (everybody
                && counts.newlyParked() > 1
                && counts.parked() == counts.read() - counts.filtered()
                && !flow.file().allOrNothing()) {
            obstacles.add(new Obstacle(
                    "Every record would be refused. "
                            + messages.parkedRecords().get(0).reason(),
                    flow.file().query().isPresent()));
        }
        return new SaveReview.NextRun(
                api.store().position(stateName()).compared().mapping().isEmpty() && !hasCursor(),
                preview.newTarget(),
                flow.file().sendsUnchanged() && !flow.file().once(),
                CountsView.of(counts),
                preview.affected(),
                preview.held(),
                messages.parkedRecords().stream().map(RejectedView::of).toList());
    }

    /** What the next run does not show. */
    private Stream<String> cautions(boolean newBaseline) {
        FlowFile file = flow.file();
        Stream.Builder<String> cautions = Stream.builder();
        if (newBaseline
                && file.changes()
                        .filter(feed -> feed.firstRun() instanceof Start.Now)
                        .isPresent()) {
            cautions.add("This feed starts from now, so what happens between its last run and its next is not sent."
                    + " To keep that gap short, run it just before you save and just after.");
        }
        if (file.schedule().isPresent()
                && file.target().orElse(null) instanceof TargetSpec.File target
                && !target.path().text().contains("{")
                && !(target.overwrite() && file.isFullExport())) {
            cautions.add("Each run writes a file of the same name, and fails if the last one has not been collected."
                    + " Put {run} in the name to avoid that.");
        }
        return cautions.build();
    }

    private Rehearsal rehearsal(RunRequest.Mode mode, Trigger trigger) {
        return flow.rehearsal(
                Optional.of(api.store()), RunRequest.of(mode, trigger).withParameters(draft.parameters()));
    }

    private String stateName() {
        return flow.stateName(api.store());
    }

    private boolean hasCursor() {
        FeedPosition position = api.store().position(stateName());
        return position.cursor().isPresent() && position.compared().trust() != ReconciliationState.Trust.LOST;
    }

    private static Stream<String> problems(Collection<Obstacle> obstacles, boolean lasting) {
        return obstacles.stream()
                .filter(obstacle -> obstacle.lasting() == lasting)
                .map(Obstacle::problem);
    }

    private static HttpFailure busy() {
        return new HttpFailure(409, "The flow is in a run or a dry run. Save it once that has ended.");
    }
}
