package io.hcmconnect.server.run;

import io.hcmconnect.spi.ConnectorException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The repeat that a failed scheduled run is owed.
 *
 * @param failures in a row. The count outlasts the schedule's own times, so a long outage gets one repeat an hour.
 * @param lastRun the flow's newest receipt at the failure. A later run that works makes the repeat needless.
 */
record Retry(int failures, Instant due, long lastRun) {
    private static final Backoff BACKOFF = new Backoff(Duration.ofMinutes(1));
    private static final Duration GIVEN_UP_AFTER = Duration.ofDays(1);

    static Retry after(Optional<Retry> before, Instant now, long lastRun) {
        int failures = before.map(Retry::failures).orElse(0) + 1;
        return new Retry(failures, now.plus(BACKOFF.after(failures)), lastRun);
    }

    /** Whether time alone may cure it. A refused password is not tried again, since that would lock the account. */
    static boolean mayPass(Throwable failure) {
        return failure instanceof ConnectorException known
                && switch (known.kind()) {
                    case NETWORK, THROTTLED, UNAVAILABLE, INCOMPLETE -> true;
                    default -> known.retryable();
                };
    }

    /** Absent if the schedule's next time comes first, or the run that it repeats is a day old. */
    Optional<Instant> time(Instant scheduled, Instant next) {
        return Optional.of(due).filter(time -> time.isBefore(next) && time.isBefore(scheduled.plus(GIVEN_UP_AFTER)));
    }
}
