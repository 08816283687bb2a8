package io.hcmconnect.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.Selection;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickListOption;
import io.hcmconnect.spi.picklist.PickLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Respells the pick-list values in a query, so that it finds the same records after its form has changed. What is no
 * option in the old form stays as it is, for the query's check to name.
 *
 * @param from absent for the form that the service sends; likewise {@code to}
 */
public record PickListConversion(
        ObjectType type, PickLists lists, Optional<PickListForm> from, Optional<PickListForm> to) {
    private static final Set<String> EQUALITIES = Set.of("=", "!=", "in");

    public String filter(String where) {
        return FilterTree.rewrite(where, this::comparison);
    }

    /** An entry of a select list, for its choices: {@code emailNav[emailType=B]/emailAddress}. */
    public String selection(String entry) {
        List<Selection> given = Selection.parse(entry);
        List<Selection> converted = given.stream()
                .map(one -> new Selection(choices(one.path(), ""), one.alias()))
                .toList();
        return converted.equals(given)
                ? entry
                : converted.stream().map(Selection::toString).collect(Collectors.joining(", "));
    }

    private ObjectNode comparison(ObjectNode comparison) {
        String field = FieldPath.parse(comparison.path("field").asText()).names();
        String operator = comparison.path("operator").asText();
        Optional<PickListBinding> binding = binding(type.criteria(), field).or(() -> binding(type.record(), field));
        if (binding.isEmpty() || !EQUALITIES.contains(operator)) {
            return comparison;
        }
        List<JsonNode> values = comparison
                .path("values")
                .valueStream()
                .flatMap(value -> value.has("text")
                        ? spellings(binding.get(), value.path("text").asText()).stream()
                                .<JsonNode>map(text -> JsonTrees.object().put("text", text))
                        : Stream.of(value))
                .distinct()
                .toList();
        if (operator.equals("in") || values.size() == 1) {
            return withValues(comparison, values);
        }
        return FilterTree.group(
                operator.equals("=") ? "or" : "and",
                values.stream().map(one -> withValues(comparison, List.of(one))).toList());
    }

    private static ObjectNode withValues(ObjectNode comparison, List<JsonNode> values) {
        ObjectNode copy = comparison.deepCopy();
        ArrayNode array = copy.putArray("values");
        array.addAll(values);
        return copy;
    }

    private FieldPath choices(FieldPath path, String above) {
        List<FieldPath.Step> steps = new ArrayList<>();
        StringBuilder way = new StringBuilder(above);
        for (FieldPath.Step step : path.steps()) {
            String here = way.append(step.name()).append('/').toString();
            steps.add(new FieldPath.Step(
                    step.name(),
                    step.conditions().stream().map(each -> choice(each, here)).toList(),
                    step.last()));
        }
        return new FieldPath(steps, path.fallbacks());
    }

    private FieldPath.Condition choice(FieldPath.Condition condition, String above) {
        Optional<String> value = condition
                .value()
                .map(text -> binding(type.record(), above + condition.path().names())
                        .map(binding -> spellings(binding, text).get(0))
                        .orElse(text));
        return new FieldPath.Condition(choices(condition.path(), above), value, condition.empty());
    }

    private Optional<PickListBinding> binding(Structure root, String path) {
        return new ValidationErrors()
                .attempt(() -> FieldPath.plain(path).resolve(type.name(), root))
                .map(along -> along.get(along.size() - 1))
                .flatMap(Field::pickList);
    }

    /** Several where a label stands for several options, or where the service may hold either an ID or a code. */
    private List<String> spellings(PickListBinding binding, String value) {
        List<PickListOption> meant = lists.options(binding.listId()).stream()
                .filter(option -> spellings(option, binding, from).contains(value))
                .toList();
        if (meant.stream().anyMatch(option -> spellings(option, binding, to).isEmpty())) {
            throw ConnectorException.invalid(
                    "'%s' has no such form in the pick list %s. Take it out of the filter first."
                            .formatted(value, binding.listId()));
        }
        return meant.isEmpty()
                ? List.of(value)
                : meant.stream()
                        .flatMap(option -> spellings(option, binding, to).stream())
                        .distinct()
                        .toList();
    }

    private List<String> spellings(PickListOption option, PickListBinding binding, Optional<PickListForm> form) {
        return form.map(List::of).orElseGet(binding::possibleForms).stream()
                .flatMap(each -> option.spelling(each, lists.locale()).stream())
                .toList();
    }
}
