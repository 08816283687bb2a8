package io.hcmconnect.tenants.successfactors.sfapi.compound;

import static io.hcmconnect.tenants.successfactors.sfapi.sfql.Operator.EQUAL_TO;
import static io.hcmconnect.tenants.successfactors.sfapi.sfql.Operator.GREATER_THAN;
import static io.hcmconnect.tenants.successfactors.sfapi.sfql.Operator.GREATER_THAN_OR_EQUAL_TO;
import static io.hcmconnect.tenants.successfactors.sfapi.sfql.Operator.IN;
import static io.hcmconnect.tenants.successfactors.sfapi.sfql.Operator.LESS_THAN;
import static io.hcmconnect.tenants.successfactors.sfapi.sfql.Operator.LESS_THAN_OR_EQUAL_TO;

import io.hcmconnect.tenants.successfactors.sfapi.entity.DataType;
import io.hcmconnect.tenants.successfactors.sfapi.entity.Field;
import io.hcmconnect.tenants.successfactors.sfapi.entity.Field.Flag;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name that the WHERE clause takes.
 *
 * @param kind the segment in which it looks; null if it steers the query instead
 * @param source the field of that segment
 */
record Criterion(Field field, @Nullable Kind kind, String source) {
    static final String EFFECTIVE_END = "effective_end_date";
    static final String FROM = "fromDate";
    static final String TO = "toDate";
    static final String SELECT_FROM = "selectFromDate";
    static final String SELECT_TO = "selectToDate";
    static final String SNAPSHOT = "snapshot_date";
    static final String CONTINGENT = "isContingentWorker";

    static final List<Criterion> ALL = List.of(
            text("person_id", Kind.PERSON),
            text("per_person_uuid", Kind.PERSON),
            text("person_id_external", Kind.PERSON),
            steering(Field.of(Segment.MODIFIED, DataType.DATETIME)
                    .filteredBy(EQUAL_TO, GREATER_THAN, GREATER_THAN_OR_EQUAL_TO, LESS_THAN, LESS_THAN_OR_EQUAL_TO)),
            text("company", Kind.JOB_INFORMATION),
            text("company_territory_code", Kind.JOB_INFORMATION),
            text("department", Kind.JOB_INFORMATION),
            text("job_code", Kind.JOB_INFORMATION),
            text("pay_group", Kind.JOB_INFORMATION),
            text("compensation_pay_group", Kind.COMPENSATION_INFORMATION).reading("pay_group"),
            text("division", Kind.JOB_INFORMATION),
            text("business_unit", Kind.JOB_INFORMATION),
            text("location", Kind.JOB_INFORMATION),
            text("employee_class", Kind.JOB_INFORMATION),
            steering(Field.of(EFFECTIVE_END, DataType.DATE).filteredBy(EQUAL_TO, GREATER_THAN_OR_EQUAL_TO)),
            employment(Field.of(Segment.START, DataType.DATE, Flag.SORTABLE).filteredBy(GREATER_THAN_OR_EQUAL_TO)),
            steering(Field.of(FROM, DataType.DATE).filteredBy(EQUAL_TO)),
            steering(Field.of(TO, DataType.DATE).filteredBy(EQUAL_TO)),
            steering(Field.of(SELECT_FROM, DataType.DATE).filteredBy(EQUAL_TO)),
            steering(Field.of(SELECT_TO, DataType.DATE).filteredBy(EQUAL_TO)),
            steering(Field.of(SNAPSHOT, DataType.DATETIME).filteredBy(EQUAL_TO)),
            text("user_id", Kind.EMPLOYMENT_INFORMATION),
            // No employment has a value for the next three, so they match nobody.
            text("sourceOfRecord", Kind.EMPLOYMENT_INFORMATION),
            text("replicationContentType", Kind.EMPLOYMENT_INFORMATION),
            employment(Field.of("replicationTargetSystem", DataType.STRING).filteredBy(EQUAL_TO)),
            steering(Field.of(CONTINGENT, DataType.BOOLEAN).filteredBy(EQUAL_TO, IN)),
            employment(Field.of("hiringNotCompleted", DataType.BOOLEAN).filteredBy(EQUAL_TO)),
            text("employment_information_company", Kind.JOB_INFORMATION).reading("company"),
            text("employment_information_country", Kind.JOB_INFORMATION).reading("company_territory_code"));

    static Criterion named(String name) {
        return ALL.stream()
                .filter(criterion -> criterion.field.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Fault.invalidSfql("Field " + name + " is not filterable."));
    }

    private Criterion reading(String other) {
        return new Criterion(field, kind, other);
    }

    private static Criterion text(String name, Kind kind) {
        return new Criterion(Field.of(name, DataType.STRING).filteredBy(EQUAL_TO, IN), kind, name);
    }

    private static Criterion employment(Field field) {
        return new Criterion(field, Kind.EMPLOYMENT_INFORMATION, field.name());
    }

    private static Criterion steering(Field field) {
        return new Criterion(field, null, field.name());
    }
}
