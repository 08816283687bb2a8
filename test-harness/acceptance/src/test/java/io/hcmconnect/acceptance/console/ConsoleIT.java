package io.hcmconnect.acceptance.console;

import static io.hcmconnect.acceptance.console.Site.BUILDER;
import static io.hcmconnect.acceptance.console.Site.OPERATOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact.EmergencyContact;
import io.hcmconnect.tenants.company.Fact.EmergencyContacts;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsoleIT {
    private static final int WITHOUT_CONTACT = 9;
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>Eve</b>";
    private static final String CONTACTS = """
            name: contacts
            source:
              connection: tenant.yaml
              object: PerPerson
              select: [personIdExternal, emergencyContactNav/name]
            map:
              id: personIdExternal
              contact: required(emergencyContactNav.first().name, 'No emergency contact.')
            onError: park
            target: {file: "out/contacts_{runKind}_{run}.csv"}
            """;

    private final Company company = Company.of(20);
    private final SuccessFactorsTenant tenant = SuccessFactorsTenant.start(company);
    private Path folder;
    private Site site;
    private Browser browser;

    @BeforeAll
    void start(@TempDir Path scratch) throws IOException, InterruptedException {
        folder = scratch;
        Files.writeString(folder.resolve("tenant.yaml"), tenant.connectionYaml());
        Files.writeString(folder.resolve("contacts.yaml"), CONTACTS);
        site = Site.of(folder);
        browser = new Browser();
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
    void aFlowIsBuiltFromNothingPreviewedSavedAndRun() throws IOException {
        site.visit(browser, BUILDER, "flows").click("New flow");
        browser.type("Name", "work-emails")
                .choose("Read from", "tenant.yaml")
                .type("Search objects", "peremail")
                .click("PerEmail")
                .sees("Key: ");

        browser.click("Next: Fields")
                .tick("personIdExternal")
                .tick("emailAddress")
                .click("Open personNav")
                .tick("dateOfBirth")
                .choose("Pick-list values", "External codes");

        browser.click("Next: Filter").click("Add a condition").click("emailType");
        browser.choose("Value for emailType", "Business");
        browser.click("Add a group").click("Remove the group");
        browser.click("Add a condition").click("isPrimary");
        assertThat(browser.choices("Operator for isPrimary")).contains("is").doesNotContain("is like");
        browser.click("Remove the condition on isPrimary");
        browser.click("Add a condition")
                .click("personIdExternal")
                .choose("Operator for personIdExternal", "is at most")
                .type("Value for personIdExternal", "000003");
        browser.click("Sort by a field")
                .click("personIdExternal")
                .choose("Direction for personIdExternal", "Descending");

        browser.click("Next: Calculate")
                .click("Rename or calculate fields")
                .click("Remove personNav")
                .click("Add a field")
                .type("Name of field 3", "born")
                .type("Value of field 3", "personNav.dateOfBirth.format('yyyy')")
                .type("Keep a row only if", "personIdExternal != '000002'");
        browser.click("Preview").sees("Rows (2)", "000003", "born", "1 filtered");
        browser.click("Requests to the source").sees("PerEmail?", "$filter=");

        browser.click("Next: Target").choose("Deliver to", "out/").type("File name", "out/emails.csv");
        browser.click("Next: Schedule")
                .choose("Run", "On the 1st of each month")
                .type("Time zone", "Europe/Berlin")
                .sees("Next runs", "Ready to save");
        browser.click("Dry run").click("Sent to the target").sees("out/emails.csv");
        assertThat(folder.resolve("out/emails.csv")).doesNotExist();

        browser.click("Save")
                .click("Confirm and save")
                .click("Run now")
                .click("Run")
                .sees("Finished");
        browser.click("See the receipt").sees("Receipt", "ada (request)", "3 read = 2 delivered");

        assertThat(folder.resolve("work-emails.yaml"))
                .content()
                .startsWith("name: work-emails\n")
                .contains("emailType = 'B' and personIdExternal <= '000003'", "0 6 1 * *");
        assertThat(Files.readAllLines(folder.resolve("out/emails.csv")))
                .satisfiesExactly(
                        header -> assertThat(header).contains("personIdExternal", "emailAddress", "born"),
                        row -> assertThat(row).contains("000003").endsWith("," + birthYear(2)),
                        row -> assertThat(row).contains("000001").endsWith("," + birthYear(0)));
    }

    @Test
    void aParkedEmployeeIsCorrectedAndSentAgainUnderTheCallersName() throws IOException {
        site.visit(browser, OPERATOR, "flows/contacts").click("Run now").click("Run");
        browser.sees("not everything was delivered").click("Dismiss").click("Flows");
        browser.click("1 parked").sees("000010", "No emergency contact.");

        company.edit()
                .change(
                        WITHOUT_CONTACT,
                        new EmergencyContacts(List.of(new EmergencyContact("Kim Lee", "Friend", "555", true))));
        browser.click("Send 000010 again").click("Send").sees("Finished", "Nothing is parked");

        browser.click("Look up an employee")
                .type("Employee ID or record key", "000010")
                .click("Look up")
                .sees("The target has it.");
        browser.click("See the receipt").sees("Resend", "otto (request)", "1 read = 1 delivered");
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertThat(files)
                    .anySatisfy(file ->
                            assertThat(Files.readAllLines(file)).containsExactly("id,contact", "000010,Kim Lee"));
        }
    }

    @Test
    void aHeldRunIsReadAboutAndApproved() throws IOException {
        Path people = Files.createDirectories(folder.resolve("in")).resolve("people.csv");
        Files.writeString(people, "id,pay\nA1,10\nA2,20\nA3,30\n");
        Files.createDirectories(folder.resolve("out"));
        Files.writeString(folder.resolve("pay.yaml"), """
                name: pay
                source: {file: in/people.csv, columns: [id, pay], key: id}
                target: {file: "out/pay_{id}_{run}.csv", per: record}
                skipUnchanged: true
                brake: {emptied: 1}
                """);
        site.visit(browser, OPERATOR, "flows/pay").click("Run now").click("Run");
        browser.sees("3 delivered (3 created)").click("Dismiss");

        Files.writeString(people, "id,pay\nA1,\nA2,\nA3,30\n");
        browser.click("Run now")
                .click("Run")
                .sees("The run is held for approval")
                .click("Dismiss");
        browser.sees("empty 'pay' in 2 of 3 records").click("Held").sees("A1", "A2", "The brake holds it");
        assertThat(filesNamed("pay_A1")).hasSize(1);

        browser.click("Approve").click("Approve and run").sees("2 delivered (2 updated)", "No records are listed");
        browser.noLongerSees("If that is right").click("Look up an employee");
        browser.type("Employee ID or record key", "A9").click("Look up").sees("No such employee or record");
        browser.click("See the receipt").sees("otto (approval)", "2 updated");
        assertThat(filesNamed("pay_A1")).hasSize(2);
    }

    private List<Path> filesNamed(String start) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            return files.filter(file -> file.getFileName().toString().startsWith(start))
                    .toList();
        }
    }

    @Test
    void markupInDataShowsAsText() throws IOException {
        company.edit()
                .change(
                        0,
                        company.startDay().minusDays(1),
                        company.worker(0, company.startDay()).personal().withName(MARKUP, "Adams"));
        Files.writeString(folder.resolve("names.yaml"), """
                name: names
                description: "%s"
                source: {connection: tenant.yaml, object: User, select: [userId, firstName]}
                map:
                  name: firstName
                  refusal: "firstName.startsWith('<') ? required('', '<img src=y> is no name.') : ''"
                onError: park
                target: {file: "out/names_{run}.csv"}
                """.formatted(MARKUP));

        site.visit(browser, BUILDER, "flows").sees(MARKUP);
        assertNoInjectedElements();
        browser.click("names").click("Run now").click("Run").sees("not everything was delivered");
        browser.click("Dismiss").click("Parked").sees("000001", "<img src=y> is no name.");
        assertNoInjectedElements();
        browser.click("Edit")
                .click("Calculate")
                .click("Remove refusal")
                .click("Preview")
                .sees("Rows (", MARKUP);
        assertNoInjectedElements();
        browser.click("Save").click("Confirm and save").sees("Run now");
    }

    @Test
    void anOperatorCannotEditAFlow() {
        site.visit(browser, OPERATOR, "flows").sees("contacts");
        assertThat(browser.text()).doesNotContain("New flow");
        assertThat(browser.click("contacts").sees("Run now").text()).doesNotContain("Edit");

        browser.open(site.url("build/contacts")).sees("You are not allowed");

        assertThat(status("PUT", "api/flows/contacts/definition")).isEqualTo(403);
        assertThat(folder.resolve("contacts.yaml")).hasContent(CONTACTS);
    }

    @Test
    void aStrangerSeesNothing() {
        site.visit(browser, OPERATOR, "flows").click("Sign out").sees("Password");

        browser.open(site.url("flows/contacts"))
                .type("Name", OPERATOR)
                .type("Password", "not the password")
                .click("Sign in")
                .sees("wrong");

        assertThat(browser.text()).doesNotContain("contacts");
        assertThat(Stream.of("api/flows", "api/runs", "api/flows/contacts/parked", "api/connections", "app.js"))
                .allSatisfy(resource -> assertThat(status("GET", resource)).isEqualTo(401));
    }

    @Test
    void textAndFormsEditTheSameDraftAndAnUnfinishedConditionStopsTheSave() throws IOException {
        String text = """
                # Kept.
                name: years
                source: {connection: tenant.yaml, object: PerPerson, pageSize: 7}
                map: {id: personIdExternal, "2027": "'b'", "2026": "'a'"}
                target: {file: "out/years_{run}.csv", guardFormulas: false}
                onError: park
                brake: {deletes: 25, emptied: off, shrink: 5%}
                """;
        site.visit(browser, BUILDER, "build").click("File").type("Flow file", text);
        browser.click("Filter").click("Add a condition").click("personIdExternal");

        browser.click("Save").sees("The flow was not saved", "give personIdExternal a value");
        assertThat(folder.resolve("years.yaml")).doesNotExist();

        browser.click("Source").click("Filter").type("Value for personIdExternal", "O'Neil");
        browser.click("Save").click("Confirm and save").sees("Run now");
        assertThat(folder.resolve("years.yaml"))
                .content()
                .startsWith("# Kept.\n")
                .contains("pageSize: 7", "personIdExternal = 'O''Neil'")
                .endsWith(text.substring(text.indexOf("map:")));
    }

    private int birthYear(int worker) {
        return company.worker(worker, company.startDay()).personal().birthDate().getYear();
    }

    private void assertNoInjectedElements() {
        assertThat(browser.count("main img, main [onerror]")).isZero();
    }

    /** As the page's own calls are answered. */
    private int status(String method, String resource) {
        return ((Number) browser.script(
                        """
                return fetch('%s', {
                  method: '%s',
                  headers: {'X-Requested-With': 'test', 'Content-Type': 'application/json'},
                  body: %s,
                }).then(reply => reply.status)
                """.formatted(resource, method, method.equals("GET") ? "null" : "'{\"text\": \"\"}'")))
                .intValue();
    }
}
