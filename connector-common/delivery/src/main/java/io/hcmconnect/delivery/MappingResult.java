package io.hcmconnect.delivery;

/** What a {@link MappingStep} decides. Reasons are stored as given, so they quote no data; only a parked one may. */
public sealed interface MappingResult {
    /** Sends the message, unless it is what the target last got for the key. */
    record Deliver(TargetMessage message) implements MappingResult {}

    /** Sends nothing, and leaves what the target has. */
    record Filtered(String reason) implements MappingResult {}

    /** The record does not belong in the target. If it is there, the step is asked about a delete of it. */
    record Excluded(String reason) implements MappingResult {}

    /** For a delete: every place that the record was written to is to be emptied. */
    record Vacate() implements MappingResult {}

    /** A bad record. Values in the reason are masked before it is stored. */
    record Parked(String reason) implements MappingResult {}

    /** A once-only key needs nothing, now or later. */
    record Done(String reason) implements MappingResult {}

    /** A once-only key is not ready. Each run reads it again. */
    record Waiting(String reason) implements MappingResult {}
}
