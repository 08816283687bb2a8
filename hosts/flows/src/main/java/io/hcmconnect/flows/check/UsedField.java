package io.hcmconnect.flows.check;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.Selection;
import io.hcmconnect.flows.definition.MapSpec;
import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.flows.definition.Steps;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A field that a flow needs from its source.
 *
 * @param asked its path in the source, which tells the permission
 * @param inRecord where it stands in a record that was read
 * @param atAnyDepth for a segment, which is selected by its name alone
 */
record UsedField(FieldPath asked, FieldPath inRecord, boolean atAnyDepth) {

    /** Those that it selects; or, if it takes whole records, those that its calculations name. */
    static List<UsedField> of(List<String> select, Steps steps, Structure shape) {
        if (!select.isEmpty()) {
            return select.stream()
                    .flatMap(text -> Selection.parse(text).stream())
                    .map(selection -> selected(selection, shape))
                    .toList();
        }
        return Stream.concat(
                        Stream.of(steps.filter(), steps.rows(), steps.doneWhen(), steps.waitUntil())
                                .flatMap(Optional::stream),
                        steps.map().stream().flatMap(MapSpec::calculations))
                .flatMap(stated -> ReferencedNames.paths(stated.text()))
                .flatMap(path -> known(path, shape).stream())
                .distinct()
                .map(path -> new UsedField(path, path, false))
                .toList();
    }

    private static UsedField selected(Selection selection, Structure shape) {
        List<String> names = selection.outputNames();
        return new UsedField(
                selection.path(),
                new FieldPath(names.stream().map(UsedField::step).toList()),
                shape.field(names.get(0)).isEmpty());
    }

    /** As many leading names as are fields. */
    private static Optional<FieldPath> known(List<String> path, Structure shape) {
        List<FieldPath.Step> steps = new ArrayList<>();
        Type type = shape;
        for (String name : path) {
            Optional<Field> field = type instanceof Structure inner ? inner.field(name) : Optional.empty();
            if (field.isEmpty()) {
                break;
            }
            steps.add(step(name));
            type = field.get().type();
        }
        return steps.isEmpty() ? Optional.empty() : Optional.of(new FieldPath(steps));
    }

    private static FieldPath.Step step(String name) {
        return new FieldPath.Step(name, List.of());
    }

    boolean isFilledIn(JsonNode record) {
        List<JsonNode> values =
                atAnyDepth ? record.findValues(inRecord.steps().get(0).name()) : inRecord.values(record);
        return values.stream().anyMatch(value -> !value.isNull() && !"".equals(value.textValue()));
    }
}
