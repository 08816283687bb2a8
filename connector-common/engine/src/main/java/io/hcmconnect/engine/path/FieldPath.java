package io.hcmconnect.engine.path;

import static io.hcmconnect.spi.SupportedFor.Audience.CLIENTS;
import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.json.ValueCoercion;
import io.hcmconnect.engine.text.Lexer;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way to a field: names with slashes between them. A step can choose among repeats, as in {@code
 * Worker_Job_Data[Primary_Job=true]/Position_Data}.
 *
 * @param fallbacks names that are tried in turn where the last step's field is empty, as in {@code
 *     Worker_Reference/Employee_ID|Contingent_Worker_ID}
 */
@SupportedFor({CLIENTS, CONNECTORS})
public record FieldPath(List<Step> steps, List<String> fallbacks) {

    /**
     * One name, and what its members must satisfy.
     *
     * @param last whether only the last of those members counts
     */
    public record Step(String name, List<Condition> conditions, boolean last) {
        public Step {
            conditions = List.copyOf(conditions);
        }

        public Step(String name, List<Condition> conditions) {
            this(name, conditions, false);
        }

        public boolean chooses() {
            return last || !conditions.isEmpty();
        }

        /** Whether the member at an index is chosen. */
        boolean admits(List<JsonNode> members, int index) {
            return admits(members, index, (owner, name) -> {});
        }

        private boolean admits(List<JsonNode> members, int index, BiConsumer<JsonNode, String> onAbsent) {
            boolean chosen = satisfiedBy(members.get(index), onAbsent);
            for (int later = index + 1; last && chosen && later < members.size(); later++) {
                chosen = !satisfiedBy(members.get(later), onAbsent);
            }
            return chosen;
        }

