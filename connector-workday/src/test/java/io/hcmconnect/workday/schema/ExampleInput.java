package io.hcmconnect.workday.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.workday.schema.Particle.Element;
import io.hcmconnect.workday.schema.Particle.Group;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes up JSON for a type: all that is required, and all that is optional near the top, in reverse order. */
public final class ExampleInput {
    private ExampleInput() {}

    public static JsonNode of(XmlType type, int optionalLevels) {
        if (type.shape() instanceof Scalar scalar) {
            return TextNode.valueOf(
                    type.facet("minInclusive").stream().findFirst().orElse(text(scalar)));
        }
        ObjectNode json = JsonTrees.object();
        if (type.isReference()) {
            return json.put(
                    type.idTypes().stream().reduce((first, last) -> last).orElse("WID"), "a&b");
        }
        type.text().ifPresent(scalar -> json.put("value", text(scalar)));
        fill(new Group(false, true, List.copyOf(type.attributes())), type, optionalLevels, json);
        fill(type.content(), type, optionalLevels, json);
        return json;
    }

    public static String text(Scalar scalar) {
        return switch (scalar) {
            case TEXT -> "<";
            case BOOLEAN -> "true";
            case INTEGER, DECIMAL -> "0";
            case DATE, LOCAL_DATE_TIME -> "2026-03-01";
            case INSTANT -> "2026-03-01T10:00:00Z";
            case TIME -> "08:30:00";
            case BINARY -> "AAEC";
        };
    }

    private static void fill(Particle particle, XmlType owner, int optionalLevels, ObjectNode json) {
        if (particle instanceof Group group) {
            List<Particle> members = new ArrayList<>(group.members());
            Collections.reverse(members);
            members.stream()
                    .limit(group.choice() ? 1 : members.size())
                    .forEach(member -> fill(member, owner, optionalLevels, json));
        } else if (particle instanceof Element element && (element.required() || optionalLevels > 0)) {
            json.set(element.name(), of(owner.of(element), optionalLevels - 1));
        }
    }
}
