package io.hcmconnect.engine.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonCoercion;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.picklist.PickListTranslator;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.write.WriteRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Checks rows against metadata, and gives their values the service's types and pick-list form. For one thread. */
final class RowCheck {
    private static final int DEEPEST = 10;

    private final Target target;
    private final ObjectType type;
    private final String action;
    private final Optional<PickListTranslator> translation;

    RowCheck(Target target, WriteRequest.Action action, Optional<PickListTranslator> translation) {
        this.target = target;
        this.type = target.type();
        this.action = action.name().toLowerCase(Locale.ROOT);
        this.translation = translation;
    }

    /** @throws ConnectorException only if the service fails to give a pick list or metadata */
    CheckedRow check(long index, Json given) {
        JsonNode tree;
        try {
            tree = JsonTrees.read(given);
        } catch (ConnectorException e) {
            return CheckedRow.faulty(index, given, String.valueOf(e.getMessage()));
        }
        if (!(tree instanceof ObjectNode row)) {
            return CheckedRow.faulty(index, given, "A row must be a JSON object.");
        }
        List<String> faults = new ArrayList<>();
        target.expand(row, faults::add);
        ObjectNode values = typed("", row, type.record(), 0, faults);
        for (String name : target.required()) {
            if (!row.has(name) || (row.get(name).isValueNode() && !Row.isFilled(row.get(name)))) {
                faults.add(name + " is required.");
            }
        }
        // A faulty row must keep the rest of its group from being sent. So the group's fields are translated
        // separately, where a fault in another field cannot hide them.
        ObjectNode shared = JsonTrees.object();
        type.writeGroup().stream().filter(values::has).forEach(name -> shared.set(name, values.get(name)));
        Optional<String> group = translate(shared).isEmpty() ? Row.key(shared, type.writeGroup()) : Optional.empty();
        translate(values).ifPresent(faults::add);
        if (faults.isEmpty()) {
            limitLengths("", values, type.record(), faults);
            faults.addAll(target.faults(values));
        }
        return new CheckedRow(new Row(index, given, values), group, String.join(" ", faults));
    }

    /** Leaves out what is at fault. */
    private ObjectNode typed(String prefix, ObjectNode row, Structure structure, int depth, List<String> faults) {
        ObjectNode values = JsonTrees.object();
        for (Map.Entry<String, JsonNode> member : row.properties()) {
            String path = depth == 0 ? member.getKey() : prefix + member.getKey();
            JsonNode value = member.getValue();
            Field field = structure.field(member.getKey()).orElse(null);
            if (field == null) {
                List<String> known =
                        structure.fields().stream().map(Field::name).toList();
                faults.add("%s has no field '%s'.%s"
                        .formatted(type.name(), path, Spelling.suggestion(member.getKey(), known)));
            } else if (depth == 0 && !target.accepts(field)) {
                faults.add("%s cannot be written by %s. Leave it out.".formatted(path, action));
            } else if (!Row.isFilled(value) && field.is(Field.Trait.REQUIRED)) {
                if (depth > 0 || !target.required().contains(field.name())) {
                    faults.add(path + " is required, and has no value.");
                }
            } else if (value.isNull() || field.is(Field.Trait.JSON)) {
                values.set(field.name(), value);
            } else if (field.repeated()) {
                ArrayNode members = values.putArray(field.name());
                (value.isArray() ? value : members.arrayNode().add(value))
                        .forEach(
                                each -> single(path, field, each, depth, faults).ifPresent(members::add));
            } else {
                single(path, field, value, depth, faults).ifPresent(typed -> values.set(field.name(), typed));
            }
        }
        return values;
    }

    private Optional<JsonNode> single(String path, Field field, JsonNode value, int depth, List<String> faults) {
        if (field.type() instanceof Structure inner) {
            if (value instanceof ObjectNode nested && depth < DEEPEST) {
                return Optional.of(typed(path + "/", nested, inner, depth + 1, faults));
            }
            faults.add(path + (value.isObject() ? " is nested more than " + DEEPEST + " deep." : " needs an object."));
            return Optional.empty();
        }
        // A pick-list value is a label or a code until it is translated, whatever the field's own type.
        Scalar scalar = field.pickList().isPresent() ? Scalar.TEXT : (Scalar) field.type();
        Optional<JsonNode> typed = JsonCoercion.as(value, scalar);
        if (typed.isEmpty()) {
            faults.add(JsonCoercion.misfit(path, value, scalar));
        } else if (typed.get().isTextual() && hasControlCharacter(typed.get().textValue())) {
            faults.add("%s holds a control character: %.60s.".formatted(path, value));
        } else if (!field.allowedValues().isEmpty()
                && !field.allowedValues().contains(typed.get().asText())) {
            faults.add("%s must be one of %s, not %.60s.".formatted(path, Spelling.list(field.allowedValues()), value));
        }
        return typed;
    }

    /** XML cannot carry these, so a record that held one would break the reads of it. */
    private static boolean hasControlCharacter(String text) {
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next < ' ' && next != '\t' && next != '\n' && next != '\r') {
                return true;
            }
        }
        return false;
    }

    private Optional<String> translate(ObjectNode values) {
        try {
            translation.ifPresent(known -> known.apply(values, type.record()));
            return Optional.empty();
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.RECORD) {
                throw e;
            }
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** After translation: a label may be longer than the field that holds its ID. */
    private static void limitLengths(String prefix, JsonNode values, Structure structure, List<String> faults) {
        for (Map.Entry<String, JsonNode> member : values.properties()) {
            Field field = structure.field(member.getKey()).orElseThrow();
            if ((field.maxLength().isEmpty() && field.type() instanceof Scalar) || field.is(Field.Trait.JSON)) {
                continue;
            }
            for (JsonNode value : member.getValue().isArray() ? member.getValue() : List.of(member.getValue())) {
                if (field.type() instanceof Structure inner) {
                    limitLengths(prefix + field.name() + "/", value, inner, faults);
                } else if (field.type() == Scalar.TEXT && value.isTextual()) {
                    int length = value.asText().codePointCount(0, value.asText().length());
                    if (length > field.maxLength().orElse(length)) {
                        faults.add("%s%s has %d characters, and holds at most %d."
                                .formatted(
                                        prefix,
                                        field.name(),
                                        length,
                                        field.maxLength().getAsInt()));
                    }
                }
            }
        }
    }
}
