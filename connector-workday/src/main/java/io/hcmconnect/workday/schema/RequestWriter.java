package io.hcmconnect.workday.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.json.ValueCoercion;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.wire.xml.XmlText;
import io.hcmconnect.workday.schema.Particle.Element;
import io.hcmconnect.workday.schema.Particle.Group;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns JSON in the shape of a record into XML in the schema's order, and checks it against the schema on the way. */
public final class RequestWriter {
    private static final Set<String> ID_PARTS = Set.of(XmlType.TEXT, "parent_type", "parent_id");

    private final List<String> errors = new ArrayList<>();

    private RequestWriter() {}

    /**
     * Text may stand for any type, one value for a list of one, and null for an absent field.
     *
     * @throws ConnectorException of kind {@code INVALID}, with every mistake and its path
     */
    public static XmlElement write(String name, XmlType type, JsonNode json) {
        RequestWriter writer = new RequestWriter();
        XmlElement element = writer.element(name, type, json, name);
        if (!writer.errors.isEmpty()) {
            throw ConnectorException.invalid(writer.errors);
        }
        return element;
    }

    /** What {@link #write} would refuse. */
    public static List<String> mistakes(String name, XmlType type, JsonNode json) {
        RequestWriter writer = new RequestWriter();
        writer.element(name, type, json, name);
        return writer.errors;
    }

    private XmlElement element(String name, XmlType type, JsonNode json, String path) {
        if (type.text().isPresent() && (type.attributes().isEmpty() || !json.isObject())) {
            ObjectNode none = JsonTrees.object();
            return new XmlElement(name, attributes(type, none, path), text(type, json, path), List.of());
        }
        if (!json.isObject()) {
            errors.add("%s needs an object, with fields from: %s.".formatted(path, Spelling.fields(fieldNames(type))));
            return XmlElement.of(name, "");
        }
        if (type.isReference()) {
            return new XmlElement(name, Map.of(), "", ids(type, json, path));
        }
        refuseUnknown(json, fieldNames(type), path);
        List<XmlElement> children = new ArrayList<>();
        addContent(type.content(), type, json, path, children);
        String text = type.text().isPresent() ? text(type, json.path(XmlType.TEXT), path + "/value") : "";
        return new XmlElement(name, attributes(type, json, path), text, children);
    }

    private static List<String> fieldNames(XmlType type) {
        return type.structure().fields().stream().map(Field::name).toList();
    }

    private void refuseUnknown(JsonNode json, Collection<String> known, String path) {
        json.fieldNames().forEachRemaining(name -> {
            if (!known.contains(name)) {
                errors.add("%s has no field '%s'.%s It has: %s."
                        .formatted(path, name, Spelling.suggestion(name, known), Spelling.fields(known)));
            }
        });
    }

    private Map<String, String> attributes(XmlType type, JsonNode json, String path) {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (Element attribute : type.attributes()) {
            String name = attribute.name();
            if (json.hasNonNull(name)) {
                attributes.put(name, text(type.of(attribute), json.get(name), path + "/" + name));
            } else if (attribute.required()) {
                errors.add("%s needs %s.".formatted(path, name));
            }
        }
        return attributes;
    }

    private void addContent(Particle particle, XmlType owner, JsonNode json, String path, List<XmlElement> out) {
        if (particle instanceof Element element) {
            addOccurrences(element, owner.of(element), json, path, out);
        } else if (particle instanceof Group group && (group.required() || isGiven(group, json))) {
            for (Particle member : group.choice() ? chosen(group, json, path) : group.members()) {
                addContent(member, owner, json, path, out);
            }
        }
    }

    private List<Particle> chosen(Group choice, JsonNode json, String path) {
        List<Particle> given = choice.members().stream()
                .filter(member -> isGiven(member, json))
                .toList();
        if (given.size() > 1) {
            errors.add("%s takes only one of %s.".formatted(path, names(given)));
        } else if (given.isEmpty() && !mayBeAbsent(choice)) {
            errors.add("%s needs one of %s.".formatted(path, names(choice.members())));
        }
        return given;
    }

    private static String names(List<Particle> particles) {
        return particles.stream().flatMap(Particle::elements).map(Element::name).collect(Collectors.joining(", "));
    }

    private static boolean mayBeAbsent(Particle particle) {
        if (particle instanceof Group group) {
            Stream<Particle> members = group.members().stream();
            return !group.required()
                    || (group.choice()
                            ? members.anyMatch(RequestWriter::mayBeAbsent)
                            : members.allMatch(RequestWriter::mayBeAbsent));
        }
        return !((Element) particle).required();
    }

    private static boolean isGiven(Particle particle, JsonNode json) {
        return particle.elements()
                .anyMatch(element -> !occurrences(json.get(element.name())).isEmpty());
    }

