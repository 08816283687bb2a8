package io.hcmconnect.server.run;

import java.time.Duration;

/** A wait that doubles with each failure in a row, up to an hour. */
public record Backoff(Duration first) {
    private static final Duration LONGEST = Duration.ofHours(1);
    private static final int MAX_DOUBLINGS = 20;

    /** @param failures at least 1 */
    public Duration after(int failures) {
        Duration wait = first.multipliedBy(1L << Math.min(failures - 1, MAX_DOUBLINGS));
        return wait.compareTo(LONGEST) < 0 ? wait : LONGEST;
    }
}
