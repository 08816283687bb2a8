package io.hcmconnect.server.run;

import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.Schedule;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says when each flow's schedule wants a run, or a repeat of one that failed. Thread-safe. */
public final class Timetable {
    /** A deployment may take a file away for a moment, and must not cost the flow its run. */
    private static final Duration TOLERATED_ABSENCE = Duration.ofMinutes(1);

    private final TimerStore timers;
    private final StateStore store;
    private final Clock clock;
    private final Map<String, Instant> absentSince = new HashMap<>();

    Timetable(TimerStore timers, StateStore store, Clock clock) {
        this.timers = timers;
        this.store = store;
        this.clock = clock;
    }

    /** Absent while the flow is paused. It is in the past while a run that is due has not ended. */
    public Optional<Instant> nextRun(FlowFile flow) {
        if (flow.schedule().isEmpty()) {
            timers.forget(flow.name());
        }
        return activeSchedule(flow).map(schedule -> schedule.next(served(flow, schedule)));
    }

    /** When a failed scheduled run is tried again. */
    public Optional<Instant> retryAt(FlowFile flow) {
        return activeSchedule(flow).flatMap(schedule -> {
            Instant served = served(flow, schedule);
            return owedRetry(flow.name()).flatMap(retry -> retry.time(served, schedule.next(served)));
        });
    }

    /** The earlier of the two, if it has come. */
    public Optional<Instant> dueSince(FlowFile flow) {
        return retryAt(flow).or(() -> nextRun(flow)).filter(time -> !time.isAfter(clock.instant()));
    }

    public Optional<Pause> pause(String flow) {
        return timers.pause(flow);
    }

    /** The number of the flow's newest receipt, or 0. */
    public long lastRun(String flow) {
        return store.runs(flow, Long.MAX_VALUE, 1).stream()
                .mapToLong(Receipt::run)
                .sum();
    }

    /** Whether the whole flow has run to its end since that receipt, whoever ran it. */
    public boolean hasWorkedSince(String flow, long run) {
        return store.lastAdvance(flow)
                .filter(receipt -> receipt.run() > run)
                .filter(receipt ->
                        receipt.status() == Receipt.Status.COMPLETE || receipt.status() == Receipt.Status.HELD)
                .isPresent();
    }

    /** Whether the schedule itself wants a run, as against a repeat. */
    boolean isScheduled(FlowFile flow, Instant now) {
        return nextRun(flow).filter(next -> !next.isAfter(now)).isPresent();
    }

    /** @param served absent for a repeat, which leaves the schedule where it is */
    void ran(Job job, Optional<Instant> served) {
        FlowFile flow = job.flow().working();
        Optional<Retry> retry = job.mayWorkLater()
                ? Optional.of(Retry.after(owedRetry(flow.name()), clock.instant(), lastRun(flow.name())))
                : Optional.empty();
        timers.ran(flow.name(), served, retry);
    }

    /** Forgets the schedules of flows that have left the folder, so that one which returns does not run at once. */
    synchronized void keepOnly(List<String> flows) {
        Instant now = clock.instant();
        absentSince.forEach((flow, since) -> {
            if (since.plus(TOLERATED_ABSENCE).isBefore(now)) {
                timers.forget(flow);
            }
        });
        List<String> absent =
                timers.flows().stream().filter(flow -> !flows.contains(flow)).toList();
        absentSince.keySet().retainAll(absent);
        absent.forEach(flow -> absentSince.putIfAbsent(flow, now));
    }

    private Optional<Schedule> activeSchedule(FlowFile flow) {
        return flow.schedule().filter(any -> pause(flow.name()).isEmpty());
    }

    private Instant served(FlowFile flow, Schedule schedule) {
        return timers.served(flow.name(), schedule + " " + flow.zone(), clock.instant());
    }

    private Optional<Retry> owedRetry(String flow) {
        return timers.retry(flow).filter(retry -> !hasWorkedSince(flow, retry.lastRun()));
    }
}
