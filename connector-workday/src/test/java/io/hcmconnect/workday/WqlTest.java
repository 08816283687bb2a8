package io.hcmconnect.workday;

import static io.hcmconnect.workday.Tenants.failure;
import static io.hcmconnect.workday.Tenants.json;
import static io.hcmconnect.workday.Tenants.keys;
import static io.hcmconnect.workday.Tenants.wids;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.workday.Departure;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WqlTest {
    private final WorkdayTenant tenant = Tenants.start(120);
    private final WorkdayClient workday = Tenants.client(tenant.refreshTokenSettings());
    private final QueryBuilder workers = workday.query("wql:allWorkers").select("employeeID");

    @AfterEach
    void close() {
        workday.close();
        tenant.close();
    }

    @Test
    void listsAndDescribesDataSources() {
        assertThat(workday.objects()).map(ObjectSummary::name).contains("wql:allWorkers", "wql:terminatedWorkers");
        assertThat(workday.describe("wql:allWorkers").record().field("hireDate").map(Field::type))
                .contains(Scalar.DATE);
        assertThat(failure(Kind.INVALID, () -> workday.describe("wql:allWorker")))
                .hasMessageContaining("'allWorkers'");
    }

    @Test
    void pagesThroughABrokenConnection() {
        tenant.faults().on("offset=50").once(Fault.cutOff());

        assertThat(keys(workers.pageSize(25))).isEqualTo(wids(tenant));
        assertThat(tenant.faults().injected()).isOne();
    }

    /** Just before the second page, one of the first leaves the result and a new hire joins it. */
    private void offsettingEdits() {
        tenant.quirks().depart(Departure.WQL_KEEPS_NO_RESULT);
        tenant.faults().on("offset=70").once(Fault.before(() -> {
            ((MovableClock) tenant.company().clock()).advance(Duration.ofMinutes(1));
            tenant.company().edit().terminate(14, LocalDate.parse("2026-02-01"));
            tenant.company().edit().hire(LocalDate.parse("2026-02-01"));
        }));
    }

    @Test
    void editsBetweenPagesDoNotShow() {
        QueryBuilder active = workers.where("active = true");
        List<String> before = keys(active);
        offsettingEdits();

        assertThat(keys(active.pageSize(70))).isEqualTo(before);
        assertThat(keys(active)).hasSameSizeAs(before).isNotEqualTo(before);
    }

    @Test
    void editsThatKeepTheTotalFailTheReadOfASourceThatCannotBePinned() {
        offsettingEdits();
        QueryBuilder active = workday.query("wql:indexedWorkers")
                .select("employeeID")
                .option("dataSourceFilter", "everybody")
                .where("active = true");

        assertThat(failure(Kind.INCOMPLETE, active.pageSize(70)::list))
                .hasMessageContaining("changed between two pages");
    }

    @Test
    void anEditThatMovesNoRowDoesNotFailTheRead() {
        QueryBuilder titles =
                workday.query("wql:indexedWorkers").select("businessTitle").option("dataSourceFilter", "everybody");
        List<String> before = keys(titles);
        Company company = tenant.company();
        LocalDate today = LocalDate.parse("2026-03-01");
        int atTheSeam = company.byWid(before.get(70)).orElseThrow().index();
        Fact.Job job = Objects.requireNonNull(company.worker(atTheSeam, today).job());
        tenant.quirks().depart(Departure.WQL_KEEPS_NO_RESULT);
        tenant.faults()
                .on("offset=70")
                .once(Fault.before(() -> company.edit().change(atTheSeam, today, job.withTitle("Entered since"))));

        assertThat(titles.pageSize(70).list())
                .hasSameSizeAs(before)
                .anyMatch(row -> row.json().toString().contains("Entered since"));
    }

    @Test
    void theLargestPageLeavesRoomForTheOverlap() {
        assertThat(keys(workers.pageSize(10_000))).isEqualTo(wids(tenant));
    }

    @Test
    void aFiltersPromptsAreFilterFields() {
        QueryBuilder indexed = workday.query("wql:indexedWorkers").select("employeeID");
        QueryBuilder hired = indexed.option("dataSourceFilter", "hiredBetween");

        assertThat(keys(hired.where("hiredFrom = '2012-01-01' and hiredThrough = '2020-12-31' and active = true")))
                .isNotEmpty()
                .isEqualTo(
                        keys(workers.where("hireDate >= '2012-01-01' and hireDate <= '2020-12-31' and active = true")));
        assertThat(failure(Kind.INVALID, indexed::list)).hasMessageContainingAll("everybody", "hiredBetween");
        assertThat(failure(Kind.INVALID, hired::list)).hasMessageContaining("prompt 'hiredFrom'");
        assertThat(failure(
                        Kind.INVALID,
                        indexed.option("dataSourceFilter", "everybody").where("hiredFrom = today")::list))
                .hasMessageContaining("to be one of: hiredBetween");
    }

    @ParameterizedTest
    @CsvSource({
        "Get_Workers,WID,Worker_Reference/WID,jobTitle,Get_Workers_Request",
        "wql:allWorkers,workdayID,workdayID,businessTitle,query="
    })
    void joinedChildrenAreReadAsOfTheirParentsMoment(
            String parent, String idField, String idPath, String title, String request) {
        Company company = tenant.company();
        LocalDate today = LocalDate.parse("2026-03-01");
        Worker worker = company.worker(14, today);
        Fact.Job job = Objects.requireNonNull(worker.job());
        String position = "same/Worker_Data/Employment_Data/Worker_Job_Data/Position_Data/Business_Title";
        // The next day begins too.
        tenant.faults().on(request).once(Fault.before(() -> {
            ((MovableClock) company.clock()).advance(Duration.ofHours(12));
            company.edit().change(14, today, job.withTitle("Entered since"));
        }));

        List<Document> joined = workday.query(parent)
                .select(title, position, "row/businessTitle")
                .where(Filter.field(idField).eq(worker.identity().wid()))
                .join("Get_Workers on WID=" + idPath + " as same")
                .join("wql:allWorkers on workdayID=" + idPath + " as row")
                .list();

        assertThat(tenant.faults().injected()).isOne();
        assertThat(joined)
                .singleElement()
                .extracting(found -> found.json().toString())
                .asString()
                .containsSubsequence(job.title(), job.title(), job.title());
        assertThat(tenant.requests().containing("2026-03-02</")).isEmpty();
    }

    @Test
    void numbersAreNumbers() {
        assertThat(json(workers.select("fte").limit(1).list().get(0))
                        .path("fte")
                        .isNumber())
                .isTrue();
    }

    @Test
    void theFilterTreeIsTheWhereClause() {
        LocalDate day = LocalDate.parse("2012-01-01");
        List<Worker> all = tenant.company()
                .histories(tenant.company().now())
                .map(history -> history.on(LocalDate.parse("2026-03-01")))
                .toList();
        String first = all.get(0).identity().wid();
        QueryBuilder query = workers.where(
                        "worker/id = :first or (hireDate >= :day and employeeID like '%1%' and employeeID is not null)",
                        Map.of("first", first, "day", day))
                .orderBy("employeeID desc");

        assertThat(keys(query))
                .hasSizeGreaterThan(1)
                .isEqualTo(all.stream()
                        .filter(worker -> worker.identity().wid().equals(first)
                                || (!worker.employment().hireDate().isBefore(day)
                                        && worker.identity().workerId().contains("1")))
                        .map(Worker::identity)
                        .sorted(Comparator.comparing(Identity::workerId).reversed())
                        .map(Identity::wid)
                        .toList());
    }

    @Test
    void aValueStaysAValue() {
        assertThat(workers.where(Filter.field("employeeID").eq("x' OR employeeID != 'y & +%"))
                        .list())
                .isEmpty();
        failure(Kind.INVALID, workers.where(Filter.field("employeeID").eq("'\""))::list);
    }

    @Test
    void readsAsOfADay() {
        QueryBuilder active = workers.where("active = true");

        assertThat(active.option("effectiveAsOfDate", "2015-01-01").list())
                .hasSizeLessThan(active.list().size());
    }

    @Test
    void saysWhatItNeeds() {
        assertThat(failure(Kind.INVALID, workday.query("wql:allWorkers")::list)).hasMessageContaining("Select");
        try (WorkdayClient withPassword = Tenants.client(tenant)) {
            assertThat(failure(Kind.INVALID, () -> withPassword.describe("wql:allWorkers")))
                    .hasMessageContaining("auth.type");
        }
    }
}
