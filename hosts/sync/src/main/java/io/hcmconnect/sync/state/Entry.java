package io.hcmconnect.sync.state;

/**
 * One row of the ledger.
 *
 * @param held whether the target may have the record
 * @param hash of what the target has; empty if that is not known, as after a delta or while in doubt
 */
public record Entry(KeyState state, boolean held, String hash, Recheck recheck, Events events) {
    /** When the key must be read again, whether or not the feed reports it. */
    public enum Recheck {
        NEVER,
        /** The target is ahead of the stored cursor until this run stores its own. */
        UNLESS_CHECKPOINT,
        NEXT_RUN,
        /** Its delta cannot be used, or it was edited and gave none, so this run must fetch it whole. */
        NOW
    }

    /** Whether a delta of this run would fit what the target has. */
    public boolean takesDelta(long run) {
        boolean inStep = recheck == Recheck.NEVER || (recheck == Recheck.UNLESS_CHECKPOINT && state.run() == run);
        return inStep && state.status() != KeyState.Status.DELETED && state.status() != KeyState.Status.EXCLUDED;
    }

    /** Whether this run has yet to read the key again. */
    public boolean isDue(long run) {
        return recheck == Recheck.NOW || (recheck != Recheck.NEVER && state.run() != run);
    }

    public Entry holding(boolean nowHeld, String newHash) {
        return new Entry(state, nowHeld, newHash, recheck, events);
    }

    public Entry with(KeyState newState) {
        return new Entry(newState, held, hash, recheck, events);
    }

    public Entry with(Recheck when) {
        return new Entry(state, held, hash, when, events);
    }

    public Entry with(Events newEvents) {
        return new Entry(state, held, hash, recheck, newEvents);
    }
}
