package io.hcmconnect.flows.calc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.json.ValueCoercion;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Value;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;

/** Converts and compares the values of a running calculation. A date is a {@link LocalDateTime}, mostly midnight. */
final class Operands {
    static final String WRONG_TYPE =
            "a value has another type than the calculation needs. Convert it with string(), int(), decimal() or date().";

    private Operands() {}

    static ConnectorException failure(String problem) {
        return new ConnectorException(ConnectorException.Kind.RECORD, problem);
    }

    /** @param what names the value, which a message must not quote */
    static Object parse(String text, Scalar type, String what) {
        Value value = ValueCoercion.as(new Value.Text(text), type == Scalar.DATE ? Scalar.LOCAL_DATE_TIME : type, null)
                .orElseThrow(() -> failure("%s is not %s.".formatted(what, ValueCoercion.expected(type))));
        if (value instanceof Value.Decimal number) {
            return type == Scalar.INTEGER ? (Object) number.value().longValueExact() : number.value();
        } else if (value instanceof Value.WallClock date) {
            return date.value();
        }
        return value instanceof Value.Moment moment ? moment.value() : (Object) ((Value.Bool) value).value();
    }

    static <T> T as(Class<T> type, Object value) {
        if (type.isInstance(value)) {
            return type.cast(value);
        }
        throw failure(
                value instanceof CelRecord absent && CelRecord.isAbsent(absent)
                        ? absent.path() + " has no value. Give it a default with coalesce()."
                        : WRONG_TYPE);
    }

    static BigDecimal number(Object value) {
        if (value instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        }
        return value instanceof Double ? new BigDecimal(value.toString()) : as(BigDecimal.class, value);
    }

    /** Empty for an absent value. */
    static String text(Object value) {
        if (value instanceof String text) {
            return text;
        }
        JsonNode json = json(value);
        if (json.isContainerNode()) {
            throw failure("a list or a record is not text. Choose one value from it, or use join().");
        }
        return json.isNull() ? "" : JsonTrees.text(json);
    }

    static List<?> members(Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        return CelRecord.isAbsent(value) ? List.of() : List.of(BoxedValue.box(value));
    }

    static boolean equal(Object left, Object right) {
        if (CelRecord.isAbsent(left) || CelRecord.isAbsent(right)) {
            return CelRecord.isAbsent(left) && CelRecord.isAbsent(right);
        }
        return (left instanceof Number && right instanceof Number)
                ? compare(left, right) == 0
                : json(left).equals(json(right));
    }

    static int compare(Object left, Object right) {
        if (left instanceof Number) {
            return number(left).compareTo(number(right));
        } else if (left instanceof LocalDateTime date) {
            return date.compareTo(as(LocalDateTime.class, right));
        } else if (left instanceof Instant moment) {
            return moment.compareTo(as(Instant.class, right));
        } else if (left instanceof Duration length) {
            return length.compareTo(as(Duration.class, right));
        }
        return as(String.class, left).compareTo(as(String.class, right));
    }

    static JsonNode json(Object boxed) {
        Object value = BoxedValue.unbox(boxed);
        if (value instanceof CelRecord fields) {
            return fields.node();
        } else if (value instanceof Boolean flag) {
            return BooleanNode.valueOf(flag);
        } else if (value instanceof Long whole) {
            return LongNode.valueOf(whole);
        } else if (value instanceof BigDecimal || value instanceof Double) {
            return DecimalNode.valueOf(number(value));
        } else if (value instanceof LocalDateTime date) {
            boolean midnight = date.toLocalTime().equals(LocalTime.MIDNIGHT);
            return TextNode.valueOf(
                    Value.of(midnight ? date.toLocalDate() : date).text());
        } else if (value instanceof List<?> list) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            list.stream().map(Operands::json).forEach(member -> array.add(member.isMissingNode() ? null : member));
            return array;
        } else if (value instanceof Map<?, ?> map) {
            ObjectNode object = JsonTrees.object();
            map.forEach((key, member) -> object.set(key.toString(), json(member)));
            return object.removeIf(JsonNode::isMissingNode);
        }
        return TextNode.valueOf(value.toString());
    }
}
