package io.hcmconnect.engine.employee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.json.JsonCoercion;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spells an employment as a record, the same whatever service it came from.
 *
 * @param overridden the names of the fields that the connection gives a path
 */
public record EmployeeRecords(List<Field> fields, Set<String> overridden) {

    private static final String STATUS = EmployeeField.STATUS.fieldName();
    private static final String ACTIVE = EmployeeField.ACTIVE.fieldName();

    static boolean isStatus(String field) {
        return field.equals(STATUS) || field.equals(ACTIVE);
    }

    /** @throws ConnectorException of kind {@code RECORD} if a value does not fit its field */
    ObjectNode of(String employeeId, Employment employment, Optional<EmployeeStatus> status) {
        ObjectNode record = JsonTrees.object();
        // The day of a past termination lingers after a rehire, and a coming one may only be a transfer.
        boolean notLeft =
                status.filter(known -> known != EmployeeStatus.TERMINATED).isPresent();
        for (Field field : fields) {
            String name = field.name();
            if (name.equals(EmployeeField.EMPLOYEE_ID.fieldName())) {
                record.put(name, employeeId);
            } else if (name.equals(STATUS)) {
                record.put(name, status.map(EmployeeStatus::text).orElse(null));
            } else if (name.equals(ACTIVE)) {
                record.put(name, status.map(EmployeeStatus::isEmployed).orElse(null));
            } else if (notLeft
                    && name.equals(EmployeeField.TERMINATION_DATE.fieldName())
                    && !overridden.contains(name)) {
                record.putNull(name);
            } else {
                record.set(name, typed(field, employment.values().get(name)));
            }
        }
        return record;
    }

    /** @throws ConnectorException of kind {@code RECORD} if the value does not fit the field */
    public static JsonNode typed(Field field, @Nullable JsonNode given) {
        if (given == null
                || given.isNull()
                || (given.isTextual() && given.textValue().isBlank())) {
            return NullNode.getInstance();
        } else if (given.isArray()) {
            throw misfit(
                    field,
                    "The path of %s leads to %d values. Choose one in brackets, as in [Primary=true] or [last()]."
                            .formatted(field.name(), given.size()));
        } else if (given.isTextual() && field.type() == Scalar.TEXT) {
            return TextNode.valueOf(CommonSpelling.of(field.name(), given.textValue()));
        }
        Scalar type = (Scalar) field.type();
        JsonNode value = JsonCoercion.as(given, type)
                .orElseThrow(() -> misfit(field, JsonCoercion.misfit(field.name(), given, type)));
        // One service sends 1.0 where another sends 1, so numbers are normalised.
        return value.isNumber() ? DecimalNode.valueOf(value.decimalValue().stripTrailingZeros()) : value;
    }

    private static ConnectorException misfit(Field field, String message) {
        ValidationProblem problem =
                new ValidationProblem(ValidationProblem.Code.BAD_VALUE, Place.field(field.name()), message);
        return new ConnectorException(ConnectorException.Kind.RECORD, problem, null);
    }
}
