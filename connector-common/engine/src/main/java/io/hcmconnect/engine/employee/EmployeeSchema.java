package io.hcmconnect.engine.employee;

import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.Type;
import io.hcmconnect.spi.query.Operator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The fields of one connection's employees.
 *
 * @param overrides those whose paths the tenant has
 * @param lacking for each other override, what is wrong with its path
 */
record EmployeeSchema(Structure record, Map<String, FieldPath> overrides, Map<String, String> lacking) {

    static EmployeeSchema of(EmployeeOverrides given, EmploymentSource source) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (EmployeeField field : EmployeeField.values()) {
            fields.put(field.fieldName(), standard(field));
        }
        Map<String, FieldPath> overrides = new HashMap<>();
        Map<String, String> lacking = new HashMap<>();
        given.paths().forEach((name, path) -> {
            ValidationErrors mistakes = new ValidationErrors();
            Optional<Scalar> type = mistakes.attempt(() -> singleValue(source.typeAt(path)));
            if (type.isPresent()) {
                overrides.put(name, path);
            } else {
                lacking.put(name, mistakes.problems().get(0).message());
            }
            Field field = fields.getOrDefault(name, field(name, type.orElse(Scalar.TEXT)));
            // The tenant's own worker types are any text.
            fields.put(name, field.withAllowedValues(List.of()));
        });
        return new EmployeeSchema(Structure.of(EmployeeSource.NAME, List.copyOf(fields.values())), overrides, lacking);
    }

    private static Scalar singleValue(Type type) {
        if (type instanceof Structure structure) {
            throw ConnectorException.invalid("It leads to several fields. Add one of: %s."
                    .formatted(Spelling.list(
                            structure.fields().stream().map(Field::name).toList())));
        }
        return (Scalar) type;
    }

    private static Field standard(EmployeeField standard) {
        Field field = field(standard.fieldName(), standard.type()).withLabel(standard.label());
        if (standard == EmployeeField.STATUS) {
            return field.withAllowedValues(
                    Stream.of(EmployeeStatus.values()).map(EmployeeStatus::text).toList());
        } else if (standard == EmployeeField.WORKER_TYPE) {
            return field.withAllowedValues(List.of(EmployeeField.EMPLOYEE, EmployeeField.CONTINGENT));
        }
        return standard.isSensitive() ? field.with(Field.Trait.SENSITIVE) : field;
    }

    private static Field field(String name, Scalar type) {
        Set<Operator> operators = EnumSet.allOf(Operator.class);
        if (type != Scalar.TEXT) {
            operators.remove(Operator.LIKE);
        }
        return Field.of(name, type, Field.Trait.SELECTABLE, Field.Trait.SORTABLE)
                .withOperators(operators);
    }

    /** The fields that are read when nothing is selected. */
    List<String> defaultNames() {
        return record.fields().stream()
                .filter(Field::comesByDefault)
                .map(Field::name)
                .toList();
    }

    /** Says why a field whose path the tenant lacks is null. */
    Optional<String> whyLacking(String name) {
        return Optional.ofNullable(lacking.get(name))
                .map(reason -> "The path in %s.%s does not fit this tenant. %s"
                        .formatted(EmployeeOverrides.SETTING.name(), name, reason));
    }
}
