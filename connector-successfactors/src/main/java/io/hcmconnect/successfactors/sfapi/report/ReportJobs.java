package io.hcmconnect.successfactors.sfapi.report;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.successfactors.sfapi.session.ServiceError;
import io.hcmconnect.successfactors.sfapi.session.SfapiReplies;
import io.hcmconnect.successfactors.sfapi.session.SfapiRequest;
import io.hcmconnect.successfactors.sfapi.session.SfapiSession;
import io.hcmconnect.successfactors.sfapi.session.TaskStatus;
import io.hcmconnect.successfactors.sfapi.session.UninterruptibleCall;
import io.hcmconnect.wire.xml.XmlReader;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Runs a connection's report jobs, no more at once than a tenant allows. Thread-safe. */
public final class ReportJobs {
    /** A tenant refuses a sixth waiting or running job, whoever submitted the others. */
    static final int MAX_JOBS = 5;

    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final SfapiSession session;
    private final Semaphore slots = new Semaphore(MAX_JOBS, true);

    public ReportJobs(SfapiSession session) {
        this.session = session;
    }

    /**
     * Submits a job and waits for it. A job that is given up, also for an interrupt, is cancelled.
     *
     * @param timeout for waiting until the tenant has room, and for the job, together
     * @return the task's ID
     */
    String run(SfapiRequest submission, Duration timeout) {
        try {
            slots.acquire();
            try {
                Backoff backoff = new Backoff(timeout);
                return await(submit(submission, backoff), backoff);
            } finally {
                slots.release();
            }
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
    }

    private TaskStatus submit(SfapiRequest submission, Backoff backoff) throws InterruptedException {
        while (true) {
            try {
                // Abandoned half-way, it would leave a job whose ID nobody knows.
                return UninterruptibleCall.call(() -> status(submission));
            } catch (ConnectorException e) {
                if (!ServiceError.is(ServiceError.THROTTLE_VIOLATION, e) || !backoff.pause()) {
                    throw e;
                }
            }
        }
    }

    private String await(TaskStatus submitted, Backoff backoff) throws InterruptedException {
        String taskId = submitted.taskId();
        TaskStatus status = submitted;
        try {
            while (!hasEnded(status)) {
                if (!backoff.pause()) {
                    throw new ConnectorException(
                            ConnectorException.Kind.LIMIT,
                            "The report's job " + taskId
                                    + " did not finish within jobTimeout, so it is cancelled. Raise that option, or narrow the filter.");
                }
                status = status(SfapiRequest.getJobStatus(taskId));
            }
        } finally {
            if (!hasEnded(status)) {
                UninterruptibleCall.tidy(() -> session.call(SfapiRequest.cancelJob(taskId), XmlReader::name));
            }
        }
        if (status.failure().isPresent()) {
            throw status.failure().get();
        }
        return taskId;
    }

    private static boolean hasEnded(TaskStatus status) {
        return status.isFinished() || status.failure().isPresent();
    }

    private TaskStatus status(SfapiRequest message) {
        return session.call(message, SfapiReplies.result(TaskStatus.class)).value();
    }

    /** Pauses that grow, up to a deadline. */
    private static final class Backoff {
        private final long start = System.nanoTime();
        private final long timeoutMillis;
        private long pauseMillis = FIRST_PAUSE.toMillis();

        Backoff(Duration timeout) {
            this.timeoutMillis = timeout.toMillis();
        }

        /** False, at once, if the time is up. */
        boolean pause() throws InterruptedException {
            long left = timeoutMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            if (left <= 0) {
                return false;
            }
            Thread.sleep(Math.min(pauseMillis, left));
            pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE.toMillis());
            return true;
        }
    }
}
