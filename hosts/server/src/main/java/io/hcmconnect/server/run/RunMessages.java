package io.hcmconnect.server.run;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.flows.RunAlert;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Receipt;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.PriorityBlockingQueue;

/**
 * Collects a run's progress, its receipts, and its first notices and parked records. Other threads may read it
 * meanwhile.
 */
public final class RunMessages implements RunListener {
    private static final int KEPT = 100;
    private static final int KEPT_WAITING = 10_000;

    /** A once-only record that is not ready, and the day by which it should be. */
    public record Waiting(KeyState record, LocalDate date) {}

    private final List<Rejected> parked = new CopyOnWriteArrayList<>();
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final List<Receipt> receipts = new CopyOnWriteArrayList<>();
    private volatile Optional<Clock> clock = Optional.empty();
    private volatile Optional<Instant> started = Optional.empty();
    private volatile Optional<Instant> lastProgress = Optional.empty();
    private final Queue<RunAlert> alerts = new ConcurrentLinkedQueue<>();
    /** The latest date is first, and makes room for an earlier one. */
    private final Queue<Waiting> waiting = new PriorityBlockingQueue<>(
            1,
            Comparator.comparing(Waiting::date)
                    .thenComparing(one -> one.record().key())
                    .reversed());

    private volatile long read;
    private volatile OptionalLong expected = OptionalLong.empty();
    private volatile Optional<String> stopReason = Optional.empty();

    void begin(Clock timing) {
        clock = Optional.of(timing);
        started = Optional.of(timing.instant());
    }

    /** How long ago the run began. */
    public Optional<Duration> elapsed() {
        return since(started);
    }

    /** How long ago it read its last record, or else began. */
    public Optional<Duration> silence() {
        return since(lastProgress.or(() -> started));
    }

    private Optional<Duration> since(Optional<Instant> moment) {
        return clock.flatMap(timing -> moment.map(then -> Duration.between(then, timing.instant())));
    }

    @Override
    public void notice(Notice notice) {
        if (notices.size() < KEPT) {
            notices.add(notice.toString());
        }
    }

    @Override
    public void parked(Rejected record) {
        if (parked.size() < KEPT) {
            parked.add(record);
        }
    }

    @Override
    public void waiting(KeyState record, LocalDate date) {
        waiting.add(new Waiting(record, date));
        if (waiting.size() > KEPT_WAITING) {
            waiting.remove();
        }
    }

    /** Only until the job's end has been reported. */
    public List<Waiting> waiting() {
        return List.copyOf(waiting);
    }

    void alert(RunAlert alert) {
        alerts.add(alert);
    }

    /** Only until the job's end has been reported. */
    public List<RunAlert> alerts() {
        return List.copyOf(alerts);
    }

    /** Frees what no client polls for. */
    void reported() {
        waiting.clear();
        alerts.clear();
    }

    @Override
    public void progress(long soFar, OptionalLong inAll) {
        lastProgress = clock.map(Clock::instant);
        read = soFar;
        expected = inAll;
    }

    @Override
    public void ended(Receipt receipt) {
        receipts.add(receipt);
    }

    @Override
    public Optional<String> stopReason() {
        return stopReason;
    }

    void stoppedBy(String user) {
        stopReason = stopReason.or(() -> Optional.of("Stopped by " + user + "."));
    }

    public List<Rejected> parkedRecords() {
        return List.copyOf(parked);
    }

    public List<String> notices() {
        return List.copyOf(notices);
    }

    public List<Receipt> receipts() {
        return List.copyOf(receipts);
    }

    public long read() {
        return read;
    }

    public OptionalLong expected() {
        return expected;
    }
}
