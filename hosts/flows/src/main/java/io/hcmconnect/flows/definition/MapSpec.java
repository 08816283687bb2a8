package io.hcmconnect.flows.definition;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How one value of a target's row is made. */
public sealed interface MapSpec {
    Located place();

    /** Its place holds the path or the CEL. */
    record Calculated(Located place) implements MapSpec {}

    record Members(Located place, List<MapSpec> members) implements MapSpec {}

    /** The fields are in the file's order. */
    record Group(Located place, Map<String, MapSpec> fields) implements MapSpec {}

    /**
     * One entry of {@code records}: a kind of line in a file, and elsewhere a nested object or a list of them.
     *
     * @param rows a list, each member of which gives one
     */
    record RecordType(Located place, Optional<Located> rows, Optional<Located> filter, Group map) implements MapSpec {}

    /** The fields below it, if it is made of fields. */
    default Optional<Group> group() {
        return this instanceof RecordType type
                ? Optional.of(type.map())
                : this instanceof Group group ? Optional.of(group) : Optional.empty();
    }

    /** Every calculation within it. */
    default Stream<Located> calculations() {
        return parts().flatMap(part -> part instanceof RecordType type
                ? Stream.concat(type.rows().stream(), type.filter().stream())
                : Stream.of(part).filter(Calculated.class::isInstance).map(MapSpec::place));
    }

    /** The calculations that give a value, without those that choose a record type's lines. */
    default Stream<Located> values() {
        return parts().filter(Calculated.class::isInstance).map(MapSpec::place);
    }

    private Stream<MapSpec> parts() {
        Stream<MapSpec> inner = this instanceof Members list
                ? list.members().stream()
                : group().stream().flatMap(group -> group.fields().values().stream());
        return Stream.concat(Stream.of(this), inner.flatMap(MapSpec::parts));
    }
}
