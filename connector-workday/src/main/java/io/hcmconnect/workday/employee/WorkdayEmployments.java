package io.hcmconnect.workday.employee;

import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.EmployeeStatus;
import io.hcmconnect.engine.employee.EmploymentRequest;
import io.hcmconnect.engine.employee.EmploymentSource;
import io.hcmconnect.engine.employee.Person;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Type;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.workday.check.SecurityDomains;
import io.hcmconnect.workday.schema.PacificTime;
import io.hcmconnect.workday.session.WorkdaySession;
import io.hcmconnect.workday.wws.WebServices;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Employments from {@code Get_Workers}. Each worker is one employment, with its primary job. */
public final class WorkdayEmployments implements EmploymentSource {

    private static final String WORKERS = "Get_Workers";

    private final WorkdaySession session;
    private final WebServices services;
    private final QueryOperation queries;
    private final LocationZones zones;

    public WorkdayEmployments(WorkdaySession session, WebServices services) {
        this.session = session;
        this.services = services;
        queries = new Pipeline(name -> services.source(name).namingRejectedWorkers());
        zones = new LocationZones(queries, session.clock());
    }

    @Override
    public ZoneId zone() {
        return PacificTime.ZONE;
    }

    @Override
    public Instant now() {
        return session.serverClock().now();
    }

    @Override
    public boolean knowsEntryMoments() {
        return true;
    }

    @Override
    public Type typeAt(FieldPath path) {
        List<Field> along =
                path.resolve(WORKERS, services.source(WORKERS).type().record());
        return along.get(along.size() - 1).type();
    }

    @Override
    public Filter narrowing(EmploymentRequest request) {
        return Narrowing.of(request).ofEmployees();
    }

    @Override
    public Plan plan(EmploymentRequest request) {
        List<String> notes = new ArrayList<>();
        if (request.admits(EmployeeStatus.PRE_HIRE) || request.admits(EmployeeStatus.TERMINATED)) {
            notes.add("The status of each leaver is read again as of a far day, to find a coming rehire.");
        }
        if (WorkerValues.standardFields(request).contains(EmployeeField.TIME_ZONE)) {
            notes.add("Get_Locations is read for the time zones, which are kept for an hour.");
        }
        return queries.plan(workers(request).values(Narrowing.of(request).ofWorkers()))
                .and(new Plan(List.of(), notes));
    }

    @Override
    public void read(EmploymentRequest request, Consumer<Person> people, Sink remarks) {
        WorkerValues values = new WorkerValues(request, zones.forRead(remarks));
        WorkerQueries workers = workers(request);
        Source needed = workers.workers().namingRejectedWorkers(values.needs());
        try (PeopleRead read = new PeopleRead(new Pipeline(name -> needed), workers, values, people, remarks)) {
            read.run(Narrowing.of(request));
        }
    }

    private WorkerQueries workers(EmploymentRequest request) {
        return new WorkerQueries(services.source(WORKERS), request);
    }

    @Override
    public String whyEmpty(EmployeeField field) {
        String setting = switch (field) {
            case USER_NAME -> "The workers may have no Workday accounts.";
            case TIME_ZONE -> "The locations may have no time zone, or the account may not run Get_Locations.";
            case MOBILE_PHONE ->
                "No work phone has the device type 'Mobile'. If yours has another ID, give the path in employee.fields.";
            case COUNTRY -> "The locations may have no address.";
            case DEPARTMENT, DEPARTMENT_ID, COST_CENTER, COST_CENTER_ID, COMPANY, COMPANY_ID ->
                "If the tenant has other types of organization, give the paths in employee.fields.";
            default -> "";
        };
        String permission = new SecurityDomains()
                .toRead(WORKERS, WorkerPaths.of(field).get(0).toString())
                .filter(any -> field != EmployeeField.TIME_ZONE)
                .map("It usually takes %s. "::formatted)
                .orElse("");
        String both = (permission + setting).strip();
        return both.isEmpty() ? "The tenant may not use it." : both;
    }
}