    private static List<JsonNode> occurrences(@Nullable JsonNode value) {
        List<JsonNode> found = new ArrayList<>();
        FieldPath.members(value).forEach(found::add);
        found.removeIf(JsonNode::isNull);
        return found;
    }

    private void addOccurrences(Element element, XmlType type, JsonNode json, String path, List<XmlElement> out) {
        List<JsonNode> values = occurrences(json.get(element.name()));
        if (values.isEmpty() && element.required()) {
            errors.add("%s needs %s.".formatted(path, element.name()));
        } else if (values.size() > element.most()) {
            errors.add("%s takes at most %d of %s, not %d."
                    .formatted(path, element.most(), element.name(), values.size()));
        }
        for (int i = 0; i < values.size(); i++) {
            String place = path + "/" + element.name() + (values.size() > 1 ? "[" + (i + 1) + "]" : "");
            out.add(element(element.name(), type, values.get(i), place));
        }
    }

    /** Workday reads a reference without an ID as no reference at all, which would widen a read or blank a field. */
    private List<XmlElement> ids(XmlType reference, JsonNode json, String path) {
        if (!reference.idTypes().isEmpty()) {
            refuseUnknown(json, fieldNames(reference), path);
        }
        List<XmlElement> ids = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : json.properties()) {
            if (!entry.getKey().equals(XmlType.DESCRIPTOR)) {
                occurrences(entry.getValue()).forEach(id -> ids.add(id(reference, entry.getKey(), id, path)));
            }
        }
        if (ids.isEmpty()) {
            errors.add(
                    "%s needs an ID, of one of these types: %s.".formatted(path, Spelling.list(reference.idTypes())));
        }
        return ids;
    }

    private XmlElement id(XmlType reference, String idType, JsonNode value, String path) {
        String place = path + "/" + idType;
        ObjectNode parts = JsonTrees.object().put(XmlType.ID_TYPE, idType);
        if (value instanceof ObjectNode withParent) {
            refuseUnknown(withParent, ID_PARTS, place);
            parts.setAll(withParent);
        } else {
            parts.set(XmlType.TEXT, value);
        }
        XmlElement id = element(XmlType.ID, reference.of(reference.elements().get(0)), parts, place);
        if (id.text().isBlank()) {
            errors.add(place + " is blank.");
        }
        return id;
    }

    /** The mistake does not repeat the value, which may be a password. */
    private String text(XmlType type, JsonNode json, String path) {
        Scalar scalar = type.text().orElse(Scalar.TEXT);
        Optional<Value> value = json.isValueNode() && !json.isNull()
                ? ValueCoercion.as(new Value.Text(JsonTrees.text(json)), scalar, PacificTime.ZONE)
                : Optional.empty();
        value.map(typed -> unmet(type, scalar, typed))
                .orElseGet(() -> Optional.of(ValueCoercion.expected(scalar)))
                .ifPresent(need -> errors.add("%s needs %s.".formatted(path, need)));
        return value.map(Value::text).orElse("");
    }

    private static Optional<String> unmet(XmlType type, Scalar scalar, Value value) {
        String text = value.text();
        List<String> allowed = type.facet("enumeration");
        if (!allowed.isEmpty() && !allowed.contains(text)) {
            return Optional.of("one of " + Spelling.list(allowed));
        } else if (!text.codePoints().allMatch(XmlText::isLegal)) {
            return Optional.of("text without control characters");
        } else if (scalar == Scalar.BINARY && !isBase64(text)) {
            return Optional.of(ValueCoercion.expected(scalar));
        } else if (value instanceof Value.Decimal decimal) {
            return unmet(type, decimal.value().stripTrailingZeros());
        }
        return exceeded(type, "maxLength", text.codePointCount(0, text.length()), "characters");
    }

    private static Optional<String> unmet(XmlType type, BigDecimal number) {
        int decimals = Math.max(0, number.scale());
        return type.bound("minInclusive")
                .filter(least -> number.compareTo(least) < 0)
                .map(least -> "at least " + least)
                .or(() -> type.bound("maxInclusive")
                        .filter(most -> number.compareTo(most) > 0)
                        .map(most -> "at most " + most))
                .or(() -> exceeded(type, "fractionDigits", decimals, "decimal places"))
                .or(() ->
                        exceeded(type, "totalDigits", number.setScale(decimals).precision(), "digits"));
    }

    private static Optional<String> exceeded(XmlType type, String facet, int actual, String unit) {
        return type.bound(facet).filter(most -> actual > most.intValue()).map(most -> "at most " + most + " " + unit);
    }

    private static boolean isBase64(String text) {
        try {
            Base64.getDecoder().decode(text.replaceAll("\\s", ""));
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
