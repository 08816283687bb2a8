package io.hcmconnect.workday;

import static io.hcmconnect.workday.Tenants.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.tenants.company.Employment;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportsTest {
    private static final String WORKERS = "report:ISU_Sync/Workers";

    private final WorkdayTenant tenant = Tenants.start(60);
    private final WorkdayClient workday = Tenants.client(tenant);
    private final QueryBuilder ledger = workday.query("report:ISU_Sync/Ledger").where("Rows = 3000");

    @AfterEach
    void close() {
        workday.close();
        tenant.close();
    }

    @Test
    void rowsAreTypedByTheXsd() {
        Structure row = workday.describe(WORKERS).record();
        List<JsonNode> rows =
                workday.query(WORKERS).list().stream().map(Tenants::json).toList();

        assertThat(rows).hasSize(60);
        assertThat(row.fields()).map(Field::type).contains(Scalar.BOOLEAN, Scalar.DATE);
        for (Field field : row.fields()) {
            assertThat(rows)
                    .filteredOn(found -> found.has(field.name()))
                    .map(found -> found.get(field.name()))
                    .allMatch(value -> value.isBoolean() == (field.type() == Scalar.BOOLEAN))
                    .allMatch(value ->
                            field.type() != Scalar.DATE || value.asText().length() == 10);
        }
    }

    @Test
    void promptsAreFilterFields() {
        LocalDate day = LocalDate.parse("2026-03-01");
        List<Worker> active = tenant.company()
                .histories(tenant.company().now())
                .map(history -> history.on(day))
                .filter(worker -> worker.employment().status() == Employment.Status.ACTIVE)
                .toList();
        List<String> places = active.stream()
                .map(worker -> worker.job().location().code())
                .distinct()
                .limit(2)
                .toList();

        List<Document> rows = workday.query(WORKERS)
                .where(
                        "Active_Only = true and Effective_Date = :day and Location/Location_ID in :places",
                        Map.of("day", day, "places", places))
                .list();

        assertThat(rows).hasSize((int) active.stream()
                .filter(worker -> places.contains(worker.job().location().code()))
                .count());
    }

    @Test
    void aValueIsEncodedExactlyOnce() {
        String line = workday.query(WORKERS)
                .where("Location/Location_ID = 'a&b +%,''c'")
                .explain()
                .requests()
                .get(0)
                .line();

        assertThat(line).endsWith("?Location!Location_ID=a%26b%20%2B%25%2C%27c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "No_Such_Prompt = 1",
                "Active_Only = true or Hired_From = '2026-01-01'",
                "Location/WID = 'a' or Location/Location_ID = 'b'",
                "Location/Location_ID = 'a!b'"
            })
    void refusesWhatPromptsCannotSay(String filter) {
        failure(Kind.INVALID, () -> workday.query(WORKERS).where(filter).list());
    }

    @Test
    void anUnknownReportIsNamed() {
        assertThat(failure(Kind.INVALID, () -> workday.describe("report:ISU_Sync/Nothing")))
                .hasMessageContaining("report:ISU_Sync/Nothing");
        failure(Kind.INVALID, () -> workday.describe("report:../Workers"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCutOffBodyIsAFailureAndNoRowComesTwice(boolean connectionDrops) {
        tenant.faults().on("Rows").once(connectionDrops ? Fault.cutOff() : Fault.shortBody());

        failure(Kind.INCOMPLETE, ledger::list);
        assertThat(tenant.requests().containing("Rows")).hasSize(1);
    }

    @Test
    void aReportThatFailsBeforeItsFirstRowIsRunAgain() {
        tenant.faults().on("Rows").nth(1, Fault.html(200));
        tenant.faults().on("Rows").nth(2, Fault.cutOff());

        assertThat(ledger.list()).hasSize(3000).doesNotHaveDuplicates();
        assertThat(tenant.faults().injected()).isEqualTo(2);
    }

    @Test
    void aLimitEndsAnEndlessReport() {
        assertThat(workday.query("report:ISU_Sync/Ledger")
                        .where("Rows = 900000000")
                        .limit(2)
                        .list())
                .hasSize(2);
    }
}
