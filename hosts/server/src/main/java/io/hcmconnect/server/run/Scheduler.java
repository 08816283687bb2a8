package io.hcmconnect.server.run;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.FlowFolder;
import io.hcmconnect.server.folder.RestrictedResolver;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.sync.ResendReport;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Starts the runs that are due: those of schedules, of events that wait, and of requests that a stop cut off. */
public final class Scheduler implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Scheduler.class.getName());
    private static final Duration SHORTEST_WAIT = Duration.ofSeconds(30);
    private static final Backoff EVENT_BACKOFF = new Backoff(SHORTEST_WAIT);

    private final FlowFolder folder;
    private final JobStore jobStore;
    private final JobRunner runner;
    private final Timetable timetable;
    private final Clock clock;
    /** Requests that were accepted before the last shutdown and have not run to their end. */
    private final List<AcceptedRequest> inherited;

    private final ScheduledExecutorService ticker =
            Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "hcm-scheduler"));
    /** By flow name, when to try again after a run was turned away or its outcome could not be stored. */
    private final Map<String, Instant> quietUntil = new ConcurrentHashMap<>();

    private final Set<String> warnings = new HashSet<>();
    private final AtomicBoolean woken = new AtomicBoolean();

    public Scheduler(RestrictedResolver resolver, StateStore store, JobStore jobStore, JobRunner runner, Clock clock) {
        this.folder = resolver.folder();
        this.inherited = new CopyOnWriteArrayList<>(jobStore.savedRequests());
        this.jobStore = jobStore;
        this.runner = runner;
        this.timetable = new Timetable(jobStore.timers(), store, clock);
        this.clock = clock;
    }

    /** Checks for due runs now, and then each second. */
    @SuppressWarnings("FutureReturnValueIgnored") // A tick throws nothing.
    public void start() {
        tick();
        ticker.scheduleWithFixedDelay(this::tick, 1, 1, TimeUnit.SECONDS);
    }

    /** Checks for due runs without waiting for the next second. */
    public void wake() {
        synchronized (ticker) {
            if (!ticker.isShutdown() && woken.compareAndSet(false, true)) {
                ticker.execute(this::tick);
            }
        }
    }

    /**
     * Submits a job whose caller does not wait for it. The request is stored first, so if the server stops before the
     * job has ended, it runs after the restart.
     *
     * @param starter gives it to the runner, or throws
     */
    public Job submit(FlowEntry flow, RunRequest request, Consumer<Job> starter) {
        Job job = new Job(flow, request, ended -> {
            if (!runner.wasStopped(ended)) {
                jobStore.removeRequest(ended.id());
            }
        });
        jobStore.saveRequest(job);
        try {
            starter.accept(job);
        } catch (RuntimeException e) {
            jobStore.removeRequest(job.id());
            throw e;
        }
        return job;
    }

    /**
     * Does something to a flow while none of its runs can start and no event can be stored.
     *
     * @throws RefusedException if the flow is running, or has a request to run
     */
    public synchronized void whileIdle(FlowEntry flow, Runnable change) {
        Predicate<AcceptedRequest> own = accepted -> accepted.flowId().equals(flow.id());
        synchronized (runner) {
            if (runner.current(flow).isPresent()
                    || (flow.file().isPresent() && inherited.stream().anyMatch(own))) {
                throw new RefusedException(
                        RefusedException.Reason.CONFLICT, "The flow is running. Stop the run, or wait for it to end.");
            }
            synchronized (jobStore) {
                change.run();
            }
            inherited.removeIf(own);
        }
    }

    /**
     * Gives up an event that waits, and says whether there was one.
     *
     * @throws RefusedException if it may be on its way already
     */
    public synchronized boolean dismiss(FlowEntry flow, String eventId, String user) {
        if (!runner.withdraw(
                flow,
                request -> request.event()
                        .filter(event -> event.id().equals(eventId))
                        .isPresent())) {
            throw new RefusedException(
                    RefusedException.Reason.CONFLICT,
                    "The event is being tried now, and may be sent. Stop the run, or wait for it to end.");
        }
        return jobStore.dismiss(flow.name(), eventId, user);
    }

    public Timetable timetable() {
        return timetable;
    }

    /** It is in the past while a run that is due has not ended. */
    public Optional<Instant> nextRun(FlowFile flow) {
        return timetable.nextRun(flow);
    }

    /** From now on, neither its schedule nor its events start the flow. A run that is under way goes on. */
    public synchronized void pause(FlowEntry flow, String user) {
        jobStore.timers().pause(jobStore.nameOf(flow), new Pause(user, clock.instant()));
        runner.withdraw(
                flow,
                request -> request.trigger().isEvent() || request.trigger().equals(Trigger.schedule()));
    }

    /** The events that waited run now, and the schedule at its next time. */
    public void resume(FlowEntry flow) {
        jobStore.timers().resume(jobStore.nameOf(flow), clock.instant());
        wake();
    }

    /** Queues all that is due. It throws nothing, and warns of each problem once while it lasts. */
    public synchronized void tick() {
        woken.set(false);
        Set<String> problems = new LinkedHashSet<>();
        try {
            List<FlowEntry> flows = folder.look().flows();
            List<String> names = flows.stream().map(jobStore::nameOf).toList();
            timetable.keepOnly(names);
            for (FlowEntry flow : flows) {
                try {
                    if (flow.file().isPresent()) {
                        jobStore.remember(flow, names);
                        startDue(flow);
                    } else {
                        problems.add(flow.problem());
                    }
                } catch (RuntimeException e) {
                    problems.add(String.valueOf(e.getMessage()));
                }
            }
            jobStore.flowsWithWaitingEvents().stream()
                    .filter(name -> !names.contains(name))
                    .forEach(
                            name -> problems.add("Events wait for the flow " + name + ", which is not in the folder."));
        } catch (RuntimeException | Error e) {
            problems.add(String.valueOf(e.getMessage()));
        }
        problems.stream()
                .filter(problem -> !warnings.contains(problem))
                .forEach(problem -> LOG.log(System.Logger.Level.WARNING, problem));
        warnings.clear();
        warnings.addAll(problems);
    }

    private void startDue(FlowEntry flow) {
        FlowFile file = flow.working();
        Instant now = clock.instant();
        if (quietUntil.getOrDefault(file.name(), now).isAfter(now)) {
            return;
        }
        if (runner.current(flow).isEmpty()) {
            inherited.stream()
                    .filter(accepted -> accepted.flowId().equals(flow.id()))
                    .findFirst()
                    .ifPresent(accepted -> runner.queue(job(flow, accepted.request(), job -> {
                        jobStore.removeRequest(accepted.job());
                        inherited.remove(accepted);
                    })));
        }
        if (timetable.pause(file.name()).isPresent()) {
            return;
        }
        if (!runner.has(flow, Trigger.schedule()::equals)
                && timetable.dueSince(file).isPresent()) {
            Optional<Instant> served =
                    Optional.of(clock.instant()).filter(moment -> timetable.isScheduled(file, moment));
            // The schedule advances only after the run, so a run that dies with the server is repeated.
            runner.queue(job(
                    flow, RunRequest.of(RunRequest.Mode.RUN, Trigger.schedule()), job -> timetable.ran(job, served)));
        }
        if (!runner.has(flow, Trigger::isEvent)) {
            jobStore.nextDue(file.name(), now)
                    .ifPresent(stored -> runner.queue(job(
                            flow,
                            RunRequest.after(stored.event(), Trigger.event(stored.sender())),
                            job -> settle(stored, job))));
        }
    }

    private Job job(FlowEntry flow, RunRequest request, Consumer<Job> note) {
        return new Job(flow, request, job -> {
            quietUntil.put(flow.name(), clock.instant().plus(SHORTEST_WAIT));
            if (!runner.wasTurnedAway(job)) {
                note.accept(job);
                quietUntil.remove(flow.name());
                wake();
            }
        });
    }

    /**
     * Marks an event as done, or schedules its next attempt with a doubling pause. It is done only when all its records
     * are sent: an event can arrive before its employee is readable, and the flow may have no other run to catch up.
     */
    private void settle(StoredEvent stored, Job job) {
        // Prefer the receipt's failure text: it quotes no record data, so it is safe to store.
        Optional<String> problem = job.runMessages().receipts().stream()
                .flatMap(receipt -> receipt.failure().stream())
                .findFirst()
                .or(() -> job.failure().map(cause -> String.valueOf(cause.getMessage())))
                .or(() -> job.employees().stream()
                        .flatMap(employee -> unsent(employee).stream())
                        .findFirst());
        Instant again = clock.instant().plus(EVENT_BACKOFF.after(stored.attempts() + 1));
        jobStore.attempted(job.flow().name(), stored.event().id(), problem.map(any -> again), problem);
    }

    private static Optional<String> unsent(ResendReport.Employee employee) {
        Set<KeyState.Status> open = Set.of(KeyState.Status.PARKED, KeyState.Status.IN_DOUBT, KeyState.Status.WAITING);
        return employee.problem()
                .or(() -> employee.records().stream()
                        .filter(record -> open.contains(record.status()))
                        .map(KeyState::reason)
                        .findFirst());
    }

    @Override
    public void close() {
        synchronized (ticker) {
            ticker.shutdown();
        }
        try {
            ticker.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
