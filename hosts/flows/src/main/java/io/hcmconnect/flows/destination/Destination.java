package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.sync.Target;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A checked target. It sends nothing until it is given messages. */
sealed interface Destination {
    /** Text that differs for another target. It may hold a secret, so only its hash is kept. */
    String identity();

    /** @param message with its rows as they are compared */
    TargetAddress address(MappedRecord message);

    /**
     * Equal for two destinations that identify a record in the same way, so that their places can be compared. Empty if
     * its addresses do not identify records.
     */
    default String placeScheme() {
        return "";
    }

    /** What the placeholders of its address read. */
    default Stream<ReferencedNames> mentions() {
        return Stream.empty();
    }

    /** Whether it has yet to be created, and so lacks whatever earlier runs have sent. */
    default boolean isMissing() {
        return false;
    }

    /** Whether it may keep a field's old value if a row leaves the field out. */
    default boolean merges() {
        return false;
    }

    /** Whether keeping the old value is intended, so that leaving a field out means "no change". */
    default boolean leavesAbsentFieldsAlone() {
        return merges();
    }

    /**
     * Finds what would stop this message, before any of a run's messages is sent.
     *
     * @throws ConnectorException of kind {@code RECORD}
     */
    void check(MappedRecord message);

    /** Whether the message leaves an account disabled. */
    default boolean disables(MappedRecord message) {
        return false;
    }

    /** For each message in turn, how its rows differ from what the target holds. */
    default List<List<Difference>> compare(List<MappedRecord> messages) {
        return messages.stream().map(any -> List.of(Difference.unknown(0))).toList();
    }

    /** Has an outcome for each record. */
    non-sealed interface PerRecord extends Destination {
        /** As {@link Target.Batched#send}. */
        void send(List<MappedRecord> batch, Target.Outcomes outcomes);

        /** What it would send. It may read, and changes nothing. */
        Plan plan(List<MappedRecord> messages);

        /** What at the target would stop this message and its run, such as a file of its name. It may read. */
        default Optional<Obstacle> obstacle(MappedRecord message) {
            return Optional.empty();
        }

        /** Tells the messages that can go again after an unknown outcome. It may read. */
        default Predicate<MappedRecord> safeToRepeat() {
            return message -> true;
        }

        /** As {@link Target.Batched#rehearse}. */
        default void rehearse(List<MappedRecord> batch, Target.Outcomes outcomes) {
            batch.forEach(message -> outcomes.delivered(message.outgoing()));
        }
    }

    /** Takes a run's rows as one file or message. */
    non-sealed interface PerRun extends Destination {
        /**
         * Does all the work that the receiver cannot see yet, such as writing a temporary file. The caller closes the
         * draft.
         *
         * @param supersedesRows whether sending nothing would leave an earlier export standing
         */
        FileStore.Draft prepare(Iterator<Json> rows, boolean supersedesRows);

        /** Packs all the rows as {@link #prepare} does, and shows the first of them. Nothing reaches the target. */
        Excerpt excerpt(Iterator<Json> rows, int shown);

        /** What at the target would stop the run's file. It may read. */
        Optional<Obstacle> obstacle();

        /** Whether an excerpt can change with rows that it does not show, as a trailer's totals do. */
        boolean dependsOnAllRows();
    }
}