        private boolean satisfiedBy(JsonNode member, BiConsumer<JsonNode, String> onAbsent) {
            for (int i = 0; i < conditions.size(); i++) {
                if (!conditions.get(i).holds(member, onAbsent)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public String toString() {
            String shown = PathParser.NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
            return shown
                    + conditions.stream()
                            .map(condition -> "[" + condition + "]")
                            .collect(Collectors.joining())
                    + (last ? PathParser.LAST : "");
        }
    }

    /**
     * Holds if the path leads anywhere; with a value, if it leads to an equal one.
     *
     * @param empty whether it holds instead if the path leads nowhere, or only to nulls and empty text
     */
    public record Condition(FieldPath path, Optional<String> value, boolean empty) {
        public Condition(FieldPath path, Optional<String> value) {
            this(path, value, false);
        }

        boolean holds(JsonNode member, BiConsumer<JsonNode, String> onAbsent) {
            for (JsonNode found : path.values(member, onAbsent)) {
                if (empty ? !isEmpty(found) : value.isEmpty() ? !found.isNull() : equal(found, value.get())) {
                    return !empty;
                }
            }
            return empty;
        }

        private static boolean equal(JsonNode found, String wanted) {
            if (found.isTextual() || (found.isBoolean() && found.asText().equals(wanted))) {
                return found.asText().equals(wanted);
            }
            Value typed = ValueCoercion.as(
                            new Value.Text(wanted), found.isBoolean() ? Scalar.BOOLEAN : Scalar.DECIMAL, null)
                    .orElse(null);
            return typed instanceof Value.Bool flag
                    ? flag.value() == found.booleanValue()
                    : typed instanceof Value.Decimal number
                            && found.isNumber()
                            && number.value().compareTo(found.decimalValue()) == 0;
        }

        @Override
        public String toString() {
            return path
                    + value.map(text -> "='" + text.replace("'", "''") + "'")
                            .orElse(empty ? "=" + PathParser.NULL : "");
        }
    }

    public FieldPath {
        steps = List.copyOf(steps);
        fallbacks = List.copyOf(fallbacks);
    }

    public FieldPath(List<Step> steps) {
        this(steps, List.of());
    }

    /** @throws ConnectorException of kind {@code INVALID} */
    public static FieldPath parse(String text) {
        Lexer lexer = new Lexer("path '" + text + "'", text);
        FieldPath path = PathParser.read(lexer);
        lexer.expectEnd("'/'");
        return path;
    }

    /** Plain names with slashes between them, as metadata and filters give them; nothing in them is syntax. */
    public static FieldPath plain(String names) {
        return new FieldPath(Stream.of(names.split("/", -1))
                .map(name -> new Step(name, List.of()))
                .toList());
    }

    private static boolean isEmpty(JsonNode value) {
        return value.isNull() || "".equals(value.textValue());
    }

    /** One path for its last name, and one for each fallback. */
    List<FieldPath> alternatives() {
        List<FieldPath> paths = new ArrayList<>(List.of(new FieldPath(steps)));
        for (String name : fallbacks) {
            List<Step> other = new ArrayList<>(steps);
            other.set(other.size() - 1, new Step(name, List.of()));
            paths.add(new FieldPath(other));
        }
        return paths;
    }

    /** An array's members, or else the value itself; nothing for an absent one. */
    public static List<JsonNode> members(@Nullable JsonNode value) {
        if (value == null) {
            return List.of();
        }
        if (!value.isArray()) {
            return List.of(value);
        }
        List<JsonNode> members = new ArrayList<>(value.size());
        value.forEach(members::add);
        return members;
    }

    /** Every value that it leads to, in the record's order, with arrays opened. A null at the end counts. */
    public List<JsonNode> values(JsonNode record) {
        return values(record, (owner, name) -> {});
    }

    /** @param onAbsent gets each object that lacks a field which the path or a condition looks at, and the field's name */
    public List<JsonNode> values(JsonNode record, BiConsumer<JsonNode, String> onAbsent) {
        List<JsonNode> found = new ArrayList<>();
        collect(record, 0, found, onAbsent);
        return found;
    }

    private static List<JsonNode> membersOf(JsonNode owner, String name, BiConsumer<JsonNode, String> onAbsent) {
        JsonNode value = owner.get(name);
        if (value == null) {
            onAbsent.accept(owner, name);
        }
        return members(value);
    }

    private void collect(JsonNode node, int depth, List<JsonNode> found, BiConsumer<JsonNode, String> onAbsent) {
        if (depth == steps.size()) {
            found.add(node);
            return;
        }
        Step step = steps.get(depth);
        JsonNode value = node.get(step.name());
        // Most steps lead to one value, which needs no list.
        if (value != null && !value.isArray() && !step.chooses() && (fallbacks.isEmpty() || !isEmpty(value))) {
            collect(value, depth + 1, found, onAbsent);
            return;
        }
        List<JsonNode> members = membersOf(node, step.name(), onAbsent);
        if (depth == steps.size() - 1) {
            for (int i = 0; i < fallbacks.size() && members.stream().allMatch(FieldPath::isEmpty); i++) {
                members = membersOf(node, fallbacks.get(i), onAbsent);
            }
        }
        for (int i = 0; i < members.size(); i++) {
            if (step.admits(members, i, onAbsent)) {
                collect(members.get(i), depth + 1, found, onAbsent);
            }
        }
    }

    /** The first value that is not null, as text. */
    public Optional<String> text(JsonNode record) {
        return values(record).stream()
                .filter(value -> !value.isNull())
                .findFirst()
                .map(JsonTrees::text);
    }

    /** Without the conditions and fallbacks: {@code a/b/c}. */
    public String names() {
        return steps.stream().map(Step::name).collect(Collectors.joining("/"));
    }

    /** Its own {@link #names}, its fallbacks', and those of every field that its conditions look at. */
    public List<String> needs() {
        List<String> needs =
                new ArrayList<>(alternatives().stream().map(FieldPath::names).toList());
        StringBuilder prefix = new StringBuilder();
        for (Step step : steps) {
            prefix.append(step.name()).append('/');
            for (Condition condition : step.conditions()) {
                condition.path().needs().forEach(inner -> needs.add(prefix + inner));
            }
        }
        return needs;
    }

    /**
     * The field at each step. Below a structure whose fields are not known, any name is taken as text.
     *
     * @param owner the object's name, for the error
     * @throws ConnectorException of kind {@code INVALID}, naming the unknown field and the nearest known one
     */
    public List<Field> resolve(String owner, Structure root) {
        alternatives().stream().skip(1).forEach(fallback -> PathResolver.resolve(fallback, owner, root));
        return PathResolver.resolve(this, owner, root);
    }

    @Override
    public String toString() {
        return steps.stream().map(Step::toString).collect(Collectors.joining("/"))
                + fallbacks.stream()
                        .map(name -> "|" + new Step(name, List.of()))
                        .collect(Collectors.joining());
    }
}
