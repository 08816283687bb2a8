package io.hcmconnect.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.filter.FilterExpression;
import io.hcmconnect.engine.filter.FilterParser;
import io.hcmconnect.engine.filter.Operand;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.text.Lexer;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.server.input.JsonFields;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Operator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Converts a {@link FilterExpression} to the JSON of the filter editor, and prints that JSON as a filter. */
public final class FilterTree {
    private FilterTree() {}

    /** The root is always a group. */
    public static ObjectNode parse(String where) {
        ObjectNode tree =
                new Lexer("filter", where).atEnd() ? group("and", List.of()) : json(FilterParser.parse(where));
        return tree.has("field") ? group("and", List.of(tree)) : tree;
    }

    /** Empty for a tree with no comparison. */
    public static String text(JsonNode tree) {
        String text = write(tree, false);
        parse(text);
        return text;
    }

    /** The filter with each comparison replaced by a comparison or a group. */
    public static String rewrite(String where, UnaryOperator<ObjectNode> change) {
        ObjectNode tree = parse(where);
        ObjectNode changed = map(tree, change);
        return changed.equals(tree) ? where : text(changed);
    }

    private static ObjectNode map(ObjectNode node, UnaryOperator<ObjectNode> change) {
        if (node.has("field")) {
            return change.apply(node.deepCopy());
        }
        String word = node.has("and") ? "and" : "or";
        return group(
                word,
                node.path(word)
                        .valueStream()
                        .map(member -> map((ObjectNode) member, change))
                        .toList());
    }

    static ObjectNode group(String word, List<ObjectNode> members) {
        ObjectNode group = JsonTrees.object();
        group.putArray(word).addAll(members);
        return group;
    }

    private static ObjectNode json(FilterExpression expression) {
        if (expression instanceof FilterExpression.Group group) {
            return group(
                    group.any() ? "or" : "and",
                    group.members().stream().map(FilterTree::json).toList());
        }
        FilterExpression.Comparison comparison = (FilterExpression.Comparison) expression;
        ObjectNode json = JsonTrees.object()
                .put("field", field(FieldPath.parse(comparison.fieldSpelling())))
                .put("operator", comparison.operator().symbol())
                .put("spelling", comparison.spelling());
        ArrayNode values = json.putArray("values");
        // The brackets of 'in (:name)' are kept, because they stop its text from being split at commas.
        boolean alone = comparison.bracketed() && comparison.values().size() == 1;
        for (Operand operand : comparison.values()) {
            if (operand.isLiteral()) {
                values.addObject().put("text", operand.text());
            } else {
                values.addObject()
                        .put(
                                "expression",
                                alone && operand.isParameter() ? "(" + operand.spelling() + ")" : operand.spelling());
            }
        }
        return json;
    }

    private static String field(FieldPath path) {
        if (path.steps().stream().anyMatch(FieldPath.Step::chooses)) {
            throw ConnectorException.invalid("A filter's field cannot choose among repeats: " + path + ".");
        }
        return path.toString();
    }

    private static String write(JsonNode node, boolean inner) {
        if (!node.has("and") && !node.has("or")) {
            JsonFields comparison = JsonFields.of(node, "field", "operator", "values", "spelling");
            return comparison
                    .text("spelling")
                    .filter(spelling -> isUntouched(node, spelling))
                    .orElseGet(() -> comparison(comparison));
        }
        String word = node.has("and") ? "and" : "or";
        List<String> members = JsonFields.of(node, word).members(word).stream()
                .map(member -> write(member, true))
                .filter(text -> !text.isEmpty())
                .toList();
        String text = String.join(" " + word + " ", members);
        return inner && members.size() > 1 ? "(" + text + ")" : text;
    }

    private static boolean isUntouched(JsonNode comparison, String spelling) {
        return attempt(() -> json(FilterParser.parse(spelling)))
                .filter(comparison::equals)
                .isPresent();
    }

    private static String comparison(JsonFields node) {
        String field = field(FieldPath.parse(node.required("field")));
        String spelling = node.required("operator");
        Operator operator = attempt(() -> FilterParser.parseOperator(spelling))
                .orElseThrow(() -> ConnectorException.invalid("'" + spelling + "' is not an operator."));
        List<String> operands =
                node.members("values").stream().map(FilterTree::operand).toList();
        String start = field + " " + spelling;
        String list = String.join(", ", operands);
        return switch (operator) {
            case IN -> field + " in " + (isWholeList(list) ? list : "(" + list + ")");
            case IS_NULL, IS_NOT_NULL -> {
                if (!operands.isEmpty()) {
                    throw ConnectorException.invalid("'" + start + "' takes no value.");
                }
                yield start;
            }
            case EQ, NE, LT, LE, GT, GE, LIKE -> {
                if (operands.size() != 1) {
                    throw ConnectorException.invalid("'" + start + "' takes one value.");
                }
                yield start + " " + list;
            }
        };
    }

    /** Whether it is {@code :name} or {@code (:name)}. */
    private static boolean isWholeList(String text) {
        String inner = text.startsWith("(") && text.endsWith(")") ? text.substring(1, text.length() - 1) : text;
        return attempt(() -> FilterParser.parseOperand(inner))
                .filter(Operand::isParameter)
                .isPresent();
    }

    private static <T> Optional<T> attempt(Supplier<T> parser) {
        return new ValidationErrors().attempt(parser);
    }

    private static String operand(JsonNode value) {
        if (!value.has("expression")) {
            String text = JsonFields.of(value, "text", "expression").required("text");
            return text.matches("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?") ? text : "'" + text.replace("'", "''") + "'";
        }
        String expression =
                JsonFields.of(value, "expression").required("expression").strip();
        if (attempt(() -> FilterParser.parseOperand(expression)).isEmpty() && !isWholeList(expression)) {
            throw ConnectorException.invalid(
                    "'%s' is not a value such as today - 30 days, now or :name.".formatted(expression));
        }
        return expression;
    }
}
