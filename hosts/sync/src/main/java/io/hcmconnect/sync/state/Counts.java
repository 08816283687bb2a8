package io.hcmconnect.sync.state;

import java.util.Locale;

/**
 * What became of the records of one run.
 *
 * @param unchanged includes once-only keys that are done
 * @param filtered includes once-only keys that wait, and deletes of what the target never had
 * @param parked includes records whose outcome is unknown
 * @param newlyParked those of the parked that were not parked before this run
 */
public record Counts(long delivered, long unchanged, long filtered, long parked, long newlyParked) {
    public long read() {
        return delivered + unchanged + filtered + parked;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%,d read = %,d delivered + %,d unchanged + %,d filtered + %,d parked",
                read(),
                delivered,
                unchanged,
                filtered,
                parked);
    }
}
