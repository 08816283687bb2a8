package io.hcmconnect.acceptance.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What the builder shows is what a run does, and no way through Save is a dead end. */
@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PreviewAndSaveIT {
    private static final String USERS = """
            name: %s
            source:
              connection: tenant.yaml
              object: User
              select: userId, firstName
            target: {file: "out/%1$s_{run}.csv"}
            """;

    private final SuccessFactorsTenant tenant = SuccessFactorsTenant.start(Company.of(15));
    private Path folder;
    private Site site;
    private Browser browser;

    @BeforeAll
    void start(@TempDir Path scratch) throws IOException, InterruptedException {
        folder = scratch;
        Files.writeString(folder.resolve("tenant.yaml"), tenant.connectionYaml());
        site = Site.of(folder);
        browser = new Browser();
        site.visit(browser, Site.BUILDER, "flows");
    }

    @AfterEach
    void thePageRanCleanly() {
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

    @Test
    void thePreviewHasTheColumnsOrderAndTextOfTheFile() throws IOException {
        edit("joined", """
                name: joined
                source:
                  connection: tenant.yaml
                  object: EmpJob
                  select: [userId, managerUserNav/lastName as Manager, userNav/firstName, jobTitle, userNav/lastName]
                  join: [EmpEmployment on userId=userId as work]
                target: {file: out/joined.csv}
                """);
        browser.click("Preview").sees("Rows (");
        List<?> titles =
                (List<?>) browser.script("return [...document.querySelectorAll('.rows th')].map(th => th.textContent)");
        browser.screenshots("build-preview");
        browser.click("Sent to the target").sees("Write out/joined.csv");
        Object text = browser.script("return document.querySelector('.message pre').textContent");
        browser.screenshots("build-text");

        save().click("Run now").click("Run").sees("Finished");

        String file = Files.readString(folder.resolve("out/joined.csv")).replace("\r\n", "\n");
        assertThat(file)
                .isEqualTo(text)
                .startsWith("userId,Manager,userNav/firstName,jobTitle,userNav/lastName,work/")
                .startsWith(titles.stream().map(Object::toString).collect(Collectors.joining(",", "", "\n")));

        browser.open(site.url("build/joined")).click("Dry run").sees("The run would fail.", "already exists");
        browser.click("Save").sees("It cannot be saved");
        browser.screenshots("build-refused");
        browser.click("Back to the draft");
    }

    @Test
    void aFieldThatIsTickedAfterCalculationsGetsItsColumnAndNoNameIsCutShort() throws IOException {
        edit("ticked", USERS.formatted("ticked") + "map: {Status: userId, firstName: firstName}\n");
        browser.click("Fields")
                .sees("Chosen: 2")
                .type("Search fields", "lastName")
                .tick("lastName");
        browser.click("Calculate")
                .click("Add a field")
                .type("Name of field 4", "Status")
                .sees("Status is taken")
                .type("Value of field 4", "firstNam")
                .sees("Did you mean");
        assertThat(browser.script("return document.querySelector('[aria-invalid]').value"))
                .isEqualTo("firstNam");
        assertThat(browser.count("[aria-invalid] + .mistake")).isOne();
        browser.screenshots("build-mistake");

        browser.type("Value of field 4", "007").click("Preview").sees("Rows (").click("Sent to the target");
        browser.sees("Status,firstName,lastName,Status_2", ",007").noLongerSees("Did you mean");
        assertThat(browser.count("[aria-invalid]")).isZero();
        save();
        assertThat(folder.resolve("ticked.yaml")).content().contains("select: [userId, firstName, lastName]");
    }

    @Test
    void anEditOfAFeedsQueryIsSettledByANewBaseline() throws IOException {
        String feed = USERS.formatted("feed")
                .replace("object: User", "object: PerPerson\n  changes: true")
                .replace("userId, firstName", "[personIdExternal]");
        edit("feed", feed);
        browser.open(site.url("flows/feed")).click("Run now").click("Run").sees("Finished");

        browser.open(site.url("build/feed")).click("File");
        browser.type(
                "Flow file",
                feed.replace("External]", "External, dateOfBirth]\n  where: personIdExternal != '000003'"));
        browser.click("Save").sees("It needs a new baseline.", "Send again", "000001", "Delete", "000003");
        browser.screenshots("build-review");
        browser.click("Confirm and save").click("Run now").click("Run").sees("Finished", "updated, 1 deleted");
    }

    @Test
    void aSaveWhoseReplyIsLostIsFoundToHaveWorked() throws IOException {
        edit("lost", USERS.formatted("lost"));
        browser.type("Description", "Kept");
        failOnce("definition", "options.method === 'PUT' && await real(url, options)");

        save();

        assertThat(folder.resolve("lost.yaml")).content().contains("description: Kept");
    }

    @Test
    void oneFailedRequestDuringAFilterEditBlocksNothing() throws IOException {
        edit("filtered", USERS.formatted("filtered").replace("  select", "  where: firstName = 'A'\n  select"));
        browser.click("Filter").settles();
        failOnce("filter/text", "true");

        browser.choose("Operator for firstName", "is not");
        save();

        assertThat(folder.resolve("filtered.yaml")).content().contains("firstName != 'A'");
    }

    @Test
    void aConflictIsLeftWithBothEdits() throws IOException {
        edit("shared", USERS.formatted("shared"));
        browser.type("Description", "Mine").click("Schedule").choose("Run", "Every Monday");
        browser.type("Time zone", "Asia/Tokyo").sees("Next runs, in Asia/Tokyo", "Monday", "06:00");
        browser.screenshots("build-schedule");
        Files.writeString(
                folder.resolve("shared.yaml"),
                USERS.formatted("shared") + "description: Theirs\n# Agreed.\nonError: park\n");

        browser.click("Save").sees("You have both changed description.");
        browser.screenshots("build-conflict");
        browser.click("Keep their changes and mine").click("Confirm and save").sees("Run now");

        assertThat(folder.resolve("shared.yaml"))
                .content()
                .contains("description: Mine", "# Agreed.\nonError: park", "Asia/Tokyo", "select: userId, firstName");
    }

    @Test
    void aFlowLikeOneThatIsGoneIsPreviewedAndSavedWithTheKeyboard() throws IOException {
        String flow = "name: gone\nsource: {connection: tenant.yaml, object: FOLocation, select: [externalCode]}\n"
                + "target: {file: 'out/places_{run}.csv'}\n";
        edit("gone", flow);
        browser.open(site.url("flows/gone")).click("Run now").click("Run").sees("Finished");
        Files.delete(folder.resolve("gone.yaml"));
        edit("fresh", flow.replace("gone", "fresh"));

        browser.enter("Dry run").sees("It is tried as a new flow", "would be sent");
        browser.enter("Save").sees("gone had this name or this source");
        browser.enter("It is a new flow").sees("Its first run would");
        browser.enter("Confirm and save").sees("Run now");

        assertThat(folder.resolve("fresh.yaml")).content().contains("renamedFrom: none");
    }

    @Test
    void aSaveThatNobodyCanConfirmSaysSoAndIsNotRepeated() throws IOException {
        edit("doubt", USERS.formatted("doubt"));
        browser.type("Description", "Kept").click("Save").sees("Its first run would");
        browser.script("""
                window.real = fetch;
                fetch = async (url, options) => {
                  if (!url.includes('definition')) {
                    return real(url, options);
                  }
                  await real(url, options);
                  throw new TypeError('The connection broke.');
                };
                return true;""");

        browser.click("Confirm and save").sees("It is not known whether the flow was saved");
        browser.script("fetch = real; return true;");

        browser.click("Save").sees("Run now");
        assertThat(folder.resolve("doubt.yaml")).content().contains("description: Kept");
    }

    private void edit(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name + ".yaml"), text);
        browser.open(site.url("build/" + name)).sees("No changes");
    }

    private Browser save() {
        return browser.click("Save").click("Confirm and save").sees("Run now");
    }

    /** The next request to such an address, for which the condition holds, gets no reply. */
    private void failOnce(String address, String condition) {
        browser.script("""
                const real = fetch;
                fetch = async (url, options) => {
                  if (url.includes('%s') && (%s)) {
                    fetch = real;
                    throw new TypeError('The connection broke.');
                  }
                  return real(url, options);
                };
                return true;""".formatted(address, condition));
    }
}
