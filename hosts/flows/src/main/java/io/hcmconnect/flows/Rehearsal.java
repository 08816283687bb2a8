package io.hcmconnect.flows;

import io.hcmconnect.engine.spill.ScratchFolder;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.destination.Excerpt;
import io.hcmconnect.flows.destination.TargetRehearsal;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.endpoint.TargetAccess;
import io.hcmconnect.flows.source.FileFeed;
import io.hcmconnect.flows.source.Inbox;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.QueryChangedException;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.Sync;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds out what a flow's next run would do, with that run's own mapping, decisions and writer. Nothing is sent or stored.
 */
public final class Rehearsal {
    /** How many records a first look reads for a file whose columns or totals depend on all of them. */
    private static final int SAMPLE = 1000;

    private final Flow flow;
    private final ResourceResolver resources;
    private final Clock clock;
    private final Optional<StateStore> store;
    private final RunRequest request;

    Rehearsal(Flow flow, ResourceResolver resources, Clock clock, Optional<StateStore> store, RunRequest request) {
        this.flow = flow;
        this.resources = resources;
        this.clock = clock;
        this.store = store;
        this.request = request;
    }

    /** The first records as a first run would send them, whatever has been sent already. The target is not asked. */
    public FlowPreview firstRecords(int shown, RunListener listener) {
        try (RunResources runResources = new RunResources(resources)) {
            Stage stage = new Stage(runResources, scratchStore(runResources), shown, listener);
            return stage.play(stage.target.dependsOnAllRows() ? Math.max(shown, SAMPLE) : shown);
        }
    }

    /** The next run, over every record, and with a look at the target. */
    public FlowPreview dryRun(int shown, RunListener listener) {
        try (RunResources runResources = new RunResources(resources)) {
            Stage stage = new Stage(runResources, state(runResources), shown, listener);
            stage.lookAtTarget();
            return stage.play(Long.MAX_VALUE);
        }
    }

    /** What would make the next run fail at the target, as far as that shows without reading a record. */
    public List<Obstacle> obstacles() {
        try (RunResources runResources = new RunResources(resources)) {
            Stage stage = new Stage(runResources, state(runResources), 0, new RunListener() {});
            stage.lookAtTarget();
            return stage.obstacles();
        }
    }

    /** Whether the feed's query is not the one that its cursor belongs to. It reads no record. */
    public boolean needsNewBaseline() {
        try (RunResources runResources = new RunResources(resources)) {
            new Stage(runResources, state(runResources), 0, new RunListener() {}).sync.plan(false);
            return false;
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.BASELINE_NEEDED) {
                throw e;
            }
            return e instanceof QueryChangedException;
        }
    }

    /** The next run, until so many records would have been delivered. The target is not asked. */
    FlowPreview upTo(long limit, RunListener listener) {
        try (RunResources runResources = new RunResources(resources)) {
            return new Stage(runResources, state(runResources), (int) Math.min(limit, FlowPreview.KEPT), listener)
                    .play(limit);
        }
    }

    private StateStore state(RunResources runResources) {
        return store.orElseGet(() -> scratchStore(runResources));
    }

    private static StateStore scratchStore(RunResources runResources) {
        ScratchFolder folder = runResources.closing(new ScratchFolder(), ScratchFolder::close);
        return runResources.closing(StateStore.open(folder.path().resolve("state.db")), StateStore::close);
    }

    /** The flow, bound as for a run, with a stand-in for its target. */
    private final class Stage {
        private final FlowFile file = flow.file();
        private final List<Obstacle> atSignIn = new ArrayList<>();
        private final StateStore history;
        private final BoundFlow bound;
        private final Affected.Gatherer heard;
        private final Sync sync;
        private final TargetRehearsal target;

        /** @param ledger what counts as sent already. Names and numbers come from the flow's own state all the same. */
        Stage(RunResources runResources, StateStore ledger, int shown, RunListener listener) {
            history = store.orElse(ledger);
            FlowRenaming renaming = new FlowRenaming(file, resources, history);
            String name = renaming.stateName();
            flow.requireOwnState(name, ledger);
            RunHistory before = RunHistory.of(history, name);
            bound = flow.bindForReading(request, ledger == history ? before : before.withoutCursor(), runResources);
            new FlowRenaming(file, resources, ledger).requireSettled();
            if (ledger != history) {
                ledger.noteFileNumber(name, history.fileNumber(name));
            }
            bound.parameters()
                    .begin(1
                            + history.runs(Long.MAX_VALUE, 1).stream()
                                    .mapToLong(Receipt::run)
                                    .sum());
            heard = new Affected.Gatherer(listener);
            sync = bound.parkingSync(ledger, name, clock, heard);
            target = new TargetRehearsal(bound.router(), runResources, shown);
        }

        void lookAtTarget() {
            atSignIn.addAll(new TargetAccess(resources, bound.runResources()).obstacles(file.targets()));
            if (atSignIn.isEmpty()) {
                target.lookAtTarget();
            }
        }

        List<Obstacle> obstacles() {
            return Stream.concat(atSignIn.stream(), target.obstacles().stream()).toList();
        }

        FlowPreview play(long limit) {
            bound.inboxFeed().flatMap(FileFeed::inbox).ifPresent(this::takeFile);
            Plan reads = request.movesWatermark()
                    ? sync.plan(request.mode() == RunRequest.Mode.NEW_BASELINE)
                    : new Plan(List.of(), List.of());
            RunReport report;
            try {
                report = bound.run(request.mode(), sync.limit(limit), target.target(bound.repeatsAsked(), heard::sent));
            } catch (RunHeldException held) {
                report = new RunReport(List.of(held.receipt()), List.of());
            }
            Receipt receipt = report.receipts().get(0);
            Excerpt excerpt = target.excerpt(receipt.status() == Receipt.Status.HELD);
            // A file that is in the way stops only a run that has something to write.
            Stream<Obstacle> atTarget = obstacles().stream()
                    .filter(obstacle -> atSignIn.contains(obstacle)
                            || !excerpt.plan().requests().isEmpty());
            return new FlowPreview(
                    report,
                    reads,
                    target.firstChanges(),
                    bound.mapping().shape(Change.Kind.UPSERT),
                    excerpt,
                    heard.offered() >= limit,
                    Stream.concat(atTarget, badRecords().stream()).toList(),
                    heard.affected(),
                    bound.router().isTargetMissing() || heard.isAnotherTarget());
        }

        /** Where a run would stop at the first bad record, a rehearsal goes on, so that all can be mended at once. */
        private Optional<Obstacle> badRecords() {
            // A bad row in this file says nothing about the source's next file.
            return heard.badRecords()
                    .filter(any -> file.allOrNothing())
                    .map(bad -> new Obstacle(
                            "This flow sends nothing while any record is bad. " + bad,
                            file.query().isPresent()));
        }

        private void takeFile(Inbox inbox) {
            inbox.remember(history, file);
            if (InboxRuns.take(inbox, request, heard).isEmpty() && request.mode() == RunRequest.Mode.RUN) {
                throw ConnectorException.invalid("No file is ready, so there is nothing to show.");
            }
        }
    }
}
