package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code hcm run}, {@code hcm runs} and {@code hcm why}. */
class FlowCommandsIT {
    private static final Path EXAMPLES = Built.ROOT.resolve("examples/flows");

    @TempDir
    private Path folder;

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(EXAMPLES)) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void runsEachExampleAsItStands(Path example) {
        Path state = folder.resolve("state.db");

        Run run = Run.hcm("run", example, "--state", state).exits(0);

        assertThat(run.err()).hasLineCount(1);
        assertThat(Run.hcm("runs", example, "--state", state).exits(0).records())
                .singleElement()
                .matches(receipt -> receipt.get("delivered").asInt() > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", changes: true"})
    void whyAsksWorkdayAndFindsContractors(String changes) throws IOException {
        Path flow = Files.writeString(folder.resolve("flow.yaml"), """
                name: staff
                source: {connection: 'demo:workday', object: Get_Workers, select: [employeeId],
                  where: "Exclude_Contingent_Workers = true"%s}
                filter: employeeId != '000002'
                target: {file: 'out_{run}.jsonl'}
                """.formatted(changes));

        assertThat(why(flow, "000001")).startsWith("000001: not sent yet.");
        assertThat(why(flow, "000002")).startsWith("000002: left out by the flow's filter.");
        assertThat(why(flow, "000008")).startsWith("000008: left out by the source's filter.");
        assertThat(why(flow, "8")).startsWith("8: no such employee");
        assertThat(why(flow, "000006")).contains("not sent yet", "left out by the source's filter");
        assertThat(why(flow, "Contingent_Worker_ID=000006"))
                .startsWith("Contingent_Worker_ID=000006 (000006): left out by the source's filter.")
                .hasLineCount(2);
        assertThat(why(flow, "Employee_ID=000008")).contains("no such employee");
        assertThat(folder.toFile().list()).containsExactly("flow.yaml");

        Files.writeString(flow, """
                name: everybody
                source: {connection: 'demo:workday', object: Get_Workers, select: [employeeId]%s}
                target: {file: 'out/{run}_{change.key}.json', per: record}
                """.formatted(changes));
        assertThat(Run.hcm("run", flow, "--ids", "Contingent_Worker_ID=000006")
                        .exits(0)
                        .err())
                .contains("1 delivered");
        assertThat(why(flow, "Contingent_Worker_ID=000006")).contains("delivered.");
        assertThat(why(flow, "Employee_ID=000006")).contains("not sent yet");
        assertThat(Run.hcm("run", flow, "--ids", "Employee_ID=000008").exits(3).out())
                .contains("knows nobody with Employee_ID=000008");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", changes: true"})
    void whyTakesSuccessFactorsKindsOfId(String changes) throws IOException {
        Path flow = Files.writeString(folder.resolve("flow.yaml"), """
                name: staff
                source: {connection: 'demo:successfactors', object: PerPerson, select: [personIdExternal],
                  where: "personIdExternal <= '000003'"%s}
                target: {file: 'out_{run}.jsonl'}
                """.formatted(changes));
        Run.hcm("run", flow).exits(0);

        assertThat(why(flow, "userId=000001")).startsWith("userId=000001 (000001): delivered.");
        assertThat(why(flow, "000008")).startsWith("000008: left out by the source's filter.");
        assertThat(why(flow, "userId=nobody")).contains("no such employee");
        assertThat(why(flow, "8")).contains("no such employee");
    }

    private static String why(Path flow, String asked) {
        Run run = Run.hcm("why", flow, asked).exits(0);
        assertThat(run.err()).isEmpty();
        return run.out();
    }

    @Test
    void printsADryRunAndLeavesNoState() throws IOException {
        Path flow = Files.copy(EXAMPLES.resolve("cost-centres.yaml"), folder.resolve("flow.yaml"));

        assertThat(Run.hcm("run", flow, "--dry-run").exits(0).out()).contains("upsert", "004100", "Customer Care");

        Run.hcm("runs", flow).failsWith(2, "no state file");
    }

    @Test
    void aDryRunShowsAnEncryptedFilesText() {
        Run run =
                Run.hcm("run", EXAMPLES.resolve("benefits-file.yaml"), "--dry-run", "--state", folder.resolve("s.db"));

        assertThat(run.exits(0).out()).contains("000001", "before PGP").doesNotContain("demo:sftp got");
    }

    @Test
    void columnsFollowTheSelectListInADryRunAndInTheFileThatItThenFindsInTheWay() throws IOException {
        String select = "userNav/firstName, managerUserNav/lastName as Manager, userId, userNav/lastName";
        String titles = "userNav/firstName,Manager,userId,userNav/lastName";
        Path flow = Files.writeString(folder.resolve("flow.yaml"), """
                name: jobs
                source: {connection: 'demo:successfactors', object: EmpJob, select: [%s]}
                target: {file: jobs.csv}
                """.formatted(select));

        assertThat(Run.hcm("run", flow, "--dry-run").exits(0).out()).contains(titles + "\n");
        Run.hcm("run", flow).exits(0);

        assertThat(Files.readAllLines(folder.resolve("jobs.csv"))).startsWith(titles);
        assertThat(Run.hcm("run", flow, "--dry-run").exits(1).err()).contains("would fail", "jobs.csv already exists");
        Run.hcm("query", "demo:successfactors", "EmpJob", "--select", "fte as FTE %")
                .failsWith(2, "fte as \"FTE %\"");
    }

    @Test
    void noticesAFlowThatWasRenamedWithItsFile() throws IOException {
        String text = "source: {file: in.csv, columns: [id], key: id}\nonce: true\ntarget: {file: 'out_{run}.csv'}\n";
        Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        Path old = Files.writeString(folder.resolve("old.yaml"), text + "name: old");
        Run.hcm("run", old).exits(0);
        Run.hcm("run", Files.writeString(folder.resolve("copy.yaml"), text + "name: copy"))
                .exits(0);

        Path renamed = Files.writeString(Files.move(old, folder.resolve("new.yaml")), text + "name: new");
        Run.hcm("run", renamed).failsWith(2, "renamedFrom: old");

        Files.writeString(renamed, text + "name: new\nrenamedFrom: old");
        assertThat(Run.hcm("run", renamed).exits(0).err()).contains("0 delivered");
    }

    @Test
    void checksRetriesResendsFromAFileAndStartsAnew() throws IOException {
        String text = FlowRig.example("employee-delta")
                .replace("changes: true", "changes: true\n  where: employeeId in ('000014', '000015')");
        Path flow = Files.writeString(
                folder.resolve("flow.yaml"), text.replace("id: employeeId", "id: 1 / (int(employeeId) - 15)"));
        Path ids = Files.writeString(folder.resolve("ids.csv"), "\uFEFFemployeeId\r\n000014\r\n\r\n");

        assertThat(Run.hcm("run", flow, "--check").exits(0).out()).contains("PerPerson");
        assertThat(folder.resolve(".hcm")).doesNotExist();
        Run.hcm("run", flow).exits(3);

        Files.writeString(flow, text);
        assertThat(Run.hcm("run", flow, "--retry").exits(0).out())
                .hasLineCount(1)
                .contains("/employees/000015");
        assertThat(Run.hcm("run", flow, "--ids", "@" + ids).exits(0).out()).contains("000014: delivered.");

        Files.writeString(flow, text.replace("'000015'", "'000016'"));
        assertThat(Run.hcm("run", flow).err()).contains("--new-baseline");
        assertThat(Run.hcm("run", flow, "--new-baseline").exits(0).out())
                .contains("PUT /employees/000016", "DELETE /employees/000015");
    }

    @Test
    void aBusinessProcessThatOnlyStartedIsNeitherDeliveredNorStartedAgain() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "employeeId,address\n000015,kim@example.com\n");
        Path flow = Files.writeString(
                folder.resolve("flow.yaml"),
                FlowRig.example("email-write-back")
                        .replace("in/new-addresses.csv", "in.csv")
                        .replace("Auto_Complete: true", "Auto_Complete: false"));

        assertThat(Run.hcm("run", flow).exits(0).err())
                .contains("0 delivered", "1 waiting", "has not finished", "000015");
        assertThat(Run.hcm("why", flow, "000015").out())
                .contains("000015: started.", "In Progress", "Last sent")
                .doesNotContain("delivered");
        assertThat(Run.hcm("run", flow).exits(0).err()).contains("0 delivered", "1 unchanged");
    }

    @Test
    void feedParksOneOfAThousandAndDeliversItOnceItIsCorrected() throws IOException {
        Company company = Company.of(1_000);
        int lacking = 9;
        for (int worker = lacking + 50; worker < company.size(); worker += 50) {
            company.edit().change(worker, FlowTriggersIT.contact("Grace"));
        }
        // A converted contractor has two records and is one person.
        IntStream.range(0, 20)
                .forEach(any -> company.edit()
                        .change(company.edit().hire(company.startDay()).worker(), FlowTriggersIT.contact("Grace")));
        try (SuccessFactorsTenant tenant = SuccessFactorsTenant.start(company)) {
            Path flow = Files.writeString(
                    folder.resolve("flow.yaml"),
                    FlowRig.example("emergency-contacts")
                            .replace(
                                    "demo:successfactors",
                                    Built.connection(folder, tenant, Map.of())
                                            .getFileName()
                                            .toString())
                            .replace(
                                    "Contact: emergencyContactNav.first().name",
                                    "Contact: required(emergencyContactNav.first().name)"));

            Run first = Run.hcm("run", flow).exits(3);
            assertThat(first.out()).hasLineCount(999);
            assertThat(first.err()).contains("Parked: 000010: map.emergencyContact");
            assertThat(Run.hcm("why", flow, "000010").out())
                    .contains("000010: parked.", "is required", "Never delivered");

            company.edit().unlogged().change(lacking, FlowTriggersIT.contact("Ada"));

            assertThat(Run.hcm("run", flow).exits(0).out()).hasLineCount(1).contains("/employees/000010", "Ada");
            assertThat(Run.hcm("why", flow, "000010").out()).contains("000010: delivered.");
            assertThat(Run.hcm("run", flow, "--ids", "000010,nobody").exits(3).out())
                    .contains("000010: delivered.", "nobody: not sent.");
            Run.hcm("run", flow, "--ids", "").failsWith(2, "does not mean everyone");
        }
    }
}
