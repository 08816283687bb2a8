package io.hcmconnect.flows.calc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.values.OpaqueValue;
import dev.cel.common.values.SelectableValue;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.WithheldFields;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.util.List;
import java.util.Optional;

/**
 * A JSON object as CEL sees it, or any value that is absent. A field of something absent is absent too, and a list
 * that is absent is empty.
 */
@SuppressWarnings("Immutable") // Nothing changes the tree while it is being read.
final class CelRecord extends OpaqueValue implements SelectableValue<String> {
    private static final OpaqueType TYPE = OpaqueType.create("fields");

    private final JsonNode node;
    private final Structure shape;
    private final String path;
    private final WithheldFields withheld;

    private CelRecord(JsonNode node, Structure shape, String path, WithheldFields withheld) {
        this.node = node;
        this.shape = shape;
        this.path = path;
        this.withheld = withheld;
    }

    static CelRecord absent(JsonNode nullOrMissing, String path) {
        return new CelRecord(nullOrMissing, Structure.EMPTY, path, new WithheldFields(nullOrMissing, Structure.EMPTY));
    }

    static boolean isAbsent(Object value) {
        return value instanceof CelRecord fields && !fields.node.isObject();
    }

    /** A field's value, in the class that its type calls for. */
    static Object of(JsonNode value, Field field, String path, WithheldFields withheld) {
        if (field.repeated() || value.isArray()) {
            return FieldPath.members(value.isNull() || value.isMissingNode() ? null : value).stream()
                    .map(member -> of(member, Field.of(field.name(), field.type()), path, withheld))
                    .toList();
        } else if (!value.isValueNode() || value.isNull()) {
            return new CelRecord(
                    value, field.type() instanceof Structure inner ? inner : Structure.EMPTY, path, withheld);
        }
        Scalar type = field.type() instanceof Scalar declared ? declared : typeOf(value);
        if (type == Scalar.BOOLEAN && value.isBoolean()) {
            return value.booleanValue();
        } else if (type == Scalar.DECIMAL
                && value.isNumber()
                && value.decimalValue().scale() >= 0) {
            return BoxedValue.box(value.decimalValue());
        }
        String text = JsonTrees.text(value);
        if (type == Scalar.TEXT || type == Scalar.TIME || type == Scalar.BINARY) {
            return text;
        }
        return text.isEmpty() ? absent(NullNode.instance, path) : BoxedValue.box(Operands.parse(text, type, path));
    }

    private static Scalar typeOf(JsonNode value) {
        if (value.isNumber()) {
            return value.isIntegralNumber() && value.canConvertToLong() ? Scalar.INTEGER : Scalar.DECIMAL;
        }
        return value.isBoolean() ? Scalar.BOOLEAN : Scalar.TEXT;
    }

    JsonNode node() {
        return node;
    }

    /** What messages call it. */
    String path() {
        return path;
    }

    @Override
    public Object select(String name) {
        if (!node.has(name)) {
            withheld.requireKnown(node, name);
        }
        Field field = shape.field(name).orElseGet(() -> Field.of(name, Structure.EMPTY));
        return of(node.path(name), field, path + "." + name, withheld);
    }

    @Override
    public Optional<Object> find(String name) {
        return Optional.of(select(name)).filter(value -> !isAbsent(value) && !value.equals(List.of()));
    }

    @Override
    public Object value() {
        return this;
    }

    @Override
    public OpaqueType celType() {
        return TYPE;
    }
}
