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
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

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
