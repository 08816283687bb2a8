package io.hcmconnect.benchmarks.peers;

import com.workday.bsvc.LocationSummaryDataType;
import com.workday.bsvc.PositionDetailDataType;
import com.workday.bsvc.WorkerEmploymentInformationDataType;
import com.workday.bsvc.WorkerStatusDetailDataType;
import com.workday.bsvc.WorkerType;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.xml.datatype.XMLGregorianCalendar;
import org.jspecify.annotations.Nullable;

/** Upserts every worker into PostgreSQL: pages through JAXB, and JDBC batches that the driver turns into long inserts. */
public final class JdbcLoader {
    /** The fields of {@code Employee} that the captured workers have. The first is the key. */
    public static final List<String> COLUMNS = List.of(
            "employeeId",
            "userName",
            "workerType",
            "status",
            "active",
            "jobTitle",
            "jobCode",
            "positionId",
            "fte",
            "location",
            "locationId",
            "country",
            "hireDate",
            "originalHireDate",
            "terminationDate");

    private static final int BATCH = 1000;
    private static final String UPSERT = "INSERT INTO staff VALUES (%s) ON CONFLICT (\"employeeId\") DO UPDATE SET %s"
            .formatted(
                    String.join(", ", Collections.nCopies(COLUMNS.size(), "?")),
                    COLUMNS.stream()
                            .skip(1)
                            .map("\"%1$s\" = excluded.\"%1$s\""::formatted)
                            .collect(Collectors.joining(", ")));

    private JdbcLoader() {}

    /** Takes the tenant's address, the page size, and the database's URL, user and password. */
    public static void main(String[] arguments) throws Exception {
        Iterator<WorkerType> workers = new JaxbClient(arguments[0], Integer.parseInt(arguments[1])).workers();
        try (Connection database = DriverManager.getConnection(
                        arguments[2] + "?reWriteBatchedInserts=true", arguments[3], arguments[4]);
                PreparedStatement upsert = database.prepareStatement(UPSERT)) {
            database.setAutoCommit(false);
            for (int count = 1; workers.hasNext(); count++) {
                List<@Nullable Object> row = row(workers.next());
                for (int column = 0; column < row.size(); column++) {
                    upsert.setObject(column + 1, row.get(column));
                }
                upsert.addBatch();
                if (count % BATCH == 0 || !workers.hasNext()) {
                    upsert.executeBatch();
                    database.commit();
                }
            }
        }
    }

    private static List<@Nullable Object> row(WorkerType worker) {
        WorkerEmploymentInformationDataType employment = worker.getWorkerData().getEmploymentData();
        WorkerStatusDetailDataType status = employment.getWorkerStatusData();
        PositionDetailDataType job = employment.getWorkerJobData().stream()
                .filter(each -> each.isPrimaryJob())
                .findFirst()
                .orElseThrow()
                .getPositionData();
        LocationSummaryDataType site = job.getBusinessSiteSummaryData();
        boolean isEmployee = worker.getWorkerReference().getID().stream()
                .anyMatch(id -> id.getType().equals("Employee_ID"));
        return Arrays.asList(
                worker.getWorkerData().getWorkerID(),
                worker.getWorkerData().getUserID(),
                isEmployee ? "employee" : "contingent",
                status.isActive() ? "active" : "terminated",
                status.isActive(),
                job.getBusinessTitle(),
                id(
                        job.getJobProfileSummaryData().getJobProfileReference().getID(),
                        "Job_Profile_ID",
                        id -> id.getType(),
                        id -> id.getValue()),
                job.getPositionID(),
                job.getFullTimeEquivalentPercentage().movePointLeft(2),
                site.getName(),
                id(site.getLocationReference().getID(), "Location_ID", id -> id.getType(), id -> id.getValue()),
                id(
                        site.getAddressData().get(0).getCountryReference().getID(),
                        "ISO_3166-1_Alpha-2_Code",
                        id -> id.getType(),
                        id -> id.getValue()),
                day(status.getHireDate()),
                day(status.getOriginalHireDate()),
                status.isActive() ? null : day(status.getTerminationDate()));
    }

    /** The generated classes of IDs have no common type. */
    private static <T> @Nullable String id(
            List<T> ids, String wanted, Function<T, String> type, Function<T, String> value) {
        return ids.stream()
                .filter(id -> type.apply(id).equals(wanted))
                .map(value)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable LocalDate day(@Nullable XMLGregorianCalendar date) {
        return date == null ? null : LocalDate.of(date.getYear(), date.getMonth(), date.getDay());
    }
}
