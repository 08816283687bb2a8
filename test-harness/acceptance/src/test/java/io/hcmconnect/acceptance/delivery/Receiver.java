package io.hcmconnect.acceptance.delivery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/**
 * Some targets of one sort, which really keep what they are sent. Each holds rows by place. A row has the text fields
 * {@code id}, {@code ref} (the source's key), {@code label} and {@code email}, where they have a value.
 */
interface Receiver extends AutoCloseable {
    /** A message about one record, which a target took. */
    record Arrival(int target, String place, boolean deletes) {}

    /** A flow's keys {@code map}, {@code target} and {@code onDelete}, and any others that this sort of target needs. */
    String yaml(Blueprint flow, Design design);

    /** A copy. A disabled row counts as deleted. */
    Map<String, ObjectNode> holdings(int target);

    /** What has arrived since the last call. It ends any trouble too. */
    List<Arrival> collect();

    /** Sets up trouble for one run, and says whether that is a refusal of this place alone. */
    boolean disturb(String place);

    default int targets() {
        return 2;
    }

    default int targetOf(Design design) {
        return design.target();
    }

    default String placeOf(SourceRecord record, Design design) {
        return design.id().of(record);
    }

    /** Adds what the target notes about a message, beside its fields. */
    default void annotate(ObjectNode row, SourceRecord record, Design design) {}

    /** Whether a message's address names its record, even in a flow without {@code onDelete}. */
    default boolean isAddressedByRecord() {
        return false;
    }

    /** Whether a run's messages arrive all together or not at all. */
    default boolean takesWholeRuns() {
        return false;
    }

    default boolean deletesOrphans() {
        return false;
    }

    @Override
    void close();
}
