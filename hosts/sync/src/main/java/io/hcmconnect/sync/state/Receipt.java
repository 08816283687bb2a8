package io.hcmconnect.sync.state;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/**
 * The account of one run.
 *
 * @param run rises with each run in the state file; 0 for a dry run, which is not stored
 * @param from where the window began, by the server's clock; absent for a full read, or if there was no window
 * @param through where it ended; absent if the run did not get that far, or reads no window
 * @param elapsed until the end, or until the last sign of life
 */
public record Receipt(
        long run,
        String name,
        Kind kind,
        Trigger trigger,
        Status status,
        Instant started,
        Duration elapsed,
        Optional<Instant> from,
        Optional<Instant> through,
        Counts counts,
        long requests,
        Optional<String> failure) {
    public enum Kind {
        FULL_READ,
        CHANGES,
        /** Changes, and then a reconciliation. */
        RECONCILIATION,
        RESEND,
        RETRY
    }

    public enum Status {
        RUNNING,
        /** It may have parked records. */
        COMPLETE,
        FAILED,
        /** Its process ended without a word. */
        DIED
    }

    /** One line for people, without the failure. */
    public String summary() {
        String what = switch (kind) {
            case FULL_READ -> "Full read";
            case CHANGES -> "Changes";
            case RECONCILIATION -> "Reconciliation and changes";
            case RESEND -> "Re-send";
            case RETRY -> "Retry";
        };
        String window = from.map(moment -> " from " + moment.truncatedTo(ChronoUnit.SECONDS))
                        .orElse("")
                + through.map(moment -> " through " + moment.truncatedTo(ChronoUnit.SECONDS))
                        .orElse("");
        return String.format(
                Locale.ROOT,
                "%s%s: %s; %,d request%s, %.1f s.",
                what,
                window,
                counts,
                requests,
                requests == 1 ? "" : "s",
                elapsed.toMillis() / 1000.0);
    }
}
