package io.hcmconnect.server.run;

import io.hcmconnect.flows.RunReport;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.ResendReport;
import io.hcmconnect.sync.RunHeldException;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request to run a flow, from when it is accepted. Thread-safe. */
public final class Job {
    public enum State {
        QUEUED,
        RUNNING,
        COMPLETE,
        /** It finished, and some records were not delivered. */
        PARKED,
        /** The brake has kept changes back. */
        HELD,
        FAILED
    }

    private static final int BYTES_OF_AN_ITEM = 64;

    private final String id = UUID.randomUUID().toString();
    private final FlowEntry flow;
    private final RunRequest request;
    private final Consumer<Job> afterwards;
    private final RunMessages runMessages = new RunMessages();
    private final CountDownLatch over = new CountDownLatch(1);
    private volatile State state = State.QUEUED;
    private volatile List<ResendReport.Employee> employees = List.of();
    private volatile @Nullable Throwable failure;
    /** Set only while the flow runs, so that a stop interrupts nothing else. */
    private @Nullable Thread thread;

    /** @param afterwards is told the outcome before the flow can run again */
    public Job(FlowEntry flow, RunRequest request, Consumer<Job> afterwards) {
        this.flow = flow;
        this.request = request;
        this.afterwards = afterwards;
    }

    public String id() {
        return id;
    }

    public FlowEntry flow() {
        return flow;
    }

    public State state() {
        return state;
    }

    public RunMessages runMessages() {
        return runMessages;
    }

    public List<ResendReport.Employee> employees() {
        return employees;
    }

    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    /** Whether it failed because somebody stopped it. */
    public boolean wasCancelled() {
        return state == State.FAILED && runMessages.stopReason().isPresent();
    }

    /** Whether it failed for a reason that time alone may cure. */
    public boolean mayWorkLater() {
        return failure().filter(Retry::mayPass).isPresent();
    }

    public void await() {
        try {
            over.await();
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
    }

    public RunRequest request() {
        return request;
    }

    /** Roughly what it holds on the heap. */
    long bytes() {
        return Stream.of(
                        request.employeeIds(),
                        request.parameters().entrySet(),
                        request.event().stream().toList(),
                        employees,
                        runMessages.parkedRecords(),
                        runMessages.notices(),
                        failure().stream().toList())
                .<Object>flatMap(Collection::stream)
                .mapToLong(item -> BYTES_OF_AN_ITEM + item.toString().length())
                .sum();
    }

    /** @throws ConnectorException if it was stopped while it waited */
    synchronized void begin(Clock clock) {
        if (runMessages.stopReason().isPresent()) {
            throw cancellation(null);
        }
        thread = Thread.currentThread();
        runMessages.begin(clock);
        state = State.RUNNING;
    }

    /** Says whether it had yet to end. */
    synchronized boolean stop(String user) {
        if (state != State.QUEUED && state != State.RUNNING) {
            return false;
        }
        runMessages.stoppedBy(user);
        if (thread != null) {
            thread.interrupt();
        }
        return true;
    }

    synchronized void succeed(RunReport report) {
        employees = report.employees();
        end(report.hasParked() ? State.PARKED : State.COMPLETE);
    }

    synchronized void fail(Throwable cause) {
        boolean held = cause instanceof RunHeldException;
        failure = held || runMessages.stopReason().isEmpty() ? cause : cancellation(cause);
        end(held ? State.HELD : State.FAILED);
    }

    ConnectorException cancellation(@Nullable Throwable cause) {
        return new ConnectorException(
                ConnectorException.Kind.INTERRUPTED, runMessages.stopReason().orElseThrow(), cause);
    }

    private void end(State outcome) {
        if (thread != null && runMessages.stopReason().isPresent()) {
            // The thread goes on to the flow's next job, which was not stopped.
            Thread.interrupted();
        }
        thread = null;
        state = outcome;
    }

    void report() {
        afterwards.accept(this);
    }

    void release() {
        over.countDown();
    }
}
