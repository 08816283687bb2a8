package io.hcmconnect.engine.path;

import io.hcmconnect.engine.json.ValueCoercion;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.Type;
import io.hcmconnect.spi.query.Value;
import java.util.ArrayList;
import java.util.List;

/** Follows a path through metadata. */
final class PathResolver {
    private PathResolver() {}

    static List<Field> resolve(FieldPath path, String owner, Structure root) {
        List<Field> fields = new ArrayList<>();
        String place = owner;
        Type type = root;
        for (FieldPath.Step step : path.steps()) {
            Field field = field(type, step.name(), place);
            if (!fields.isEmpty() && fields.get(fields.size() - 1).is(Field.Trait.OPEN)) {
                // Whatever lies below an open field stands in a list.
                field = field.with(Field.Trait.REPEATED);
            }
            place = fields.isEmpty() ? step.name() : place + "/" + step.name();
            for (FieldPath.Condition condition : step.conditions()) {
                check(condition, field, place);
            }
            fields.add(field);
            type = isOpen(type) ? Structure.EMPTY : inner(field);
        }
        return fields;
    }

    /** The type in which the names below a field are looked up. */
    private static Type inner(Field field) {
        return field.is(Field.Trait.OPEN) ? Structure.EMPTY : field.type();
    }

    private static boolean isOpen(Type type) {
        return type instanceof Structure structure && structure.nearFields().isEmpty();
    }

    private static Field field(Type type, String name, String place) {
        if (!(type instanceof Structure structure)) {
            throw ConnectorException.invalid("'%s' is a single value, so it has no field '%s'.".formatted(place, name));
        }
        if (isOpen(structure)) {
            return Field.of(name, Scalar.TEXT, Field.Trait.SELECTABLE);
        }
        return structure.field(name).orElseThrow(() -> {
            List<String> known = structure.fields().stream().map(Field::name).toList();
            return ConnectorException.invalid("%s has no field '%s'.%s It has: %s."
                    .formatted(place, name, Spelling.suggestion(name, known), Spelling.fields(known)));
        });
    }

    private static void check(FieldPath.Condition condition, Field holder, String place) {
        if (!(inner(holder) instanceof Structure inner)) {
            throw ConnectorException.invalid("'%s' has no fields to choose by [%s].".formatted(place, condition));
        }
        List<Field> fields = condition.path().resolve(place, inner);
        Field last = fields.get(fields.size() - 1);
        condition.value().filter(value -> last.pickList().isEmpty()).ifPresent(value -> {
            if (!(last.type() instanceof Scalar scalar)) {
                throw ConnectorException.invalid(
                        "In %s[%s], '%s' is not a single value.".formatted(place, condition, last.name()));
            }
            if (ValueCoercion.as(new Value.Text(value), scalar, null).isEmpty()) {
                throw ConnectorException.invalid("In %s[%s], '%s' needs %s."
                        .formatted(place, condition, last.name(), ValueCoercion.expected(scalar)));
            }
        });
    }
}
