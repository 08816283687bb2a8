package io.hcmconnect.flows;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.flows.destination.FileSequence;
import io.hcmconnect.flows.endpoint.PgpKeys;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.endpoint.SentFiles;
import io.hcmconnect.flows.source.FileFeed;
import io.hcmconnect.formats.yaml.YamlNode;
import io.hcmconnect.formats.yaml.YamlParser;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest.PayPeriod;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.RunInProgressException;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A flow file that can be checked, previewed and run. It is immutable and holds nothing open: each call opens what it
 * needs, and closes it.
 *
 * <pre>{@code
 * RunReport report = Flow.read(path, resources, clock)
 *         .run(store, RunRequest.of(Mode.RUN, Trigger.schedule()), new RunListener() {});
 * }</pre>
 */
public final class Flow {
    private final String label;
    private final Optional<Path> path;
    private final FlowFile file;
    private final ResourceResolver resources;
    private final Clock clock;

    private Flow(String label, Optional<Path> path, YamlNode.Mapping yaml, ResourceResolver resources, Clock clock) {
        FlowErrors errors = new FlowErrors(label);
        this.label = label;
        this.path = path;
        this.file = FlowFile.read(yaml, errors);
        this.resources = resources;
        this.clock = clock;
        if (!errors.isEmpty()) {
            try (RunResources runResources = new RunResources(resources)) {
                bind(RunRequest.of(RunRequest.Mode.RUN, Trigger.command()), RunHistory.NONE, runResources, errors);
            } catch (ConnectorException any) {
                // What was found stands, whether or not the metadata could be read.
                errors.throwIfAny();
            }
        }
    }

    /**
     * A well-formed file is read without any request. One with a mistake is also {@linkplain #check checked}, so that
     * all its mistakes come at once.
     *
     * @throws ConnectorException of kind {@code INVALID}: an {@link InvalidFlowException}, unless it is not even YAML
     */
    public static Flow read(Path path, ResourceResolver resources, Clock clock) {
        return new Flow(path.toString(), Optional.of(path), YamlParser.read(path), resources, clock);
    }

    /** The same for text, which messages call by the label. */
    public static Flow parse(String label, String text, ResourceResolver resources, Clock clock) {
        return new Flow(label, Optional.empty(), YamlParser.parse(label, text), resources, clock);
    }

    /** Its name, schedule, events, parameters and all else that it says. */
    public FlowFile file() {
        return file;
    }

    /**
     * Checks it against the metadata of its source and target. No data is read or sent. Every run does this first.
     *
     * @throws InvalidFlowException with every mistake
     */
    public FlowOutline check(Map<String, String> parameters) {
        try (RunResources runResources = new RunResources(resources)) {
            BoundFlow bound = bind(
                    RunRequest.of(RunRequest.Mode.RUN, Trigger.command()).withParameters(parameters),
                    RunHistory.NONE,
                    runResources,
                    new FlowErrors(label));
            Feed feed = bound.source().feed();
            return new FlowOutline(
                    feed.shape(), bound.mapping().shape(Change.Kind.UPSERT), feed.plan(bound.firstStart()));
        }
    }

    /**
     * Runs it, and calls its webhook if there is cause. A run that fails stores its receipt, and then throws.
     *
     * @throws RunInProgressException if it is being run already
     * @throws RunHeldException if the brake has kept changes back
     */
    public RunReport run(StateStore store, RunRequest request, RunListener listener) {
        return run(
                store,
                request,
                listener,
                alert -> file.webhook().ifPresent(name -> new Webhook(name.text(), resources).tell(alert, listener)));
    }

    /** The same for a host that sends alerts itself. The flow's webhook is not called. */
    public RunReport run(StateStore store, RunRequest request, RunListener listener, Consumer<RunAlert> alerts) {
        RunAttempt attempt = new RunAttempt(this, store, listener, alerts);
        FlowRenaming renaming = new FlowRenaming(file, resources, store);
        renaming.takeOver();
        path.ifPresent(own -> new FlowNameGuard(file.name(), own, store).claim());
        List<Receipt> receipts = new ArrayList<>();
        RunRequest next = request;
        SentFiles sent = new SentFiles(store);
        sent.removeExpired(clock.instant());
        InboxRuns files = new InboxRuns(file, store, clock);
        boolean needsAttention = false;
        while (true) {
            try (RunResources runResources = new RunResources(resources)) {
                RunRequest current = next;
                runResources.keepIn(sent);
                Optional<PayPeriod> period = parameters(
                                current, RunHistory.of(store, file.name()), new FlowErrors(label))
                        .period();
                RunReport report = attempt.run(current, clock, heard -> {
                    BoundFlow bound = bindForReading(current, RunHistory.of(store, file.name()), runResources);
                    renaming.requireSettled();
                    renaming.begin();
                    Function<RunRequest.Mode, RunReport> run = mode -> bound.run(
                            mode,
                            bound.sync(store, file.name(), clock, heard),
                            bound.router().target(bound.repeatsAsked()));
                    return bound.inboxFeed()
                            .map(feed -> files.next(feed, bound.sequence(store, file.name()), current, heard, run))
                            .orElseGet(() -> run.apply(current.mode()));
                });
                receipts.addAll(report.receipts());
                needsAttention |= report.needsAttention();
                // A run that closed a pay period is followed at once by the first of the next.
                boolean closedPeriod = request.movesWatermark()
                        && !period.equals(parameters(current, RunHistory.of(store, file.name()), new FlowErrors(label))
                                .period());
                if (!closedPeriod && !files.hasMore()) {
                    return new RunReport(receipts, report.employees(), needsAttention);
                }
            }
            // A sequence number that was given has been used.
            Map<String, String> lasting = new HashMap<>(request.parameters());
            if (FileSequence.isUsedBy(file)) {
                lasting.remove(FileSequence.NAME);
            }
            next = RunRequest.of(RunRequest.Mode.RUN, request.trigger()).withParameters(lasting);
        }
    }

