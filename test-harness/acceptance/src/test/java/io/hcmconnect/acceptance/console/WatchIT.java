package io.hcmconnect.acceptance.console;

import static io.hcmconnect.acceptance.console.Site.BUILDER;
import static io.hcmconnect.acceptance.console.Site.OPERATOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.successfactors.events.JobEventMessage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The pages on which flows are watched and managed. After signing in, these tests use the keyboard alone. */
@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WatchIT {
    private static final String PEOPLE = """
            source: {connection: tenant.yaml, object: PerPerson, select: [personIdExternal]}
            target: {file: "out/NAME_{runKind}_{run}.csv"}
            """;
    private static final String PAY = """
            source: {file: in/NAME.csv, columns: [id, pay], key: id}
            target: {file: "out/NAME/{id}_{run}.csv", per: record}
            skipUnchanged: true
            """;

    private final SuccessFactorsTenant tenant = SuccessFactorsTenant.start(Company.of(10));
    private Path folder;
    private Site site;
    private Browser browser;

    @BeforeAll
    void start(@TempDir Path scratch) throws IOException, InterruptedException {
        folder = scratch;
        Files.writeString(folder.resolve("tenant.yaml"), tenant.connectionYaml());
        Files.writeString(folder.resolve("vendor.yaml"), "host: 127.0.0.1\n");
        Files.createDirectories(folder.resolve("in"));
        site = Site.of(folder);
        Site.addUser(folder, "sam", "sender", site.password());
        browser = new Browser();
    }

    @AfterEach
    void thePageRanCleanly() {
        tenant.faults().clear();
        assertThat(browser.errors()).isEmpty();
    }

    @AfterAll
    void stop() {
        try (tenant;
                Site server = site;
                Browser window = browser) {
            window.open("about:blank");
        }
    }

    private Browser visitNew(String user, String name, String flow) throws IOException {
        Files.writeString(folder.resolve(name + ".yaml"), "name: " + name + "\n" + flow.replace("NAME", name));
        return site.visit(browser, user, "flows/" + name).sees("Run now");
    }

    private Browser run() {
        return browser.enter("Run now").hasFocusOn("Run").press(Keys.ENTER);
    }

    private Browser sendAgain(String ids) {
        return browser.enter("Send again").hasFocusOn("Employee IDs").press(ids).enter("Send");
    }

    private Browser openTab(String from, String to) {
        browser.tabTo(from);
        return browser.awaits(
                        "the tab " + to,
                        () -> browser.press(Keys.ARROW_RIGHT)
                                .script("return document.activeElement.innerText")
                                .equals(to))
                .press(Keys.ENTER);
    }

    /** Keeps the tenant from answering until the result is completed. */
    private CompletableFuture<Boolean> silenceTenant() {
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        tenant.faults().on("PerPerson").always(Fault.before(answer::join));
        return answer;
    }

    private void runFromElsewhere(String flow) {
        browser.script(
                "return fetch('api/flows/%s/runs', {method: 'POST', body: '{\"wait\": false}', headers: {'X-Requested-With': 'test', 'Content-Type': 'application/json'}}).then(reply => reply.status)"
                        .formatted(flow));
    }

    @Test
    void aFlowIsPausedRenamedResumedAndDeletedAndAllOfItIsRecorded() throws IOException {
        visitNew(BUILDER, "nightly", PEOPLE + "timeZone: UTC\nschedule: 0 3 29 2 *\n");
        run().sees("9 delivered").hasFocusOn("Run now");

        browser.enter("Pause")
                .hasFocusOn("Pause")
                .press(Keys.ENTER)
                .sees("Paused by ada")
                .noLongerSees("Healthy")
                .hasFocusOn("Resume");
        browser.screenshots("paused").enter("Rename").hasFocusOn("New name").press("two words", Keys.ENTER);
        browser.sees("has up to 100 letters")
                .screenshots("rename")
                .press(Keys.ESCAPE)
                .hasFocusOn("Rename");
        browser.press(Keys.ENTER).hasFocusOn("New name").press("leap-day", Keys.ENTER);
        browser.noLongerSees("Rename nightly").sees("leap-day", "Paused by ada", "Receipt of run");
        browser.enter("Resume").press(Keys.ENTER).noLongerSees("Paused by");

        browser.enter("Delete").hasFocusOn("Cancel").screenshots("delete").enter("Delete the flow");
        browser.sees("New flow").noLongerSees("leap-day");
        assertThat(folder.resolve("leap-day.yaml")).doesNotExist();

        browser.enter("Activity").sees("Who did what").settles().screenshots("activity");
        browser.tabTo("Search the activity").press("nightly", Keys.ENTER).noLongerSees("Resume");
        browser.sees("Pause", "name two words", "Refused", "name leap-day", "ada")
                .hasFocusOn("Search the activity");
    }

    @Test
    void aPageFollowsEachRunKeepsTheFocusAndStopsOne() throws IOException {
        visitNew(OPERATOR, "slow", PEOPLE);
        run().sees("Finished").enter("Dismiss").tabTo("Send again");

        CompletableFuture<Boolean> answer = silenceTenant();
        try {
            runFromElsewhere("slow");
            browser.sees("0 records read in ")
                    .noLongerSees("Healthy")
                    .hasFocusOn("Send again")
                    .screenshots("running");
            browser.enter("Stop").hasFocusOn("Stop").press(Keys.ENTER).sees("The run was stopped", "by otto");
        } finally {
            answer.complete(true);
        }
        browser.hasFocusOn("Dismiss");
    }

    @Test
    void theCauseOfAFailureStaysAndIdsMayBeSeparatedBySpaces() throws IOException {
        visitNew(OPERATOR, "flaky", PEOPLE);
        tenant.faults().on("PerPerson").always(Fault.answer(Reply.of(403, Reply.TEXT, "No.")));
        run().sees("The run failed").enter("Dismiss");
        tenant.faults().clear();

        sendAgain("000001 000002, \"no body\"")
                .sees("2 delivered", "1 not found", "no body", "Failing", " failed. ", "403");
        assertThat(browser.text()).doesNotContain("1 parked");
        browser.screenshots("failing")
                .enter("See the receipt")
                .sees("no body was not sent")
                .screenshots("receipt");
        browser.enter("Runs")
                .sees("Triggered by")
                .screenshots("runs")
                .enter("Flows")
                .sees("flaky", "403")
                .screenshots("flows");
    }

    @Test
    void aRequestThatHasLeftCannotBeCancelledAndShowsItsOutcome() throws IOException {
        visitNew(OPERATOR, "late", PEOPLE).script("""
                const real = fetch;
                const gate = new Promise(open => window.letGo = open);
                window.fetch = (url, options) => options.method === 'POST' ? gate.then(() => real(url, options)) : real(url, options);
                return true""");

        sendAgain("000001")
                .sees("Waiting for the server")
                .press(Keys.ESCAPE, Keys.ESCAPE)
                .enter("Close");
        assertThat(browser.count("dialog[open] .cancel:disabled")).isOne();
        browser.script("letGo(); return true");

        browser.sees("Finished", "1 delivered");
    }

    @Test
    void aRetryIsNoSuccessWhileAnEventIsStuckAndOneThatIsGivenUpSaysSo() throws Exception {
        visitNew(OPERATOR, "hires", PEOPLE + "on: {events: [" + JobEventMessage.HIRE + "], employeeId: userId}\n");
        JobEventMessage.of(JobEventMessage.HIRE, "999999", LocalDate.of(2026, 1, 1), Instant.now())
                .sendTo(URI.create(site.address()).resolve("api/flows/hires/events"), "sam", site.password());

        browser.sees("Needs attention")
                .enter("Retry parked")
                .hasFocusOn("Retry")
                .press(Keys.ENTER);
        browser.sees("Finished, but 1 event still not sent");
        assertThat(browser.count(".job.good")).isZero();

        openTab("Runs", "Events").sees("999999").noLongerSees("Running").screenshots("events");
        browser.enter("Give up").hasFocusOn("Give up").press(Keys.ENTER).sees("Given up", "Dismissed by otto");
    }

    @Test
    void mendingARowOnTheSecondPageOfParkedStaysThere() throws IOException {
        Path input = folder.resolve("in/many.csv");
        Files.writeString(
                input,
                IntStream.rangeClosed(11, 37)
                        .mapToObj(id -> "E" + id + ",\n")
                        .collect(Collectors.joining("", "id,pay\n", "")));
        visitNew(OPERATOR, "many", PAY + "map: {id: id, pay: \"required(pay, 'No pay.')\"}\nonError: park\n");
        run().sees("27 parked").enter("Dismiss");
        openTab("Runs", "Parked").sees("1–25 of 27").enter("Next").sees("26–27 of 27");

        Files.writeString(
                input, Files.readString(input).replace("E36,", "E36,1").replace("E37,", "E37,1"));
        browser.enter("Send E36 again").enter("Send").sees("26–26 of 26").screenshots("parked");
        browser.enter("Send E37 again").enter("Send").noLongerSees("of 26").sees("E11", "E35");

        openTab("Parked", "Look up an employee")
                .tabTo("Employee ID or record key")
                .press("E37", Keys.ENTER);
        browser.sees("The target has it.").hasFocusOn("Employee ID or record key");
    }

    @Test
    void aFileIsUploadedItsHeldRunReviewedAndTheOutputDownloaded(@TempDir Path desk) throws IOException {
        Path upload = Files.writeString(desk.resolve("pay.csv"), "id,pay\nA1,10\nA2,20\nA3,30\n");
        visitNew(BUILDER, "pay", PAY + "brake: {emptied: 1}\n").enter("Files").sees("Input");
        browser.enter("Upload")
                .hasFocusOn("File")
                .chooseFile("File", upload)
                .enter("Upload")
                .sees("in/pay.csv is uploaded");
        browser.enter("Flows").enter("pay").sees("Run now");
        run().sees("3 delivered");

        Files.writeString(upload, "id,pay\nA1,\nA2,\nA3,30\n");
        browser.enter("Files")
                .sees("Input")
                .enter("Upload")
                .chooseFile("File", upload)
                .enter("Upload")
                .sees("is there already");
        browser.screenshots("upload")
                .tabTo("Replace a file of the same name")
                .press(Keys.SPACE)
                .enter("Upload");
        browser.sees("is uploaded")
                .settles()
                .screenshots("files")
                .enter("Flows")
                .enter("pay")
                .sees("Run now");
        run().sees("is held for approval")
                .enter("Approve")
                .sees("A1", "A2", "It would lose 'pay'")
                .hasFocusOn("Reason");
        browser.screenshots("approve").press("Agreed with payroll", Keys.ENTER).sees("2 delivered (2 updated)");
        browser.enter("Activity").sees("Approve", "reason Agreed with payroll", "path in/pay.csv");

        String name = Stream.of(Objects.requireNonNull(
                        folder.resolve("out/pay").toFile().list()))
                .filter(file -> file.startsWith("A3"))
                .findFirst()
                .orElseThrow();
        browser.downloadTo(desk);
        browser.enter("Files")
                .enter("pay")
                .sees("out/pay/", name)
                .screenshots("output")
                .enter("Download " + name);
        browser.awaits("the download", () -> desk.resolve(name).toFile().length() > 0);
        assertThat(desk.resolve(name))
                .hasSameBinaryContentAs(folder.resolve("out/pay").resolve(name));

        site.visit(browser, OPERATOR, "files").sees("Files are for builders");
    }

    @Test
    void aKeptFileIsReissuedFromItsReceipt() throws IOException {
        visitNew(OPERATOR, "kept", PEOPLE.replace("_{runKind}_{run}.csv\"", ".csv\", keep: 30d"));
        run().enter("See the receipt").sees("Kept files", "out/kept.csv");
        Path file = folder.resolve("out/kept.csv");
        Path collected = Files.move(file, folder.resolve("out/collected.csv"));

        browser.enter("Re-issue").hasFocusOn("Re-issue").press(Keys.ENTER).sees("Sent out/kept.csv again.");

        assertThat(file).hasSameBinaryContentAs(collected);
        browser.screenshots("reissue").enter("Activity").sees("Re-issue files");
    }

    @Test
    void connectionsAreChecked() throws IOException {
        site.visit(browser, OPERATOR, "flows").enter("Connections").enter("Check tenant.yaml");
        browser.sees(" steps").hasFocusOn("Check tenant.yaml");
        browser.awaits(
                "the steps",
                () -> browser.press(Keys.TAB)
                        .script("return document.activeElement.tagName")
                        .equals("SUMMARY"));
        browser.press(Keys.ENTER).sees("Credentials", "Passed");

        browser.enter("Check all").sees("Failed", "username").screenshots("connections");
    }

    @Test
    void aSenderIsToldWhyTheConsoleIsClosedAndSomebodyElseCanSignIn() throws IOException {
        browser.forgetCookies();
        browser.open(site.url("flows")).hasFocusOn("Name").press("sam", Keys.TAB, site.password(), Keys.ENTER);
        browser.sees("sam may only push events").screenshots("signin");

        browser.open(site.url("flows"))
                .hasFocusOn("Name")
                .press(OPERATOR, Keys.TAB, site.password(), Keys.ENTER)
                .sees("Sign out");
    }
}
