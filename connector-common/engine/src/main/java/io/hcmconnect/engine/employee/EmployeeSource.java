package io.hcmconnect.engine.employee;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/** {@code Employee} as something to query. Making one may read metadata, if the connection overrides a field. */
@SupportedFor(CONNECTORS)
public final class EmployeeSource implements Source {

    public static final String NAME = "Employee";

    /** Its line in the list of objects. */
    public static final ObjectSummary SUMMARY = new ObjectSummary(
            NAME,
            "Common",
            "One record a person, with plain fields",
            Set.of(ObjectType.Use.QUERY, ObjectType.Use.CHANGES));

    public static final Setting AS_OF_DATE =
            Setting.optional("asOfDate", Setting.Kind.DATE, "Reads what is in effect on this day. Default: today.");

    public static final Setting PRE_HIRES = Setting.defaulted(
            "preHires",
            Setting.Kind.BOOLEAN,
            "true",
            "Whether employments that start later count. If not, a leaver stays terminated until the first day of a rehire.");

    /** Offered where the service {@linkplain EmploymentSource#knowsEntryMoments knows entry moments}. */
    public static final Setting AS_OF_ENTRY = Setting.optional(
            "asOfEntry",
            Setting.Kind.INSTANT,
            "Reads what had been entered by this moment. Default: the start of the read.");

    private final EmploymentSource employments;
    private final EmployeeSchema schema;
    private final ObjectType type;

    public EmployeeSource(EmploymentSource employments, EmployeeOverrides overrides) {
        this.employments = employments;
        schema = EmployeeSchema.of(overrides, employments);
        String id = EmployeeField.EMPLOYEE_ID.fieldName();
        type = ObjectType.builder(NAME, schema.record())
                .label(SUMMARY.label())
                .keys(List.of(id))
                .uses(SUMMARY.uses())
                .employeeId(id, id)
                .hireDate(EmployeeField.HIRE_DATE.fieldName())
                .options(
                        employments.knowsEntryMoments()
                                ? List.of(AS_OF_DATE, PRE_HIRES, AS_OF_ENTRY)
                                : List.of(AS_OF_DATE, PRE_HIRES))
                .build();
    }

    @Override
    public ObjectType type() {
        return type;
    }

    @Override
    public ZoneId zone() {
        return employments.zone();
    }

    @Override
    public boolean isSortedHere() {
        return true;
    }

    @Override
    public Scan scan(Read read) {
        return new EmployeeScan(employments, schema, read);
    }

    /** For a connection check: reads a sample, and says how many have each field and why one may be empty. */
    public List<ConnectionCheck.Finding> fillOfSample() {
        return new FieldFill(employments, schema).findings(new Pipeline(name -> this));
    }
}
