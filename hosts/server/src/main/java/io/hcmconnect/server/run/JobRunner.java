package io.hcmconnect.server.run;

import io.hcmconnect.flows.Flow;
import io.hcmconnect.flows.RunReport;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.RestrictedResolver;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.server.refusal.RefusedException.Reason;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.RunInProgressException;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each flow's jobs one after another, and different flows side by side. Thread-safe. */
public final class JobRunner implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(JobRunner.class.getName());
    private static final int MAX_QUEUED = 20;
    private static final int GRACE_SECONDS = 3;
    private static final int CLEANUP_SECONDS = 5;

    private final RestrictedResolver resolver;
    private final StateStore store;
    private final Clock clock;
    private final Consumer<String> log;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> new Thread(work, "hcm-flow"));
    /** By the flow's name. The first job of each is running. */
    private final Map<String, Deque<Job>> queues = new HashMap<>();

    /** Stopped while they waited. They count until that is stored, or the scheduler would queue them again. */
    private final Set<Job> leaving = new HashSet<>();

    private final FinishedJobs finished = new FinishedJobs();
    private final List<Consumer<Job>> listeners = new CopyOnWriteArrayList<>();
    private volatile boolean stopping;

    public JobRunner(RestrictedResolver resolver, StateStore store, Clock clock, Consumer<String> log) {
        this.resolver = resolver;
        this.store = store;
        this.clock = clock;
        this.log = log;
    }

    /** The listener is told of each job that ends, once its outcome is stored. */
    public void whenEnded(Consumer<Job> listener) {
        listeners.add(listener);
    }

    /** Puts it behind the flow's other jobs. */
    public synchronized void queue(Job job) {
        if (stopping) {
            throw RefusedException.stopping();
        }
        Deque<Job> flowJobs = queues.computeIfAbsent(job.flow().working().name(), name -> new ArrayDeque<>());
        if (flowJobs.size() >= MAX_QUEUED) {
            throw new RefusedException(
                    Reason.TOO_MANY_REQUESTS, "Too many requests are waiting for this flow. Name several IDs in one.");
        }
        flowJobs.add(job);
        if (flowJobs.size() == 1) {
            threads.execute(() -> work(job));
        }
    }

    /** Starts it unless the flow is busy, and says whether it did. */
    public synchronized boolean startIfIdle(Job job) {
        boolean idle = current(job.flow()).isEmpty();
        if (idle) {
            queue(job);
        }
        return idle;
    }

    public synchronized Optional<Job> current(FlowEntry flow) {
        return Optional.ofNullable(queues.get(flow.name())).map(Deque::peek);
    }

    public synchronized Optional<Job> find(String id) {
        return Stream.concat(finished.stream(), open())
                .filter(job -> job.id().equals(id))
                .findFirst();
    }

    /**
     * Stops a job, and says whether it had yet to end. One that waits ends at once. One that runs is interrupted, and
     * keeps its watermark, so the next run sends what this one did not.
     */
    public boolean stop(Job job, String user) {
        if (!job.stop(user)) {
            return false;
        }
        if (takeFromLine(job)) {
            job.fail(job.cancellation(null));
            report(job);
            synchronized (this) {
                leaving.remove(job);
                finished.add(job);
            }
            job.release();
        }
        return true;
    }

    /** Says whether the job was waiting behind another. */
    private synchronized boolean takeFromLine(Job job) {
        Deque<Job> flowJobs = queues.get(job.flow().name());
        return flowJobs != null && !job.equals(flowJobs.peek()) && flowJobs.remove(job) && leaving.add(job);
    }

    /** Drops the jobs with such a request that wait, as not yet tried. Says whether none is left running. */
    synchronized boolean withdraw(FlowEntry flow, Predicate<RunRequest> request) {
        Optional<Job> running = current(flow);
        running.ifPresent(first -> Objects.requireNonNull(queues.get(flow.name()))
                .removeIf(job -> !job.equals(first) && request.test(job.request())));
        return running.map(Job::request).filter(request).isEmpty();
    }

    /** Whether the flow has a job with such a trigger, running or queued. */
    synchronized boolean has(FlowEntry flow, Predicate<Trigger> trigger) {
        return open().anyMatch(job -> job.flow().name().equals(flow.name())
                && trigger.test(job.request().trigger()));
    }

    private Stream<Job> open() {
        return Stream.concat(leaving.stream(), queues.values().stream().flatMap(Deque::stream));
    }

    /**
     * Whether a job failed only because the server is stopping or the flow is being run elsewhere. It then counts as
     * not yet tried.
     */
    public boolean wasTurnedAway(Job job) {
        return wasStopped(job)
                || job.failure()
                        .filter(RunInProgressException.class::isInstance)
                        .isPresent();
    }

    boolean wasStopped(Job job) {
        return stopping && job.failure().isPresent() && !job.wasCancelled();
    }

    private void work(Job first) {
        Job job = first;
        while (job != null) {
            run(job);
            report(job);
            job = next(job);
        }
    }

    private void report(Job job) {
        tell(Job::report, job);
        listeners.forEach(listener -> tell(listener, job));
        job.runMessages().reported();
    }

    private static void tell(Consumer<Job> listener, Job job) {
        try {
            listener.accept(job);
        } catch (RuntimeException | Error e) {
            // If this thread died here, the flow would count as running for good.
            LOG.log(System.Logger.Level.WARNING, job.flow().id() + ": " + e.getMessage(), e);
        }
    }

    private void run(Job job) {
        try {
            if (stopping) {
                throw RefusedException.stopping();
            }
            job.begin(clock);
            Flow flow = resolver.flow(job.flow(), clock);
            RunReport report = flow.run(store, job.request(), job.runMessages(), job.runMessages()::alert);
            job.succeed(report);
            report.receipts()
                    .forEach(receipt ->
                            log.accept("%s, run %d: %s".formatted(receipt.name(), receipt.run(), receipt.summary())));
        } catch (RuntimeException | Error e) {
            // Not even a lack of memory may leave the flow marked as running.
            job.fail(e);
            Throwable failure = job.failure().orElse(e);
            log.accept(job.flow().name()
                    + (job.state() == Job.State.HELD ? ": " : " failed: ")
                    + (failure instanceof ConnectorException ? failure.getMessage() : failure));
        }
        job.runMessages().notices().forEach(notice -> log.accept(job.flow().name() + ": " + notice));
    }

    private synchronized @Nullable Job next(Job done) {
        Deque<Job> flowJobs = Objects.requireNonNull(queues.get(done.flow().name()));
        finished.add(flowJobs.remove());
        if (flowJobs.isEmpty()) {
            queues.remove(done.flow().name());
        }
        done.release();
        return flowJobs.peek();
    }

    /** Runs get a moment to end, and are then interrupted. Their watermarks stay, so nothing is lost. */
    @Override
    public void close() {
        synchronized (this) {
            stopping = true;
            threads.shutdown();
        }
        try {
            if (!threads.awaitTermination(GRACE_SECONDS, TimeUnit.SECONDS)) {
                threads.shutdownNow();
                threads.awaitTermination(CLEANUP_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            threads.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }
}
