package io.hcmconnect.scim;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Where one field of a flat row lies in a SCIM resource. For {@code workEmail} that is the part {@code value} of the member
 * of {@code emails} whose type is {@code work}.
 *
 * @param name of an attribute of the core schema, or of the enterprise extension
 * @param type which member of a multi-valued attribute; empty for a single one
 * @param part the sub-attribute; empty for a simple one
 */
record Attribute(String field, boolean enterprise, String name, String type, String part) {
    static Attribute core(String name) {
        return new Attribute(name, false, name, "", "");
    }

    static Attribute extension(String name) {
        return new Attribute(name, true, name, "", "");
    }

    static Attribute ofName(String field, String part) {
        return new Attribute(field, false, "name", "", part);
    }

    static Attribute typed(String field, String name, String type, String part) {
        return new Attribute(field, false, name, type, part);
    }

    /** As the standard spells it. */
    String path() {
        return qualifiedName()
                + (type.isEmpty() ? "" : "[type eq \"" + type + "\"]")
                + (part.isEmpty() ? "" : "." + part);
    }

    /**
     * What a PATCH replaces. A list goes whole, because replacing a member that is not there yet is an error. So does the
     * manager, whose other parts would still describe the former one.
     */
    String patchPath() {
        return isPatchedWhole() ? qualifiedName() : path();
    }

    /** The value at the {@link #patchPath}. */
    JsonNode patchValue(JsonNode resource) {
        return isPatchedWhole() ? whole(resource) : read(resource);
    }

    JsonNode read(JsonNode resource) {
        JsonNode value = type.isEmpty() ? whole(resource) : chosen(whole(resource));
        // Some services give the manager's ID as plain text.
        return part.isEmpty() || value.isValueNode() ? value : member(value, part);
    }

    /** @param value null removes it, and any parent that is then empty */
    void write(ObjectNode resource, JsonNode value) {
        ObjectNode holder = enterprise ? copyOf(member(resource, UserSchema.ENTERPRISE)) : resource;
        if (!type.isEmpty()) {
            put(holder, name, withMember(whole(resource), value));
        } else if (!part.isEmpty()) {
            put(holder, name, put(enterprise ? JsonTrees.object() : copyOf(whole(resource)), part, value));
        } else {
            put(holder, name, value);
        }
        if (enterprise) {
            put(resource, UserSchema.ENTERPRISE, holder);
        }
    }

    /** The members of other types stay as they are. */
    private ArrayNode withMember(JsonNode members, JsonNode value) {
        JsonNode old = chosen(members);
        ArrayNode all = JsonTrees.mapper().createArrayNode();
        members.valueStream().filter(member -> !member.equals(old)).forEach(all::add);
        ObjectNode edited = put(copyOf(old), part, value).put("type", type);
        boolean isAddress = !part.equals("value");
        if (isAddress) {
            // The formatted text would still show the old address.
            edited.remove("formatted");
        }
        boolean empty = isAddress
                ? edited.deepCopy().without(List.of("type", "primary")).isEmpty()
                : value.isNull();
        if (old.isMissingNode() && type.equals("work") && all.valueStream().noneMatch(Attribute::isPrimary)) {
            edited.put("primary", true);
        }
        return empty ? all : all.insert(0, edited);
    }

    /** Of several members of the type, the primary one, or else the first. */
    private JsonNode chosen(JsonNode members) {
        return members.valueStream()
                .filter(member -> member(member, "type").asText().equalsIgnoreCase(type))
                .min(Comparator.comparing(member -> !isPrimary(member)))
                .orElse(MissingNode.getInstance());
    }

    private static boolean isPrimary(JsonNode member) {
        return member(member, "primary").asBoolean();
    }

    private boolean isPatchedWhole() {
        return enterprise || !type.isEmpty();
    }

    private String qualifiedName() {
        return enterprise ? UserSchema.ENTERPRISE + ":" + name : name;
    }

    private JsonNode whole(JsonNode resource) {
        return member(enterprise ? member(resource, UserSchema.ENTERPRISE) : resource, name);
    }

    /** SCIM's names hold in any letter case. */
    static JsonNode member(JsonNode object, String name) {
        return object.has(name)
                ? object.get(name)
                : object.propertyStream()
                        .filter(member -> member.getKey().equalsIgnoreCase(name))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(MissingNode.getInstance());
    }

    private static ObjectNode put(ObjectNode object, String name, JsonNode value) {
        object.properties().removeIf(member -> member.getKey().equalsIgnoreCase(name));
        return value.isNull() || (value.isContainerNode() && value.isEmpty()) ? object : object.set(name, value);
    }

    private static ObjectNode copyOf(JsonNode value) {
        return value instanceof ObjectNode object ? object.deepCopy() : JsonTrees.object();
    }
}
