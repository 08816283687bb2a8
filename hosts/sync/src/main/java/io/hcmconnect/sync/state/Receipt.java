package io.hcmconnect.sync.state;

import static io.hcmconnect.spi.SupportedFor.Audience.CLIENTS;
import static io.hcmconnect.spi.SupportedFor.Audience.NOBODY;

import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.spi.SupportedFor;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The account of one run.
 *
 * @param run rises with each run in the state file; 0 for a dry run, which is not stored
 * @param from where the window began, by the server's clock; absent for a full read, or if there was no window
 * @param through where it ended; absent if the run did not get that far, or reads no window
 * @param elapsed until the end, or until the last sign of life
 * @param counts of a run that died, only what it had stored by then: see {@link #knownCounts}
 * @param warnings the first few, with personal data masked
 * @param failure for a run that is held, what it holds and why
 */
@SupportedFor(CLIENTS)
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
        RunCounts counts,
        long requests,
        List<String> warnings,
        Optional<String> failure) {
    public enum Kind {
        FULL_READ,
        CHANGES,
        /** Changes, and then a reconciliation. */
        RECONCILIATION,
        RESEND,
        RETRY,
        /** A read under other parameters, which leaves the watermark. */
        ONE_OFF
    }

    public enum Status {
        RUNNING,
        /** It may have parked records. */
        COMPLETE,
        /** The brake has kept changes back, which a person must approve. */
        HELD,
        FAILED,
        /** Its process ended without a word. */
        DIED
    }

    /** The receipt of a run that has read nothing, and has no number yet. */
    @SupportedFor(NOBODY)
    public static Receipt empty(String name, Kind kind, Trigger trigger, Status status, Instant started) {
        return new Receipt(
                0,
                name,
                kind,
                trigger,
                status,
                started,
                Duration.ZERO,
                Optional.empty(),
                Optional.empty(),
                RunCounts.NONE,
                0,
                List.of(),
                Optional.empty());
    }

    /** Absent for a run that died: the target may have got more than it had counted. */
    public Optional<RunCounts> knownCounts() {
        return status == Status.DIED ? Optional.empty() : Optional.of(counts);
    }

    Receipt with(long newRun, Status newStatus) {
        return new Receipt(
                newRun, name, kind, trigger, newStatus, started, elapsed, from, through, counts, requests, warnings,
                failure);
    }

    /** One line for people, without the failure. */
    public String summary() {
        String what = switch (kind) {
            case FULL_READ -> "Full read";
            case CHANGES -> "Changes";
            case RECONCILIATION -> "Reconciliation and changes";
            case RESEND -> "Re-send";
            case RETRY -> "Retry";
            case ONE_OFF -> "One-off read";
        };
        String window = from.map(moment -> " from " + moment.truncatedTo(ChronoUnit.SECONDS))
                        .orElse("")
                + through.map(moment -> " through " + moment.truncatedTo(ChronoUnit.SECONDS))
                        .orElse("");
        if (knownCounts().isEmpty()) {
            return what + window + ": its process ended in mid-run, so its counts are unknown.";
        }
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
