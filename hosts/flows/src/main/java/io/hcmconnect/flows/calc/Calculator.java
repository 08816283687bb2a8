package io.hcmconnect.flows.calc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.WithheldFields;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Field.Trait;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.Type;
import io.hcmconnect.spi.picklist.PickLists;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks calculations against the names they may use. CEL is loaded only for the first that is more than a path. */
public final class Calculator {
    private static final Pattern DOTTED = Pattern.compile("[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*)*");
    private static final Pattern LITERAL = Pattern.compile("true|false|null|-?(0|[1-9]\\d{0,17})|'[^'\\\\\\n]*'");
    private static final Pattern PADDED_NUMBER = Pattern.compile("0\\d+");

    private final ZoneId zone;
    private final Optional<PickLists> pickLists;
    private final Map<String, LookupTable> lookups;
    private @Nullable CelCalculator cel;

    public Calculator(ZoneId zone, Optional<PickLists> pickLists) {
        this(zone, pickLists, Map.of());
    }

    public Calculator(ZoneId zone, Optional<PickLists> pickLists, Map<String, ? extends LookupTable> lookups) {
        this.lookups = Map.copyOf(lookups);
        this.zone = zone;
        this.pickLists = pickLists;
    }

    /** @throws ConnectorException of kind {@code INVALID} */
    public Expression compile(String source, Declarations names) {
        String text = source.strip();
        if (text.isEmpty()) {
            throw ConnectorException.invalid("a value is needed here.");
        } else if (PADDED_NUMBER.matcher(text).matches()) {
            // As a number it would lose its zeros, so 007 can only be a code.
            return literal("'" + text + "'");
        } else if (LITERAL.matcher(text).matches()) {
            return literal(text);
        }
        Optional<Expression> path = path(text, names);
        if (path.isPresent()) {
            return path.get();
        }
        if (cel == null) {
            cel = new CelCalculator(zone, pickLists, new LookupFunctions(lookups));
        }
        return cel.compile(BareDates.spelledOut(text), names);
    }

    /** The same for something that must be true or false. */
    public Expression condition(String text, Declarations names) {
        Expression condition = compile(text, names);
        Field result = condition.result();
        if (result.repeated() || (result.type() != Scalar.BOOLEAN && result.type() != Structure.EMPTY)) {
            throw ConnectorException.invalid("this must be a condition, which is true or false.");
        }
        return condition;
    }

    private static Expression literal(String text) {
        JsonNode value = text.startsWith("'")
                ? TextNode.valueOf(text.substring(1, text.length() - 1))
                : JsonTrees.read(Json.of(text));
        Type type = value.isTextual() ? Scalar.TEXT : value.isBoolean() ? Scalar.BOOLEAN : Scalar.INTEGER;
        return new Constant(Field.of("", value.isNull() ? Structure.EMPTY : type), value);
    }

    private Optional<Expression> path(String text, Declarations names) {
        if (names.record().flatMap(shape -> shape.field(text)).isPresent()
                || DOTTED.matcher(text).matches()) {
            List<String> steps = names.all().contains(text) ? List.of(text) : List.of(text.split("\\."));
            return Optional.of(PathExpression.of(
                    new FieldPath(steps.stream()
                            .map(name -> new FieldPath.Step(name, List.of()))
                            .toList()),
                    names));
        }
        // A slash divides, unless what stands before it has fields.
        return new ValidationErrors()
                .attempt(() -> FieldPath.parse(text))
                .filter(path -> !text.matches("[^/]*\\[\\s*\\d+\\s*].*") && !text.startsWith("\""))
                .filter(path -> names.find(path.steps().get(0).name())
                        .filter(first -> first.field().type() instanceof Structure)
                        .isPresent())
                .map(path -> {
                    Field start =
                            names.find(path.steps().get(0).name()).orElseThrow().field();
                    new PickListCheck(pickLists).conditions(path, Structure.of("", List.of(start)));
                    return PathExpression.of(path, names);
                });
    }

    private record Constant(Field result, JsonNode value) implements Expression {
        @Override
        public JsonNode evaluate(Scope scope) {
            return value;
        }
    }

    /** As in a select list: an array if it passes a repeating field without choosing, and otherwise one value. */
    private record PathExpression(FieldPath path, Declarations names, Declarations.Binding start, Field result)
            implements Expression {
        static Expression of(FieldPath path, Declarations names) {
            String first = path.steps().get(0).name();
            Declarations.Binding start =
                    names.find(first).orElseThrow(() -> ConnectorException.invalid(names.unknown(first)));
            List<Field> fields = path.resolve("The record", Structure.of("", List.of(start.field())));
            boolean many = IntStream.range(0, fields.size())
                            .anyMatch(step -> fields.get(step).repeated())
                    && path.steps().stream().noneMatch(FieldPath.Step::chooses);
            boolean open = fields.stream()
                    .anyMatch(field -> field.type() instanceof Structure inner
                            && inner.fields().isEmpty());
            Field result = Field.of(
                    "", open ? Structure.EMPTY : fields.get(fields.size() - 1).type());
            return new PathExpression(path, names, start, many ? result.with(Trait.REPEATED) : result);
        }

        @Override
        public JsonNode evaluate(Scope scope) {
            WithheldFields withheld = names.withheldIn(scope);
            JsonNode first = start.value(scope, withheld);
            ObjectNode holder = JsonTrees.object();
            if (!first.isMissingNode()) {
                holder.set(start.field().name(), first);
            }
            List<JsonNode> values = path.values(holder, withheld::requireKnown);
            boolean chooses = path.steps().stream().anyMatch(FieldPath.Step::chooses);
            if (result.repeated() || (values.size() > 1 && !chooses)) {
                return holder.arrayNode().addAll(values);
            } else if (values.size() > 1) {
                throw new ConnectorException(
                        ConnectorException.Kind.RECORD,
                        "%s has %d values where one is needed.".formatted(path, values.size()));
            }
            return values.isEmpty() ? JsonNodeFactory.instance.missingNode() : values.get(0);
        }
    }
}
