package io.hcmconnect.engine.employee;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.metadata.Scalar;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields that an employee has on every service, in the order of a record. */
@SupportedFor(CONNECTORS)
public enum EmployeeField {
    EMPLOYEE_ID("employeeId", "Employee ID"),
    USER_NAME("userName", "User name"),
    WORKER_TYPE("workerType", "Worker type"),
    STATUS("status", "Status"),
    ACTIVE("active", "Active or on leave", Scalar.BOOLEAN),
    FIRST_NAME("firstName", "Legal first name"),
    MIDDLE_NAME("middleName", "Legal middle name"),
    LAST_NAME("lastName", "Legal last name"),
    PREFERRED_NAME("preferredName", "Preferred first name"),
    WORK_EMAIL("workEmail", "Work email"),
    WORK_PHONE("workPhone", "Work phone"),
    MOBILE_PHONE("mobilePhone", "Work mobile phone"),
    JOB_TITLE("jobTitle", "Job title"),
    JOB_CODE("jobCode", "Job code"),
    POSITION_ID("positionId", "Position ID"),
    MANAGER_ID("managerId", "Manager's employee ID"),
    MANAGER_NAME("managerName", "Manager's name"),
    DEPARTMENT("department", "Department"),
    DEPARTMENT_ID("departmentId", "Department ID"),
    COST_CENTER("costCenter", "Cost center"),
    COST_CENTER_ID("costCenterId", "Cost center ID"),
    COMPANY("company", "Company"),
    COMPANY_ID("companyId", "Company ID"),
    LOCATION("location", "Location"),
    LOCATION_ID("locationId", "Location ID"),
    COUNTRY("country", "Country, in two letters"),
    TIME_ZONE("timeZone", "Time zone"),
    FTE("fte", "Full-time equivalent; 1 is full time", Scalar.DECIMAL),
    HIRE_DATE("hireDate", "First day of this employment", Scalar.DATE),
    ORIGINAL_HIRE_DATE("originalHireDate", "First day of the first employment", Scalar.DATE),
    TERMINATION_DATE("terminationDate", "Last day, once it has passed", Scalar.DATE),
    PAY_GROUP("payGroup", "Pay group ID"),
    BASE_PAY("basePay", "Base pay", Scalar.DECIMAL),
    CURRENCY("currency", "Currency of the base pay"),
    PAY_FREQUENCY("payFrequency", "Period that the base pay is for"),
    BIRTH_DATE("birthDate", "Date of birth", Scalar.DATE),
    PERSONAL_EMAIL("personalEmail", "Personal email");

    /** A value of {@link #WORKER_TYPE}. */
    public static final String EMPLOYEE = "employee";

    /** A value of {@link #WORKER_TYPE}. */
    public static final String CONTINGENT = "contingent";

    private final String fieldName;
    private final String label;
    private final Scalar type;

    EmployeeField(String fieldName, String label) {
        this(fieldName, label, Scalar.TEXT);
    }

    EmployeeField(String fieldName, String label, Scalar type) {
        this.fieldName = fieldName;
        this.label = label;
        this.type = type;
    }

    public static Optional<EmployeeField> named(String fieldName) {
        return Stream.of(values())
                .filter(field -> field.fieldName.equals(fieldName))
                .findFirst();
    }

    /** As records and filters spell it. */
    public String fieldName() {
        return fieldName;
    }

    public Scalar type() {
        return type;
    }

    /** Whether it is read only for a query that names it. */
    public boolean isSensitive() {
        return switch (this) {
            case PAY_GROUP, BASE_PAY, CURRENCY, PAY_FREQUENCY, BIRTH_DATE, PERSONAL_EMAIL -> true;
            default -> false;
        };
    }

    /** Whether it follows from the person and the employment's dates, so that no path supplies it. */
    public boolean isDerived() {
        return this == EMPLOYEE_ID || this == STATUS || this == ACTIVE;
    }

    /** Whether a tenant that withholds nothing may well have it for nobody. */
    public boolean isOftenEmpty() {
        return this == MIDDLE_NAME || this == TERMINATION_DATE;
    }

    String label() {
        return label;
    }
}
