package io.hcmconnect.flows;

import io.hcmconnect.delivery.Side;
import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.definition.ChangeRoute;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.flows.definition.Parameter;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.destination.Destinations;
import io.hcmconnect.flows.destination.FileSequence;
import io.hcmconnect.flows.destination.InboundDelivery;
import io.hcmconnect.flows.destination.Router;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.mapping.Mapping;
import io.hcmconnect.flows.source.ConnectorSource;
import io.hcmconnect.flows.source.FileFeed;
import io.hcmconnect.flows.source.RequestedEmployees;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickLists;
import io.hcmconnect.sync.ResendReport;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.Sync;
import io.hcmconnect.sync.Target;
import io.hcmconnect.sync.state.FeedPosition;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.ReconciliationState;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A flow that has been checked against its source and target, with the parameters of one run.
 *
 * @param future whether records are read as of a later day
 * @param requested is told whom a re-send is for when that runs; absent for a file
 */
record BoundFlow(
        FlowFile file,
        RunRequest request,
        Parameters parameters,
        BoundSource source,
        FlowLookups lookups,
        Mapping mapping,
        Router router,
        RunResources runResources,
        boolean future,
        Optional<RequestedEmployees> requested) {
    /**
     * Reads metadata, and no data.
     *
     * @throws InvalidFlowException with the mistakes that were noted before, too
     */
    static BoundFlow of(RunParameters run, RunResources runResources) {
        FlowFile file = run.file();
        FlowErrors errors = run.errors();
        Parameters parameters = run.values(!run.request().movesWatermark());
        Optional<Connection> connection =
                file.query().flatMap(spec -> errors.attempt(spec.connection(), runResources::connection));
        FlowLookups lookups = FlowLookups.open(file, parameters, runResources, errors);
        Calculator calculator = new Calculator(
                file.zone(),
                connection.flatMap(Connection::pickLists).or(() -> targetPickLists(file, runResources, errors)),
                lookups.tables());
        Optional<ConnectorSource> object = connection.flatMap(
                known -> Side.SOURCE.call(() -> ConnectorSource.of(file.query().orElseThrow(), known, errors)));
        Optional<BoundSource> source = Side.SOURCE.call(() -> file.source().orElse(null) instanceof SourceSpec.File spec
                ? BoundSource.file(spec, runResources, run, parameters, calculator)
                : object.flatMap(
                        known -> BoundSource.connector(known, connection.orElseThrow(), run, parameters, calculator)));
        Structure shape = source.map(known -> known.feed().shape())
                .or(() -> object.flatMap(ConnectorSource::shapeOfSelection))
                .orElse(Structure.EMPTY);
        Feed.Detail detail = source.map(known -> known.feed().detail()).orElse(Feed.Detail.PREVIOUS_VALUES);
        Mapping mapping = new Mapping(file, shape, detail, parameters, calculator, errors);
        boolean future = file.queryUses(RunParameters.EFFECTIVE_DATE)
                && run.effectiveDate().isAfter(LocalDate.now(run.clock()));
        Destinations destinations =
                new Destinations(file, run.request().movesWatermark(), runResources, parameters, calculator, errors);
        Optional<Router> router =
                file.target().flatMap(target -> Side.TARGET.call(() -> Router.open(target, mapping, destinations)));
        file.webhook().ifPresent(name -> errors.attempt(name, runResources::service));
        file.on()
                .filter(any -> source.filter(known -> known.employeeIdField().isEmpty())
                        .isPresent())
                .ifPresent(on ->
                        errors.add(on.place(), "the source has no employee ID by which to read an event's employee."));
        file.steps()
                .onDelete()
                .action()
                .filter(any -> file.isWindowed())
                .ifPresent(
                        place -> errors.add(
                                place,
                                "this query reads only what was edited since the last run, so it cannot tell that a record is gone. Use 'changes'."));
        // The files of a flow that only events start are known to hold single employees.
        boolean onlyOnEvents = file.on().isPresent() && file.schedule().isEmpty();
        if (!run.request().movesWatermark()
                && file.isFullExport()
                && !onlyOnEvents
                && router.filter(Router::showsTheKindOfRun).isEmpty()) {
            errors.add(
                    file.target().orElseThrow().place(),
                    "a run of only some records would be taken for the full export. Put {runKind} in the path, which is 'full' or 'partial'.");
        }
        errors.throwIfAny();
        if (source.orElseThrow().feed() instanceof FileFeed rows
                && router.orElseThrow().leavesAbsentFieldsAlone()) {
            rows.honourNoOverwrite();
        }
        return new BoundFlow(
                file,
                run.request(),
                parameters,
                source.orElseThrow(),
                lookups,
                mapping,
                router.orElseThrow(),
                runResources,
                future,
                object.map(ConnectorSource::requestedEmployees));
    }

    private static Optional<PickLists> targetPickLists(FlowFile file, RunResources runResources, FlowErrors errors) {
        return file.target().orElse(null) instanceof TargetSpec.Write write
                ? errors.attempt(write.connection(), runResources::connection).flatMap(Connection::pickLists)
                : Optional.empty();
    }

    /**
     * The service's time, for a windowed query. If this machine's clock were ahead, the next window would start too
     * late and miss changes.
     */
    Optional<Instant> windowClock() {
        return file.query()
                .filter(any -> file.isWindowed())
                .flatMap(spec -> runResources
                        .connection(spec.connection().text())
                        .serverTime(spec.object().text()));
    }

    /** The source's connection. The source must not be a file. */
    Connection connection() {
        return runResources.connection(file.query().orElseThrow().connection().text());
    }

    Start firstStart() {
        return file.changes().map(SourceSpec.Changes::firstRun).orElse(new Start.Baseline());
    }

    /** Whether a window must reach back to the first run, since records that nobody has edited may now be sent otherwise. */
    boolean needsWholeHistory(FeedPosition stored) {
        ReconciliationState last = stored.compared();
        boolean asBefore = last.mapping()
                .map(hashes -> hashes.equals(fingerprints().mapping().hashes())
                        && last.day().equals(fingerprints().fromClock()))
                .orElse(true);
        return file.isWindowed()
                && (!asBefore
                        || last.time().isEmpty()
                        || router.isTargetMissing()
                        || last.trust() != ReconciliationState.Trust.SOUND
                        || request.mode() != RunRequest.Mode.RUN);
    }

    /** Whether the request overrides which records are sent, so that the watermark must not move. */
    private boolean isOneOff(FeedPosition stored) {
        Set<String> overridden = new HashSet<>(request.parameters().keySet());
        file.parameters().stream()
                .filter(parameter -> parameter.place().text().isEmpty())
                .map(Parameter::name)
                .forEach(overridden::remove);
        boolean movesTheWindow = file.isWindowed() && overridden.contains(RunParameters.WINDOW_START);
        boolean keepsNothing = file.once() && file.changes().isEmpty() && !file.isWindowed();
        // An unfinished new baseline clears the cursor, but keeps the day of the last complete run.
        boolean hasRun = stored.cursor().isPresent() || !stored.compared().day().isEmpty();
        return hasRun
                && !keepsNothing
                && (movesTheWindow
                        || (overridden.stream().anyMatch(file::selectsBy)
                                && fingerprints().hasOtherSourceParameters(stored)));
    }

    private FlowFingerprints fingerprints() {
        return new FlowFingerprints(file, parameters, source, lookups, router, runResources);
    }

    Sync sync(StateStore store, String name, Clock clock, RunListener listener) {
        Sync sync = parkingSync(store, name, clock, listener);
        return file.allOrNothing() ? sync.allOrNothing() : sync;
    }

    /** As {@link #sync}, but it parks a bad record and goes on, whatever the flow says. */
    Sync parkingSync(StateStore store, String name, Clock clock, RunListener listener) {
        Feed feed = requested
                .filter(any -> request.mode() == RunRequest.Mode.RESEND)
                .map(employees -> employees.narrow(source.feed()))
                .orElse(source.feed());
        Sync sync = Sync.of(store, name, feed, fingerprints().query())
                .mappedBy(fingerprints().mapping(), fingerprints().fromClock())
                .between(fingerprints().sourceIdentity(), router.identity())
                .step(router)
                .comparingWith(router.comparison())
                .retryingFrom(source.retries())
                .brake(request.maxDeletes().map(file.brake()::withDeletes).orElse(file.brake()))
                .startingAt(firstStart())
                .clock(clock)
                .listener(listener)
                .countingRequests(runResources::requestCount);
        source.request().ifPresent(sync::watching);
        file.changes().ifPresent(changes -> sync.reconcilingEvery(changes.reconcileEvery()));
        request.approved().ifPresent(sync::approving);
        source.allEvents()
                .filter(any -> request.mode() == RunRequest.Mode.RESEND)
                .map(Supplier::get)
                .ifPresent(sync::withAllEvents);
        handleDeletes(sync);
        sequence(store, name).ifPresent(router::numberFiles);
        inboxFeed()
                .flatMap(FileFeed::inbox)
                .flatMap(inbox -> targetFiles()
                        .map(files -> new InboundDelivery(inbox::takenVersion, files, store, name, listener)))
                .ifPresent(router::deliverOnce);
        if (file.isFullExport()) {
            sync.fullExport();
        } else if (file.sendsUnchanged()) {
            sync.sendingUnchanged();
        }
        if (isOneOff(store.position(name))) {
            sync.oneOff();
        }
        if (future) {
            sync.announcing();
        }
        if (router.isTargetMissing()) {
            sync.withEmptyTarget();
        }
        return sync;
    }

    /** Present if the flow numbers its files. */
    Optional<FileSequence> sequence(StateStore store, String name) {
        return targetFiles()
                .filter(any -> FileSequence.isUsedBy(file))
                .map(files -> new FileSequence(
                        parameters, request.parameters().containsKey(FileSequence.NAME), files, store, name));
    }

    /** Where the target's files go, if each run writes one. */
    private Optional<FileStore> targetFiles() {
        return file.target().orElse(null) instanceof TargetSpec.File target && target.isPerRun()
                ? runResources.files(target.sftp(), new FlowErrors(file.name()))
                : Optional.empty();
    }

    private void handleDeletes(Sync sync) {
        boolean unspecified = file.steps().onDelete() instanceof ChangeRoute.Unspecified;
        if (file.once()) {
            sync.once(source.retries());
        } else if (!mapping.sendsDeletes() && !(file.changes().isPresent() && unspecified)) {
            sync.withoutDeletes();
        }
        // Without onDelete, a file may hold only that day's changes, so a missing row is no delete.
        if (file.isWindowed() || (file.query().isEmpty() && unspecified && !file.isFullExport())) {
            sync.withPartialReads();
        } else if (unspecified) {
            sync.warningOfLeftovers();
        }
    }

    /** The source, if each of its files is read once. */
    Optional<FileFeed> inboxFeed() {
        return source.feed() instanceof FileFeed rows && rows.inbox().isPresent()
                ? Optional.of(rows)
                : Optional.empty();
    }

    RunReport run(RunRequest.Mode mode, Sync sync, Target target) {
        Trigger trigger = request.trigger();
        return switch (mode) {
            case RUN -> report(sync.run(target, trigger));
            case RECONCILE -> report(sync.reconcile(target, trigger));
            case SEND_ALL -> report(sync.sendAll(target, trigger));
            case NEW_BASELINE -> report(sync.newBaseline(target, trigger));
            case RETRY -> report(sync.retry(target, trigger));
            case RESEND -> {
                ResendReport resent = sync.resend(employeeIds(), target, trigger);
                yield new RunReport(List.of(resent.receipt()), resent.employees());
            }
        };
    }

    /** Whether a person has asked for records to be sent again. An event is no such request. */
    boolean repeatsAsked() {
        return request.mode() == RunRequest.Mode.SEND_ALL
                || (request.mode() == RunRequest.Mode.RESEND && request.event().isEmpty());
    }

    private static RunReport report(Receipt receipt) {
        return new RunReport(List.of(receipt), List.of());
    }

    private List<String> employeeIds() {
        if (requested.isEmpty()) {
            return request.employeeIds();
        }
        RequestedEmployees employees = requested.get();
        for (String entry : request.employeeIds()) {
            EmployeeSelection.ofCriterion(entry, this)
                    .ifPresentOrElse(
                            selection -> employees.add(entry, selection.employeeIds(), selection.isMeant()),
                            () -> employees.add(entry));
        }
        request.event()
                .ifPresent(event -> employees.add(file.on()
                        .filter(on -> on.matches(event))
                        .orElseThrow(() ->
                                ConnectorException.invalid("The flow does not run on the event " + event.type() + "."))
                        .employeeId(
                                event,
                                Stream.concat(source.employeeIdField().stream(), employees.kinds().stream())
                                        .toList())));
        return employees.ids();
    }
}
