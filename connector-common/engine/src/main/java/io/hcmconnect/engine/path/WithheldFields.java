package io.hcmconnect.engine.path;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells a field that the service has withheld from one that is empty. Both are absent, but the object that lacks a withheld
 * one names it in a list with the trait {@link Field.Trait#NAMES_WITHHELD}.
 *
 * @param shape of the record
 */
public record WithheldFields(JsonNode record, Structure shape) {
    /** @param owner an object in the record, or a copy of one */
    public boolean includes(JsonNode owner, String name) {
        for (Map.Entry<String, JsonNode> member : owner.properties()) {
            JsonNode list = member.getValue();
            if (list.path(0).isTextual()
                    && list.valueStream().anyMatch(listed -> name.equals(listed.textValue()))
                    && lists(record, shape).anyMatch(named -> named.getKey().equals(member.getKey()))) {
                return true;
            }
        }
        return false;
    }

    /** Whether any field at a path is withheld, in a row that was made of the record. */
    public boolean includesAt(JsonNode row, List<String> path) {
        if (path.isEmpty()) {
            return false;
        }
        return includes(row, path.get(0))
                || FieldPath.members(row.get(path.get(0))).stream()
                        .anyMatch(member -> includesAt(member, path.subList(1, path.size())));
    }

    /**
     * For a reader that has found a field absent.
     *
     * @throws ConnectorException of kind {@code RECORD} if it is withheld
     */
    public void requireKnown(JsonNode owner, String name) {
        if (includes(owner, name)) {
            throw new ConnectorException(
                    ConnectorException.Kind.RECORD,
                    "the source has withheld " + name
                            + ", so its value is unknown. Check the account's permission to read it.");
        }
    }

    /** The name of every withheld field, at any depth. */
    public Set<String> names() {
        return lists(record, shape)
                .flatMap(list -> list.getValue().valueStream())
                .map(JsonNode::asText)
                .collect(Collectors.toSet());
    }

    /** Follows the record and not the shape, which may have no end. */
    private static Stream<Map.Entry<String, JsonNode>> lists(JsonNode node, Structure structure) {
        return node.propertyStream()
                .flatMap(member -> structure.field(member.getKey()).stream()
                        .flatMap(field -> field.type() instanceof Structure inner
                                ? FieldPath.members(member.getValue()).stream().flatMap(child -> lists(child, inner))
                                : Stream.of(member).filter(any -> field.is(Field.Trait.NAMES_WITHHELD))));
    }
}
