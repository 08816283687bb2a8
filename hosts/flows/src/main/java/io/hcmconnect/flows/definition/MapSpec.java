package io.hcmconnect.flows.definition;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How one value of a target's row is made. */
public sealed interface MapSpec {
    Stated place();

    /** Its place holds the path or the CEL. */
    record Calculated(Stated place) implements MapSpec {}

    record Members(Stated place, List<MapSpec> members) implements MapSpec {}

    /** The fields are in the file's order. */
    record Group(Stated place, Map<String, MapSpec> fields) implements MapSpec {}

    /** Every calculation within it. */
    default Stream<Stated> calculations() {
        if (this instanceof Group group) {
            return group.fields().values().stream().flatMap(MapSpec::calculations);
        }
        return this instanceof Members list
                ? list.members().stream().flatMap(MapSpec::calculations)
                : Stream.of(place());
    }
}
