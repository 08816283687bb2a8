package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.engine.table.Format;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** The rows of the table. Those of one suite share their processes, and the first word of a name is its suite. */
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
    CHANGES_BASELINE("Changes, first run", new Job.Watch(Job.Watch.Kind.BASELINE), Feature::all),
    CHANGES_EDITS("Changes, a tenth edited", new Job.Watch(Job.Watch.Kind.EDITS), workers -> workers / 10),
    CHANGES_RECONCILE("Reconciliation", new Job.Watch(Job.Watch.Kind.RECONCILIATION), Feature::all),
    WRITE_UPSERT("Upsert from CSV", new Job.Write(Action.UPSERT, 1, false), Feature::all),
    WRITE_CREATE("Create from CSV", new Job.Write(Action.CREATE, 10, false), workers -> workers / 10),
    WRITE_FLOW("Flow from CSV to upsert", new Job.Write(Action.UPSERT, 1, true), Feature::all),
    FLOW_CALCULATIONS(
            "Flow with calculations", new Job.Run("""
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
            """.formatted(Site.CONNECTION, Site.OUTPUT)), Feature::people),
    FLOW_SFTP("Flow from SFTP to SFTP", new Job.Run("""
            source:
              sftp: %1$s
              path: %2$s
              columns: {externalCode: text, startDate: date, name: text, status: text}
              key: [externalCode]
            target: {sftp: %1$s, path: %3$s, format: csv}
            """.formatted(Site.SFTP, Site.INPUT, Site.OUTPUT)), Feature::all),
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

    String suite() {
        return name().substring(0, name().indexOf('_')).toLowerCase(Locale.ROOT);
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

    private static Job entity(String name, String clause, String value) {
        return new Job.Read(Service.SUCCESSFACTORS, name, Map.of(clause, value), Format.JSONL);
    }
}
