package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.wide.Job.Watch.Kind;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** The rows of the table.  */
enum Feature {
    QUERY_WHOLE("Whole workers, JSON Lines", workers(Map.of(), Format.JSONL), Feature::all),
    QUERY_CSV("Whole workers, CSV", workers(Map.of(), Format.CSV), Feature::all),
    QUERY_XML("Whole workers, XML", workers(Map.of(), Format.XML), Feature::all),
    QUERY_FIELDS("Six fields, JSON Lines", workers(sixFields(), Format.JSONL), Feature::all),
    QUERY_FIELDS_CSV("Six fields, CSV", workers(sixFields(), Format.CSV), Feature::all),
    QUERY_TABLE(
            "Three fields, table",
            workers(Map.of("select", "employeeId,legalLastName,hireDate"), Format.TABLE),
            Feature::all),
    ODATA_PICK_LISTS("Pick-list labels", entity("EmpJob", "picklists", "label"), Feature::jobs),
    ODATA_JOIN(
            "Join",
            entity("PerPerson", "join", "PerEmail on personIdExternal=personIdExternal as emails"),
            Feature::people),
    CHANGES_BASELINE("Changes, first run", workerFeed(Kind.BASELINE), Feature::all),
    CHANGES_EDITS("Changes, a tenth edited", workerFeed(Kind.EDITS), workers -> workers / 10),
    CHANGES_RECONCILE("Reconciliation", workerFeed(Kind.RECONCILIATION), Feature::all),
    CHANGES_KAFKA_RESTART("Kafka's ledger, loaded at a restart", workerFeed(Kind.RESTART), Feature::all),
    EMPLOYEE_WORKDAY_QUERY("`Employee`, Workday", employees(Service.WORKDAY), Feature::people),
    EMPLOYEE_WORKDAY_FEED(
            "`Employee` feed, a tenth edited, Workday", employeeFeed(Service.WORKDAY), workers -> workers / 10),
    EMPLOYEE_WORKDAY_PERIOD(
            "`Employee` pay period, a tenth edited, Workday", new PayPeriod(Service.WORKDAY), workers -> workers / 10),
    EMPLOYEE_SUCCESSFACTORS_QUERY("`Employee`, SuccessFactors", employees(Service.SUCCESSFACTORS), Feature::people),
    EMPLOYEE_SUCCESSFACTORS_FEED(
            "`Employee` feed, a tenth edited, SuccessFactors",
            employeeFeed(Service.SUCCESSFACTORS),
            workers -> workers / 10),
    EMPLOYEE_SUCCESSFACTORS_PERIOD(
            "`Employee` pay period, a tenth edited, SuccessFactors",
            new PayPeriod(Service.SUCCESSFACTORS),
            workers -> workers / 10),
    WRITE_UPSERT("Upsert from CSV", new Job.Write(Action.UPSERT, 1, false), Feature::all),
    WRITE_CREATE("Create from CSV", new Job.Write(Action.CREATE, 10, false), workers -> workers / 10),
    WRITE_FLOW("Flow from CSV to upsert", new Job.Write(Action.UPSERT, 1, true), Feature::all),
    FLOW_CALCULATIONS(
            "Flow with calculations",
            new Job.Run(Service.SUCCESSFACTORS, """
            source:
              connection: %s
              object: PerPerson
              select: [personIdExternal, dateOfBirth, personalInfoNav/firstName, personalInfoNav/lastName,
                emailNav/emailAddress, emailNav/isPrimary]
            filter: personIdExternal != ''
            map:
              id: personIdExternal
              name: personalInfoNav.first().lastName.upperAscii() + ', ' + personalInfoNav.first().firstName
              email: coalesce(emailNav.filter(e, e.isPrimary).first().emailAddress, 'none')
              age: yearsBetween(dateOfBirth, today)
              retires: (dateOfBirth + years(67)).endOfMonth().format('dd.MM.yyyy')
              share: (size(emailNav) * 1.1 / 3).round(2)
            target: {file: %s, format: csv}
            """.formatted(Site.CONNECTION, Site.OUTPUT)),
            Feature::people),
    FLOW_SFTP(
            "Flow from SFTP to SFTP",
            new Job.Run(Service.NONE, """
            source:
              sftp: %1$s
              path: %2$s
              columns: {externalCode: text, startDate: date, name: text, status: text}
              key: [externalCode]
            target: {sftp: %1$s, path: %3$s, format: csv}
            """.formatted(Site.SFTP, Site.INPUT, Site.OUTPUT)),
            Feature::all),
    FILE_CSV("Flow from CSV to CSV", FileFlow.CSV, Feature::all),
    FILE_FIXED_WIDTH("CSV to fixed width", FileFlow.FIXED_WIDTH, Feature::all),
    FILE_EXCEL_OUT("CSV to Excel", FileFlow.TO_WORKBOOK, Feature::all),
    FILE_EXCEL_IN("Excel to CSV", FileFlow.FROM_WORKBOOK, Feature::all),
    FILE_PGP_OUT("CSV, signed and encrypted", FileFlow.ENCRYPT, Feature::all),
    FILE_PGP_IN("CSV, decrypted and verified", FileFlow.DECRYPT, Feature::all),
    FILE_LOOKUP("CSV, with a lookup table as large", FileFlow.LOOKUP, Feature::all),
    FILE_BRAKE("CSV, all changed or deleted, under the brake", FileFlow.BRAKE, Feature::all),
    TARGET_SQLITE("CSV to SQLite", FileFlow.SQLITE, Feature::all),
    TARGET_ACCOUNTS(
            "CSV to new accounts in OpenLDAP", FileFlow.ACCOUNTS, workers -> workers / FileFlow.WORKERS_PER_ACCOUNT),
    DESCRIBE_SCHEMA("Describe, among so many entities", new Job.Describe(), HugeSchema::entities);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Jobs are records of immutable values.
    private final Job job;