    /**
     * Sends again the very files that a run sent, if its target said to {@code keep} them. It leaves a receipt, and
     * changes no other state.
     *
     * @param dryRun only says what would go
     * @return a line for each file
     */
    public List<String> reissue(StateStore store, long run, Trigger trigger, boolean dryRun) {
        path.ifPresent(own -> new FlowNameGuard(file.name(), own, store).requireOurs());
        try (RunResources runResources = new RunResources(resources)) {
            return new Reissue(file, store, runResources, clock).send(run, trigger, dryRun);
        }
    }

    /** When each of its PGP keys expires, with a warning from 30 days before. */
    public List<ConnectionCheck.Finding> keyExpiry() {
        return new PgpKeys(resources, clock.instant(), new FlowErrors(label)).expiry(file);
    }

    /**
     * Reads and maps as a run would, and neither sends nor stores anything.
     *
     * @param store absent to see what a first run would do
     * @param limit stops after so many records to deliver
     */
    public FlowPreview preview(Optional<StateStore> store, RunRequest request, long limit, RunListener listener) {
        return rehearsal(store, request).upTo(limit, listener);
    }

    /** @param store absent to see what a first run would do */
    public Rehearsal rehearsal(Optional<StateStore> store, RunRequest request) {
        return new Rehearsal(this, resources, clock, store, request);
    }

    /** The name under which its state is at this moment: that of {@code renamedFrom}, until its first run. */
    public String stateName(StateStore store) {
        return new FlowRenaming(file, resources, store).stateName();
    }

    /** The flows that have gone and that this one may be, if it must still say so with {@code renamedFrom}. */
    public List<String> possibleFormerNames(StateStore store) {
        return new FlowRenaming(file, resources, store).possibleFormerNames();
    }

    void requireOwnState(String name, StateStore store) {
        path.ifPresent(own -> new FlowNameGuard(name, own, store).requireOurs());
    }

    /**
     * Says why an employee is or is not in the target. It asks the source, and neither sends nor stores anything. If the
     * source fails, the ledger answers alone.
     *
     * @param store absent if the flow has never run
     * @param asked an employee's ID, {@code KIND=ID}, or a record's key
     */
    public Explanation why(Optional<StateStore> store, String asked, Map<String, String> parameters) {
        String name = store.map(state -> new FlowRenaming(file, resources, state).stateName())
                .orElse(file.name());
        Function<String, List<KeyState>> ledger =
                id -> store.map(state -> state.why(name, id)).orElse(List.of());
        RunHistory history = store.map(state -> RunHistory.of(state, name)).orElse(RunHistory.NONE);
        try (RunResources runResources = new RunResources(resources)) {
            BoundFlow bound = bind(
                    RunRequest.of(RunRequest.Mode.RUN, Trigger.command()).withParameters(parameters),
                    file.isWindowed() ? history.withoutWatermark() : history,
                    runResources,
                    new FlowErrors(label));
            bound.parameters().begin(0);
            store.ifPresent(state ->
                    bound.inboxFeed().flatMap(FileFeed::inbox).ifPresent(files -> files.remember(state, file)));
            return new EmployeeExplainer(bound, asked, ledger).explain();
        } catch (ConnectorException e) {
            return Explanation.withoutSource(asked, ledger.apply(asked), String.valueOf(e.getMessage()));
        }
    }

    /** The service is asked for its time only once the flow is known to be right. */
    BoundFlow bindForReading(RunRequest request, RunHistory history, RunResources runResources) {
        BoundFlow checked = bind(request, history, runResources, new FlowErrors(label));
        if (!file.isWindowed()) {
            return checked;
        }
        RunHistory reach = checked.needsWholeHistory(history.position()) ? history.withoutWatermark() : history;
        return BoundFlow.of(
                parameters(checked.windowClock().orElseGet(clock::instant), request, reach, new FlowErrors(label)),
                runResources);
    }

    private BoundFlow bind(RunRequest request, RunHistory history, RunResources runResources, FlowErrors errors) {
        return BoundFlow.of(parameters(request, history, errors), runResources);
    }

    private RunParameters parameters(RunRequest request, RunHistory history, FlowErrors errors) {
        return parameters(clock.instant(), request, history, errors);
    }

    private RunParameters parameters(Instant now, RunRequest request, RunHistory history, FlowErrors errors) {
        Clock moment = Clock.fixed(now.truncatedTo(ChronoUnit.SECONDS), file.zone());
        return new RunParameters(file, request, history, moment, resources.environment(), errors);
    }
}
