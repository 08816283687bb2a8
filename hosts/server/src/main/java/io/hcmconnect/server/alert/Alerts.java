package io.hcmconnect.server.alert;

import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.FlowFolder;
import io.hcmconnect.server.folder.RestrictedResolver;
import io.hcmconnect.server.run.Job;
import io.hcmconnect.server.run.JobRunner;
import io.hcmconnect.server.run.JobStore;
import io.hcmconnect.server.run.Timetable;
import io.hcmconnect.sync.state.StateStore;
import java.time.Clock;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Watches the flows and delivers their alerts, on threads of its own: a scheduler that is stuck is still noticed, and a
 * slow mail server holds up no run. Thread-safe.
 */
public final class Alerts implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Alerts.class.getName());
    private static final int REVIEW_SECONDS = 5;

    private final FlowFolder folder;
    private final AlertRules rules;
    private final Courier courier;
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(2, work -> new Thread(work, "hcm-alerts"));
    /** The tasks whose last attempt failed, so that each trouble is logged once while it lasts. */
    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    public Alerts(
            AlertSettings settings,
            RestrictedResolver resolver,
            StateStore store,
            JobStore jobStore,
            JobRunner runner,
            Timetable timetable,
            Clock clock,
            Consumer<String> log) {
        this.folder = resolver.folder();
        this.rules = new AlertRules(settings, store, jobStore, runner, timetable, clock);
        this.courier = new Courier(jobStore.alerts(), settings, resolver, clock, log);
    }

    /** Call it before the scheduler starts, so that the runs which downtime has cost are seen. */
    @SuppressWarnings("FutureReturnValueIgnored") // Neither task throws.
    public void start() {
        review();
        threads.scheduleWithFixedDelay(this::review, REVIEW_SECONDS, REVIEW_SECONDS, TimeUnit.SECONDS);
        threads.scheduleWithFixedDelay(this::deliver, 0, 1, TimeUnit.SECONDS);
    }

    /** Raises and resolves what the end of a job brings about. */
    public synchronized void ended(Job job) {
        if (!rules.runner().wasTurnedAway(job)) {
            rules.ended(job);
        }
    }

    /** Looks at every flow now. It throws nothing. */
    public synchronized void review() {
        attempt(
                "Reading the folder for alerts",
                () -> folder.look()
                        .flows()
                        .forEach(flow -> attempt("Watching " + flow.id(), () -> rules.review(flow))));
    }

    /** Returns once every alert that is due has been tried. It throws nothing. */
    public void deliver() {
        attempt("Delivering alerts", courier::deliverDue);
    }

    public boolean isOverdue(FlowEntry flow) {
        return rules.delay(flow).isPresent();
    }

    private void attempt(String task, Runnable work) {
        try {
            work.run();
            failing.remove(task);
        } catch (RuntimeException | Error e) {
            if (failing.add(task) && !threads.isShutdown()) {
                LOG.log(System.Logger.Level.WARNING, task + " failed: " + e.getMessage());
            }
        }
    }

    /** An alert that is on its way gets a moment to arrive, as it would otherwise go again after the restart. */
    @Override
    public void close() {
        threads.shutdown();
        try {
            threads.awaitTermination(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        threads.shutdownNow();
    }
}
