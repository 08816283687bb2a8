package io.hcmconnect.delivery;

import java.time.Instant;
import java.util.Optional;

/**
 * One row of the ledger.
 */
public record LedgerEntry(KeyState state, TargetCopy copy, Places places, Recheck recheck, KeyEvents events) {

    /** When the key must be read again, whether or not the feed reports it. */
    public enum Recheck {
        NEVER,
        /** The target is ahead of the stored cursor until this run stores its own. */
        UNLESS_CHECKPOINT,
        NEXT_RUN,
        /** Its delta cannot be used, or it was edited and gave none, so this run must fetch it whole. */
        NOW
    }

    /** The entry of a key that no run has read. */
    public static LedgerEntry unread(Ledger.Id id, TargetCopy copy) {
        KeyState state = new KeyState(
                id.key(),
                id.announcement(),
                Optional.empty(),
                KeyState.Status.FILTERED,
                "",
                Instant.EPOCH,
                -1,
                Optional.empty());
        return new LedgerEntry(state, copy, Places.NONE, Recheck.NEVER, KeyEvents.NONE);
    }

    /** The entry of a key of which it is known only that it could not be delivered. */
    public static LedgerEntry parked(String key) {
        KeyState state = new KeyState(
                key, false, Optional.empty(), KeyState.Status.PARKED, "", Instant.EPOCH, -1, Optional.empty());
        return new LedgerEntry(state, TargetCopy.UNKNOWN, Places.NONE, Recheck.NEXT_RUN, KeyEvents.NONE);
    }

    public Ledger.Id id() {
        return new Ledger.Id(state.key(), state.announcement());
    }

    public KeyState.Status status() {
        return state.status();
    }

    /** Whether the key has been set aside, and each run tries it again. */
    boolean isSetAside() {
        return switch (status()) {
            case PARKED, IN_DOUBT, WAITING, HELD -> true;
            case DELIVERED, UNCHANGED, DELETED, FILTERED, EXCLUDED, STARTED, DONE -> false;
        };
    }

    /** Whether a run has reported a failure of it, and it has not gone since. */
    public boolean hasFailed() {
        return status() == KeyState.Status.PARKED
                || (status() == KeyState.Status.IN_DOUBT && !state.reason().isEmpty());
    }

    /** Whether a run has sent it, as against the target's having it from before a feed began. */
    boolean wasSent() {
        // The address outlasts the status, which changes when a record in doubt is parked or held.
        return state.lastDelivered().isPresent()
                || status() == KeyState.Status.IN_DOUBT
                || !copy.address().isEmpty();
    }

    /** Whether the target has taken it in this very run. */
    boolean wasDeliveredBy(DeliveryPolicy policy) {
        return state.run() == policy.run()
                && !isSetAside()
                && state.lastDelivered().equals(Optional.of(state.time()));
    }

    /** Whether this run has yet to read the key again. */
    boolean isDue(long run) {
        return recheck == Recheck.NOW || (recheck != Recheck.NEVER && state.run() != run);
    }

    /** With a new status, as of this run. */
    public LedgerEntry stamped(KeyState.Status status, String reason, DeliveryPolicy policy) {
        return with(new KeyState(
                state.key(),
                state.announcement(),
                state.employeeId(),
                status,
                reason,
                policy.now(),
                policy.run(),
                state.lastDelivered()));
    }

    LedgerEntry deliveredAt(Instant time) {
        return with(new KeyState(
                state.key(),
                state.announcement(),
                state.employeeId(),
                status(),
                state.reason(),
                state.time(),
                state.run(),
                Optional.of(time)));
    }

    LedgerEntry named(Optional<String> employeeId) {
        return with(new KeyState(
                state.key(),
                state.announcement(),
                employeeId.or(state::employeeId),
                status(),
                state.reason(),
                state.time(),
                state.run(),
                state.lastDelivered()));
    }

    LedgerEntry claiming(Places newPlaces) {
        Places kept = newPlaces.isEmpty() ? occupiedPlaces().abandoned() : newPlaces;
        return new LedgerEntry(state, copy, kept, recheck, events);
    }

    /**
     * For a record of which no message can be made, so that nobody knows where it belongs now. It keeps a place that it
     * is in. One that it has only claimed, as in a conflict, it leaves to others.
     */
    LedgerEntry withoutUnusedClaims() {
        return copy.present() ? this : claiming(Places.NONE);
    }

    /** Where the target may have the record, whether or not it still belongs there. */
    Places occupiedPlaces() {
        return copy.present() ? places : Places.NONE;
    }

    private LedgerEntry with(KeyState newState) {
        return new LedgerEntry(newState, copy, places, recheck, events);
    }

    public LedgerEntry with(TargetCopy newCopy) {
        return new LedgerEntry(
                state, newCopy, newCopy.present() || !places.givenUp() ? places : Places.NONE, recheck, events);
    }

    public LedgerEntry with(Recheck when) {
        return new LedgerEntry(state, copy, places, when, events);
    }

    /** To be read again by the next run at the latest. */
    LedgerEntry dueAgain() {
        return recheck == Recheck.NOW ? this : with(Recheck.NEXT_RUN);
    }

    LedgerEntry with(KeyEvents newEvents) {
        return new LedgerEntry(state, copy, places, recheck, newEvents);
    }

    boolean occupies(Places these) {
        return !these.isEmpty() && these.hashes().equals(occupiedPlaces().hashes());
    }
}
