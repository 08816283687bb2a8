package io.hcmconnect.successfactors.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.json.ValueCoercion;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.successfactors.odata.metadata.EdmType;
import io.hcmconnect.successfactors.odata.metadata.EntityDescriber;
import io.hcmconnect.successfactors.odata.metadata.NavigationProperty;
import io.hcmconnect.successfactors.odata.metadata.ODataEntity;
import io.hcmconnect.successfactors.odata.query.ODataFilterWriter;
import io.hcmconnect.wire.http.Request;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Spells checked rows as OData JSON. */
final class PayloadWriter {
    private final EntityDescriber schema;

    PayloadWriter(EntityDescriber schema) {
        this.schema = schema;
    }

    /** The keys travel as fields, where no character of theirs needs escaping. */
    ObjectNode record(ODataEntity entity, JsonNode values) {
        return withFields(link(entity.name()), entity, values);
    }

    /** The body of a MERGE, whose address holds the keys. */
    ObjectNode changes(ODataEntity entity, ObjectNode values) {
        return withFields(
                link(address(entity, values)), entity, values.deepCopy().remove(entity.keys()));
    }

    /** For a plan: a copy without the passwords that {@code User} and others take, at any depth. */
    static ObjectNode masked(ObjectNode payload) {
        ObjectNode copy = payload.deepCopy();
        mask(copy);
        return copy;
    }

    private static void mask(JsonNode node) {
        for (Map.Entry<String, JsonNode> member : node.properties()) {
            if (member.getValue().isTextual()
                    && member.getKey().toLowerCase(Locale.ROOT).endsWith("password")) {
                member.setValue(TextNode.valueOf(Secret.MASK));
            }
        }
        node.forEach(PayloadWriter::mask);
    }

    /** One record's address below the service's root, encoded. */
    static String address(ODataEntity entity, JsonNode values) {
        StringJoiner keys = new StringJoiner(",", entity.name() + "(", ")");
        for (String key : entity.keys()) {
            Value value = new Value.Text(JsonTrees.text(values.path(key)));
            EdmType type = entity.property(key).orElseThrow().type();
            String literal = ODataFilterWriter.literal(
                    ValueCoercion.as(value, (Scalar) type.shape(), null).orElse(value), type);
            keys.add((entity.keys().size() > 1 ? key + "=" : "")
                    + Request.encode(literal).replace("%27", "'").replace("%3A", ":"));
        }
        return keys.toString();
    }

    /** Names each link that lacks part of its target's key: the service would take it for a new record. */
    List<String> incompleteLinks(ODataEntity entity, JsonNode values) {
        List<String> faults = new ArrayList<>();
        for (Map.Entry<String, JsonNode> member : values.properties()) {
            schema.navigation(entity, member.getKey())
                    .filter(any -> !member.getValue().isNull())
                    .ifPresent(navigation -> {
                        ODataEntity target = schema.entity(navigation.target());
                        if (!navigation.toMany() && !hasKeys(target, member.getValue())) {
                            faults.add("%s needs the whole key of %s: %s."
                                    .formatted(navigation.name(), target.name(), String.join(", ", target.keys())));
                        }
                        FieldPath.members(member.getValue())
                                .forEach(nested -> faults.addAll(incompleteLinks(target, nested)));
                    });
        }
        return faults;
    }

    /** Whether the row, and each record nested in it, names the record that it is for. */
    boolean hasEveryKey(ODataEntity entity, JsonNode values) {
        return hasKeys(entity, values)
                && schema.navigationsIn(entity, values).stream()
                        .allMatch(navigation -> FieldPath.members(values.get(navigation.name())).stream()
                                .allMatch(nested ->
                                        nested.isNull() || hasEveryKey(schema.entity(navigation.target()), nested)));
    }

    private static boolean hasKeys(ODataEntity entity, JsonNode values) {
        return entity.keys().stream().allMatch(values::hasNonNull);
    }

    private static ObjectNode link(String uri) {
        ObjectNode payload = JsonTrees.object();
        payload.putObject("__metadata").put("uri", uri);
        return payload;
    }

    private ObjectNode withFields(ObjectNode payload, ODataEntity entity, JsonNode values) {
        for (Map.Entry<String, JsonNode> member : values.properties()) {
            String name = member.getKey();
            JsonNode value = member.getValue();
            Optional<NavigationProperty> navigation = schema.navigation(entity, name);
            if (value.isNull()) {
                payload.set(name, value);
            } else if (navigation.isEmpty()) {
                payload.set(
                        name, spelled(value, entity.property(name).orElseThrow().type()));
            } else if (navigation.get().toMany()) {
                ArrayNode members = payload.putObject(name).putArray("results");
                value.forEach(each -> members.add(nested(navigation.get(), each)));
            } else {
                payload.set(name, nested(navigation.get(), value));
            }
        }
        return payload;
    }

    /** Keys alone are a link to a record; with more, that record is written too. */
    private ObjectNode nested(NavigationProperty navigation, JsonNode values) {
        ODataEntity target = schema.entity(navigation.target());
        return hasKeys(target, values) ? changes(target, (ObjectNode) values) : record(target, values);
    }

    private static JsonNode spelled(JsonNode value, EdmType type) {
        String text = JsonTrees.text(value);
        return switch (type) {
            case STRING, GUID, BINARY, BOOLEAN, INT32, COMPLEX -> value;
            case INT64, DECIMAL, DOUBLE, SINGLE -> TextNode.valueOf(text);
            case DATE_TIME -> date(wallClock(text).toInstant(ZoneOffset.UTC), "");
            case DATE_TIME_OFFSET -> date(Instant.parse(text), "+0000");
            case TIME ->
                TextNode.valueOf(
                        Duration.ofNanos(LocalTime.parse(text).toNanoOfDay()).toString());
        };
    }

    private static LocalDateTime wallClock(String text) {
        return ((Value.WallClock) ValueCoercion.as(new Value.Text(text), Scalar.LOCAL_DATE_TIME, null)
                        .orElseThrow())
                .value();
    }

    private static JsonNode date(Instant instant, String offset) {
        return TextNode.valueOf("/Date(" + instant.toEpochMilli() + offset + ")/");
    }
}
