package io.hcmconnect.flows.definition;

import java.util.Optional;

/** What a flow does with one kind of change. */
public sealed interface ChangeRoute {
    default Optional<MapSpec.Group> map() {
        return Optional.empty();
    }

    /** Where the file says to tell the target, if it does. */
    default Optional<Located> action() {
        return this instanceof Send send
                ? Optional.of(send.place())
                : this instanceof Delete delete ? Optional.of(delete.place()) : Optional.empty();
    }

    /** The file does not say. */
    record Unspecified() implements ChangeRoute {}

    record Ignore() implements ChangeRoute {}

    /** Deletes the record wherever it was written. */
    record Delete(Located place) implements ChangeRoute {}

    /**
     * @param map absent sends the record as it is
     * @param target absent for the flow's own
     */
    record Send(Located place, Optional<MapSpec.Group> map, Optional<TargetSpec> target) implements ChangeRoute {}
}