    @SuppressWarnings("ImmutableEnumChecker") // A pure function.
    private final IntUnaryOperator records;

    Feature(String title, Job job, IntUnaryOperator records) {
        this.title = title;
        this.job = job;
        this.records = records;
    }

    String title() {
        return title;
    }

    /** What a pattern picks it by, such as {@code wide-query-csv}. */
    String row() {
        return "wide-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Job job() {
        return job;
    }

    /** How many records every interface must handle, in a company of this size. */
    int records(int workers) {
        return records.applyAsInt(workers);
    }

    private static int all(int workers) {
        return workers;
    }

    /** Two workers in fifty are one person. */
    private static int people(int workers) {
        return workers / 50 * 49;
    }

    /** Two workers in fifty have not started. */
    private static int jobs(int workers) {
        return workers / 50 * 48;
    }

    private static Map<String, String> sixFields() {
        return Map.of("select", "employeeId,legalFirstName,legalLastName,workEmail,jobTitle,hireDate");
    }

    private static Job workers(Map<String, String> clauses, Format format) {
        return new Job.Read(Service.WORKDAY, "Get_Workers", clauses, format);
    }

    private static Job workerFeed(Kind kind) {
        return new Job.Watch(Service.WORKDAY, "Get_Workers", "employeeId,legalLastName,workEmail,jobTitle", kind);
    }

    private static Job employees(Service service) {
        return new Job.Read(service, "Employee", Map.of(), Format.JSONL);
    }

    private static Job employeeFeed(Service service) {
        return new Job.Watch(service, "Employee", "employeeId,lastName,workEmail,jobTitle", Kind.EDITS);
    }

    private static Job entity(String name, String clause, String value) {
        return new Job.Read(Service.SUCCESSFACTORS, name, Map.of(clause, value), Format.JSONL);
    }
}
