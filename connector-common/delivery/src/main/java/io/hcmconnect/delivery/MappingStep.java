package io.hcmconnect.delivery;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Change;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A host's work on each change: its filter and mapping. It sees every kind of change, deletes too, and even in a feed
 * of deltas must take a whole record as an upsert. It has no side effects. A {@link ConnectorException} of kind {@code
 * RECORD} parks the record; any other failure ends the run.
 */
@FunctionalInterface
public interface MappingStep {
    /** Delivers each record as it is. */
    MappingStep NONE = change ->
            new MappingResult.Deliver(TargetMessage.of(change.record().stream().toList()));

    /** The same for a query that names its fields, so that taking one out of the list is not mistaken for emptying it. */
    static MappingStep selecting(Structure shape) {
        return new MappingStep() {
            @Override
            public MappingResult apply(Change change) {
                return NONE.apply(change);
            }

            @Override
            public boolean gives(List<String> path) {
                return has(shape, path);
            }
        };
    }

    /** Whether rows of a shape can have a value at a path. A structure whose fields are not known can have any. */
    static boolean has(Structure shape, List<String> path) {
        if (path.isEmpty() || shape.fields().isEmpty()) {
            return true;
        }
        return shape.field(path.get(0))
                .filter(field -> !field.is(Field.Trait.UNREAD))
                .filter(field -> !(field.type() instanceof Structure inner) || has(inner, path.subList(1, path.size())))
                .isPresent();
    }

    MappingResult apply(Change change);

    /** What is to become of an orphan: a delete to deliver, parked, or filtered to leave it in the target unremarked. */
    default MappingResult dispose(Orphan orphan, Change delete) {
        return new MappingResult.Filtered("It stays in the target.");
    }

    /** Whether rows are meant to have a field. One that the user has taken out is not "emptied" by the source. */
    default boolean gives(List<String> path) {
        return true;
    }

    /** The same for one of a message's {@linkplain TargetMessage#inputs inputs}. */
    default boolean calculatesWith(String input) {
        return false;
    }

    /** For a target that is given the whole record with each delta: that record. The brake counts what it empties. */
    default Optional<Json> wholeRecord(Change delta) {
        return Optional.empty();
    }

    /** Whether the target writes rows over what it has, field by field, and so keeps a field that they no longer give. */
    default boolean merges() {
        return false;
    }

    /** Whether the target keeps the value that it has at a path, because the rows do not speak of it. */
    default boolean leavesAlone(List<Json> rows, List<String> path) {
        return false;
    }

    /**
     * The rows that go for a whole record. A target that leaves absent fields alone must be told to clear them.
     *
     * @param filled the paths at which the target has values
     */
    default List<Json> clearing(List<Json> rows, Supplier<Set<List<String>>> filled) {
        return rows;
    }
}
