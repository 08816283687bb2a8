package io.hcmconnect.engine.employee;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What to read of whom.
 *
 * @param fields the names whose values are needed, none of them {@linkplain EmployeeField#isDerived derived}
 * @param overrides for those of the fields that the connection gives a path of its own
 * @param filter the whole filter, in the employee's fields, with typed operands. It is applied again afterwards.
 * @param day absent only in a plan, where it stands for today
 * @param enteredBy the moment that every request of one read shares; in a plan, only if an option gives it
 * @param preHires whether an employment that starts after the day counts
 */
@SupportedFor(CONNECTORS)
public record EmploymentRequest(
        List<String> fields,
        Map<String, FieldPath> overrides,
        Filter filter,
        Optional<LocalDate> day,
        Optional<Instant> enteredBy,
        boolean preHires,
        OptionalInt pageSize) {

    public EmploymentRequest {
        fields = List.copyOf(fields);
        overrides = Map.copyOf(overrides);
    }

    /** The same fields of some people, on another day. */
    public EmploymentRequest of(Collection<String> employeeIds, LocalDate otherDay) {
        Filter people = Filter.field(EmployeeField.EMPLOYEE_ID.fieldName()).in(employeeIds);
        return new EmploymentRequest(
                fields, overrides, people, Optional.of(otherDay), enteredBy, preHires, OptionalInt.empty());
    }

    /** The values that a field must have one of for a record to match, if the filter says so by = and in. */
    public Optional<Set<String>> requiredValues(EmployeeField field) {
        return requiredValues(filter, field.fieldName());
    }

    private static Optional<Set<String>> requiredValues(Filter filter, String field) {
        if (filter instanceof Filter.Comparison leaf) {
            boolean lists = leaf.operator() == Operator.EQ || leaf.operator() == Operator.IN;
            return lists && leaf.field().equals(field)
                    ? Optional.of(leaf.values().stream()
                            .map(Value::text)
                            .collect(Collectors.toCollection(LinkedHashSet::new)))
                    : Optional.empty();
        } else if (filter instanceof Filter.Or or) {
            Set<String> any = new LinkedHashSet<>();
            for (Filter member : or.members()) {
                Optional<Set<String>> values = requiredValues(member, field);
                if (values.isEmpty()) {
                    return values;
                }
                any.addAll(values.get());
            }
            return Optional.of(any);
        }
        return filter.conjuncts().stream()
                .flatMap(member -> requiredValues(member, field).stream())
                .min(Comparator.comparingInt(Set::size));
    }

    /** Whether somebody of this status could match the filter. */
    public boolean admits(EmployeeStatus status) {
        ObjectNode known = JsonTrees.object()
                .put(EmployeeField.STATUS.fieldName(), status.text())
                .put(EmployeeField.ACTIVE.fieldName(), status.isEmployed());
        return (preHires || status != EmployeeStatus.PRE_HIRE)
                && RecordFilter.of(filter.map(leaf -> known.has(leaf.field()) ? leaf : Filter.all()))
                        .test(known);
    }
}
