package io.hcmconnect.acceptance;

import static io.hcmconnect.acceptance.Run.hcm;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import io.hcmconnect.tenants.company.Career;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryIT {
    @TempDir
    Path folder;

    @Test
    void csvGivesTheWorkEmailAndThePrimaryJob() throws IOException {
        Company company = Company.of(10);
        Worker worker = company.worker(Career.TWO_JOBS.firstIndex(), company.startDay());
        assertThat(worker.emails().of(Fact.Usage.HOME)).isPresent();
        assertThat(worker.secondJob().title()).isNotEqualTo(worker.job().title());
        Path file = folder.resolve("staff.csv");

        try (WorkdayTenant tenant = WorkdayTenant.start(company)) {
            hcm(
                            "query",
                            Built.connection(folder, tenant, Map.of()),
                            "Get_Workers",
                            "--format",
                            "csv",
                            "--output",
                            file,
                            "--select",
                            "employeeId,legalFirstName,legalLastName,workEmail,jobTitle,managerName")
                    .exits(0);
        }

        List<List<String>> rows = new CsvMapper()
                .enable(CsvParser.Feature.WRAP_AS_ARRAY)
                .readerForListOf(List.class)
                .readValue(file.toFile());
        assertThat(rows.get(0))
                .containsExactly(
                        "employeeId", "legalFirstName", "legalLastName", "workEmail", "jobTitle", "managerName");
        assertThat(rows)
                .containsOnlyOnce(List.of(
                        worker.identity().workerId(),
                        worker.personal().firstName(),
                        worker.personal().lastName(),
                        worker.emails().of(Fact.Usage.BUSINESS).orElseThrow().address(),
                        worker.job().title(),
                        company.worker(worker.job().manager(), company.startDay())
                                .personal()
                                .fullName()));
    }

    @Test
    void aScreenGetsATableOfTheMainFieldsAndAPipeGetsWholeRecords() {
        Run screen = Run.onScreen("query", "demo:workday", "Get_Workers", "--limit", 5)
                .exits(0);
        Run pipe = hcm("query", "demo:workday", "Get_Workers", "--limit", 5).exits(0);

        assertThat(screen.out()).startsWith("employeeId  ").hasLineCount(7);
        assertThat(pipe.records()).hasSize(5).allMatch(record -> record.has("Worker_Data"));
        assertThat(pipe.err()).matches("5 records in [\\d.]+ s, \\d+ requests?\\.\n");
    }

    @Test
    void anUnknownIdIsNamedAndTheRestAreDelivered() {
        Run run = Run.withInput(
                        "\uFEFFEmployee ID\r\n000002\r\n\r\n999999\r\n",
                        "query",
                        "demo:workday",
                        "Get_Workers",
                        "--select",
                        "employeeId",
                        "--where",
                        "Employee_ID in :ids",
                        "--param",
                        "ids=@-")
                .exits(3);

        assertThat(run.out()).isEqualTo("{\"employeeId\":\"000002\"}\n");
        assertThat(run.err()).containsPattern("Rejected: .*999999").contains("1 record, 1 rejected");
    }

    @Test
    void aLabelWhereTheServiceHoldsIdsIsAMistake() {
        Run run = hcm("query", "demo:successfactors", "EmpJob", "--where", "emplStatus != 'Terminated'")
                .exits(2);

        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("'Terminated' is not in the pick list", "set picklists to label");
    }

    @Test
    void joinsSortsTranslatesAndGivesARowForEachChild() {
        Run run = hcm(
                        "query",
                        "demo:successfactors",
                        "PerPerson",
                        "--format",
                        "csv",
                        "--delimiter",
                        ";",
                        "--join",
                        "PerEmail on personIdExternal=personIdExternal as mail",
                        "--select",
                        "personIdExternal,mail/emailType",
                        "--rows",
                        "mail",
                        "--picklists",
                        "code",
                        "--where",
                        "personIdExternal in :ids",
                        "--param",
                        "ids=000001,000002",
                        "--order-by",
                        "personIdExternal desc",
                        "--limit",
                        1,
                        "--page-size",
                        1)
                .exits(0);

        assertThat(run.out().lines())
                .containsExactlyInAnyOrder("personIdExternal;mail/emailType", "000002;B", "000002;P");
    }

    @Test
    void explainAndVerboseShowRequestsAndNoSecret() {
        Run explained = hcm("query", "demo:workday", "Get_Workers", "--explain").exits(0);
        Run verbose =
                hcm("query", "demo:workday", "Get_Workers", "--limit", 1, "-v").exits(0);

        assertThat(explained.out()).contains("Get_Workers_Request").doesNotContain(WorkdayTenant.PASSWORD);
        assertThat(verbose.err()).containsPattern("> POST .*/Human_Resources/").doesNotContain(WorkdayTenant.PASSWORD);
    }
}
