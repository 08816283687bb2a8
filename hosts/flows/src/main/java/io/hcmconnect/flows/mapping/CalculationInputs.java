package io.hcmconnect.flows.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.flows.calc.Declarations;
import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.MapSpec;
import io.hcmconnect.flows.definition.ReferencedNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The source's fields that a map calculates with. The brake watches them, since their loss does not show in a row: without
 * the permission to read {@code status}, the calculation {@code status == 'A'} gives false for everybody.
 */
final class CalculationInputs {
    /** The loss of a field that is merely copied shows in the row itself. */
    private static final Pattern COPY = Pattern.compile("\\s*[\\p{L}\\p{N}_./]+\\s*");

    private final Map<String, List<String>> pathsByName = new HashMap<>();

    CalculationInputs(Optional<MapSpec.Group> map) {
        List<String> calculations =
                map.stream().flatMap(MapSpec::values).map(Located::text).toList();
        calculations.stream()
                .flatMap(ReferencedNames::paths)
                .forEach(path -> pathsByName.put(String.join("/", path), path));
        calculations.stream()
                .filter(COPY.asMatchPredicate())
                .flatMap(ReferencedNames::paths)
                .forEach(path -> pathsByName.remove(String.join("/", path)));
    }

    boolean includes(String name) {
        return pathsByName.containsKey(name);
    }

    /** The names of those that have a value for any of a record's rows. */
    Set<String> filledIn(List<Scope> rows) {
        Set<String> filled = new HashSet<>();
        for (Scope scope : rows) {
            JsonNode row = scope.variables().get(Declarations.ROW);
            pathsByName.forEach((name, path) -> {
                boolean hasValue = (row != null && path.get(0).equals(Declarations.ROW))
                        ? hasValue(row, path, 1)
                        : hasValue(scope.record(), path, 0);
                if (hasValue) {
                    filled.add(name);
                }
            });
        }
        return filled;
    }

    private static boolean hasValue(JsonNode node, List<String> path, int depth) {
        if (node.isObject() && depth < path.size()) {
            return hasValue(node.path(path.get(depth)), path, depth + 1);
        } else if (node.isContainerNode()) {
            return node.valueStream().anyMatch(member -> hasValue(member, path, depth));
        }
        return !node.isNull() && !node.isMissingNode() && !"".equals(node.textValue());
    }
}
