package io.hcmconnect.acceptance;

import static io.hcmconnect.acceptance.Run.hcm;
import static io.hcmconnect.spi.query.Filter.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.engine.client.WriteBuilder;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.write.WriteRequest.Action;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import io.hcmconnect.workday.WorkdayClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The plain clients do what the commands do, from many threads at once. */
@Timeout(300)
class ClientsIT {
    private static final int THREADS = 8;

    record Contact(String employeeId, String workEmail) {}

    record CostCentre(String externalCode, String name) {}

    private final Company company = Company.of(30);

    @AutoClose
    private final WorkdayTenant workdayTenant = WorkdayTenant.start(company);

    @AutoClose
    private final SuccessFactorsTenant sfTenant = SuccessFactorsTenant.start(company);

    @TempDir
    Path folder;

    private WorkdayClient workday() {
        return WorkdayClient.builder()
                .settings(workdayTenant.connectionSettings())
                .build();
    }

    private SuccessFactorsClient successFactors() {
        return SuccessFactorsClient.builder()
                .settings(sfTenant.connectionSettings())
                .build();
    }

    /** The clients are new, so the threads also race for the login and the metadata. */
    @Test
    void threadsShareAWorkdayClientAndItsQueries() throws Exception {
        try (WorkdayClient shared = workday();
                WorkdayClient alone = workday()) {
            List<Contact> all =
                    contacts(alone).where("Exclude_Contingent_Workers = true").list(Contact.class);
            IntFunction<List<Contact>> share = thread -> all.subList(thread, thread + 3);
            QueryBuilder contacts = contacts(shared);

            List<List<Contact>> found = atOnce(thread -> {
                List<String> ids =
                        share.apply(thread).stream().map(Contact::employeeId).toList();
                return contacts.where(field("Employee_ID").in(ids)).list(Contact.class);
            });

            assertThat(found)
                    .zipSatisfy(
                            inTurn(share),
                            (actual, expected) -> assertThat(actual).containsExactlyInAnyOrderElementsOf(expected));
        }
    }

    private static QueryBuilder contacts(HcmClient client) {
        return client.query("Get_Workers").select("employeeId", "workEmail").pageSize(2);
    }

    @Test
    void threadsReadAndWriteThroughOneSuccessFactorsClient() throws Exception {
        try (SuccessFactorsClient shared = successFactors();
                SuccessFactorsClient alone = successFactors()) {
            List<List<Object>> results = atOnce(thread -> {
                shared.write("FOCostCenter", Action.UPSERT)
                        .send(List.of(Map.of(
                                "externalCode",
                                "T" + thread,
                                "startDate",
                                "2020-01-01",
                                "name",
                                "N" + thread,
                                "status",
                                "A")));
                return List.of(costCentre(shared, "T" + thread), users(shared));
            });

            Object users = users(alone);
            assertThat(results)
                    .isEqualTo(inTurn(thread -> List.of(List.of(new CostCentre("T" + thread, "N" + thread)), users)));
        }
    }

    private static List<CostCentre> costCentre(HcmClient client, String code) {
        return client.query("FOCostCenter")
                .where(field("externalCode").eq(code))
                .list(CostCentre.class);
    }

    private static Object users(HcmClient client) {
        return assertThat(client.query("sfapi:User")
                        .select("username")
                        .pageSize(10)
                        .list())
                .hasSizeGreaterThan(10)
                .actual();
    }

    private static <T> List<T> inTurn(IntFunction<T> work) {
        return IntStream.range(0, THREADS).mapToObj(work).toList();
    }

    private static <T> List<T> atOnce(IntFunction<T> work) throws Exception {
        CyclicBarrier start = new CyclicBarrier(THREADS);
        List<Callable<T>> tasks = inTurn(thread -> () -> {
            start.await();
            return work.apply(thread);
        });
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> result : threads.invokeAll(tasks)) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void exportsWhatHcmPrintsAndLeavesNoIncompleteFile() throws IOException {
        Path file = folder.resolve("staff.csv");
        Path connection = Built.connection(folder, workdayTenant, Map.of());
        try (WorkdayClient workday = workday()) {
            QueryBuilder withUnknownId =
                    contacts(workday).where(field("Employee_ID").in("000001", "nobody"));
            assertThatThrownBy(() -> withUnknownId.export(file, Layout.of(Format.CSV)))
                    .hasMessageContaining("nobody");
            assertThat(file).doesNotExist();

            assertThat(contacts(workday).limit(5).export(file, Layout.of(Format.CSV)))
                    .isEqualTo(5);
        }
        Run query = hcm(
                "query",
                connection,
                "Get_Workers",
                "--select",
                "employeeId,workEmail",
                "--limit",
                5,
                "--format",
                "csv");
        assertThat(Files.readString(file)).isEqualTo(query.exits(0).out());
    }

    @Test
    void writesAFileOnceItsDatesAreUnambiguous() throws IOException {
        Path file = Files.writeString(
                folder.resolve("centres.csv"), "\uFEFFexternalCode;startDate;name;status\r\n007;03/04/2020;Köln;A\r\n");
        Map<String, String> dayFirst = Map.of("dateFormat", "dd/MM/yyyy");
        try (SuccessFactorsClient sf = successFactors()) {
            WriteBuilder upsert = sf.write("FOCostCenter", Action.UPSERT);

            assertThatThrownBy(() -> upsert.send(file))
                    .isInstanceOf(ConnectorException.class)
                    .hasMessageContaining("dateFormat");
            assertThat(upsert.plan(file, dayFirst).requests()).isNotEmpty();
            assertThat(costCentre(sf, "007")).isEmpty();

            assertThat(upsert.send(file, dayFirst)).isEqualTo(1);
            assertThat(costCentre(sf, "007")).containsExactly(new CostCentre("007", "Köln"));
        }
    }
}
