package io.hcmconnect.cli.browse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * The JSON Schema (2020-12) of a record. Each structure is defined once, so recursive types are finite. Any value may
 * be null or absent, and an object may hold fields that the metadata does not know.
 */
final class JsonSchema {
    private record Pending(ObjectNode schema, List<Field> fields, int depth) {}

    private final ObjectNode definitions = JsonTrees.object();
    private final Map<Structure, String> names = new HashMap<>();
    private final Queue<Pending> pending = new ArrayDeque<>();

    private JsonSchema() {}

    /** @param depth below this many levels, and behind a navigation, a structure is any object */
    static ObjectNode of(String title, List<Field> fields, int depth) {
        ObjectNode root = JsonTrees.object()
                .put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put("title", title)
                .put("type", "object");
        JsonSchema schema = new JsonSchema();
        schema.pending.add(new Pending(root, fields, depth));
        // Breadth first, so that a structure is defined where it has the most levels left.
        while (!schema.pending.isEmpty()) {
            Pending next = schema.pending.remove();
            ObjectNode properties = next.schema().putObject("properties");
            next.fields().forEach(field -> properties.set(field.name(), schema.property(field, next.depth())));
        }
        return schema.definitions.isEmpty() ? root : root.set("$defs", schema.definitions);
    }

    private ObjectNode property(Field field, int depth) {
        ObjectNode value;
        if (field.type() instanceof Scalar scalar) {
            value = scalar(scalar, field);
        } else if (depth == 1 || field.is(Field.Trait.NAVIGATION)) {
            value = nullable("object");
        } else {
            String name = names.computeIfAbsent((Structure) field.type(), structure -> define(structure, depth - 1));
            value = JsonTrees.object().put("$ref", "#/$defs/" + name);
        }
        ObjectNode property = field.repeated() ? nullable("array").set("items", value) : value;
        return field.label().isEmpty() ? property : property.put("title", field.label());
    }

    private String define(Structure structure, int depth) {
        String plain = structure.name().isEmpty() ? "type" : structure.name().replaceAll("[^\\w.-]", "_");
        String name = plain;
        for (int number = 2; definitions.has(name); number++) {
            name = plain + "_" + number;
        }
        ObjectNode schema = nullable("object");
        definitions.set(name, schema);
        pending.add(new Pending(schema, structure.fields(), depth));
        return name;
    }

    private static ObjectNode scalar(Scalar scalar, Field field) {
        ObjectNode schema = switch (scalar) {
            case BOOLEAN -> nullable("boolean");
            case INTEGER -> nullable("integer");
            case DECIMAL -> nullable("number");
            case DATE -> nullable("string").put("format", "date");
            case INSTANT -> nullable("string").put("format", "date-time");
            case BINARY -> nullable("string").put("contentEncoding", "base64");
            case TEXT, LOCAL_DATE_TIME, TIME -> nullable("string");
        };
        if (scalar == Scalar.TEXT) {
            field.maxLength().ifPresent(length -> schema.put("maxLength", length));
            if (!field.allowedValues().isEmpty()) {
                ArrayNode values = schema.putArray("enum");
                field.allowedValues().forEach(values::add);
                values.addNull();
            }
        }
        return schema;
    }

    private static ObjectNode nullable(String type) {
        ObjectNode schema = JsonTrees.object();
        schema.putArray("type").add(type).add("null");
        return schema;
    }
}
