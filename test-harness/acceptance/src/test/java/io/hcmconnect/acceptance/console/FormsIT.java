package io.hcmconnect.acceptance.console;

import static io.hcmconnect.acceptance.console.Site.BUILDER;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The builder's forms, judged by the flow file that they make. */
@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FormsIT {
    private static final String JOBS = "source: {connection: sf.yaml, object: EmpJob, %s}";
    private static final String EMPLOYEES = "source: {connection: workday.yaml, object: Employee, %s}";

    private final Company company = Company.of(40);
    private final Tenant successFactors = SuccessFactorsTenant.start(company);
    private final Tenant workday = WorkdayTenant.start(company);
    private Site site;
    private Browser browser;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("sf.yaml"), successFactors.connectionYaml());
        Files.writeString(folder.resolve("workday.yaml"), workday.connectionYaml());
        Files.writeString(folder.resolve("database.yaml"), "connector: sql\nurl: jdbc:sqlite:staff.db\n");
        Files.writeString(folder.resolve("service.yaml"), "url: " + workday.url() + "\n");
        Files.writeString(Files.createDirectory(folder.resolve("keys")).resolve("vendor.asc"), "");
        site = Site.of(folder);
        browser = site.visit(new Browser(), BUILDER, "flows");
    }

    @AfterEach
    void thePageRanCleanly() {
        assertThat(browser.errors()).isEmpty();
    }

    @AfterAll
    void stop() {
        try (successFactors;
                workday;
                Site server = site;
                Browser window = browser) {
            window.open("about:blank");
        }
    }

    @Test
    void thirtyPastedIdsAreThirtyValuesWhateverTheOperatorHasBeen() throws IOException {
        List<String> ids =
                IntStream.rangeClosed(1, 30).mapToObj("%06d"::formatted).toList();
        edit(EMPLOYEES.formatted("select: [employeeId], where: \"lastName<>'New York'\""))
                .enter("Source")
                .press(Keys.DOWN, Keys.DOWN, Keys.ENTER)
                .enter("Add a condition")
                .enter("employeeId")
                .tabTo("Value for employeeId")
                .paste(String.join(" \r\n", ids.subList(0, 25)) + "\n" + String.join(", ", ids.subList(25, 30)) + " ")
                .sees("30 values")
                .screenshots("filter");

        browser.choose("Operator for employeeId", "is").sees("29 more values");
        browser.click("Fields").sees("Chosen:").click("Filter").sees("29 more values");
        browser.choose("Operator for employeeId", "is empty").choose("Operator for employeeId", "is one of");

        browser.sees("30 values").click("Dry run").sees("30 records read");
        assertThat(file()).contains("lastName<>'New York' and employeeId in ('" + String.join("', '", ids) + "')");
    }

    @Test
    void aSingleValueIsTrimmed() throws IOException {
        edit(EMPLOYEES.formatted("where: lastName = 'x'")).click("Filter").type("Value for lastName", " Sato ");

        assertThat(file()).contains("lastName = 'Sato'");
    }

    @Test
    void anotherFormOfPickListsFindsTheSameRecords() throws IOException {
        edit(JOBS.formatted("select: [userId], picklists: label, where: emplStatus != 'Terminated'"));
        String read = recordsRead();
        assertThat(read).isNotEqualTo("40");

        browser.click("Fields").choose("Pick-list values", "As the service sends them");

        assertThat(file()).doesNotContain("Terminated", "picklists").containsPattern("emplStatus != '?\\d+");
        assertThat(recordsRead()).isEqualTo(read);
        browser.click("Fields").choose("Pick-list values", "External codes");
        assertThat(file()).contains("emplStatus != 'T'");
    }

    @Test
    void aRawValueThatIsInNoPickListIsAMistake() throws IOException {
        edit(JOBS.formatted("where: emplStatus != 'Terminated'"))
                .click("Filter")
                .sees("1 mistake", "'Terminated' is not in the pick list");
    }

    @Test
    void aTickedFieldGetsItsColumnAndASecondStatusKeepsItsName() throws IOException {
        edit(EMPLOYEES.formatted("select: [employeeId, status]") + "\nmap: {id: employeeId, Status: status}")
                .click("Fields")
                .tick("lastName")
                .tick("firstName")
                .tick("firstName")
                .click("Calculate")
                .type("Name of field 3", "Status")
                .sees("Status is taken");

        assertThat(file()).contains("Status: status", "Status_2: lastName").doesNotContain("firstName");
    }

    @Test
    void fieldsAreSplitRenamedMovedAndUntickedByKeyboard() throws IOException {
        edit(EMPLOYEES.formatted("select: \"employeeId, fte, lastName as Family, firstName\""))
                .click("Fields")
                .sees("Chosen: 4")
                .tabTo("Search fields")
                .press("lastname")
                .noLongerSees("workEmail")
                .press(Keys.TAB, Keys.TAB, Keys.SPACE)
                .sees("Chosen: 3")
                .enter("Move employeeId down")
                .hasFocusOn("Move employeeId down")
                .press(Keys.ENTER)
                .hasFocusOn("Move employeeId up")
                .tabTo("New name of fte")
                .press("FTE %")
                .click("Preview")
                .sees("Rows (");

        assertThat(browser.script("return [...document.querySelectorAll('.rows th')].map(th => th.innerText)"))
                .isEqualTo(List.of("FTE %", "firstName", "employeeId"));
    }

    @Test
    void aRenamedFieldRenamesTheColumnThatCopiesIt() throws IOException {
        edit(EMPLOYEES.formatted("select: [lastName as Family, employeeId]")
                        + "\nmap: {Family: Family, id: employeeId}")
                .click("Fields")
                .type("New name of lastName", "Surname")
                .click("Preview")
                .sees("Rows (");

        assertThat(browser.script("return [...document.querySelectorAll('.rows th')].map(th => th.innerText)"))
                .isEqualTo(List.of("Surname", "id"));
    }

    @Test
    void aJoinIsPickedAndFieldsAreFoundAtAnyLevel() throws IOException {
        edit("source: {connection: sf.yaml, object: PerPerson, select: [personIdExternal]}")
                .click("Fields")
                .enter("Join other objects")
                .enter("Add a join")
                .type("Search objects", "peremail")
                .enter("PerEmail")
                .click("personIdExternal")
                .type("Listed above as", "mails" + Keys.TAB)
                .click("Open mails")
                .tick("emailAddress")
                .click("PerPerson")
                .type("Search fields", "jobInfoNav jobTitle")
                .sees("in employmentNav › jobInfoNav")
                .tick("jobTitle")
                .sees("Ready to save")
                .screenshots("fields");

        assertThat(file())
                .contains(
                        "PerEmail on personIdExternal=personIdExternal as mails",
                        "mails/emailAddress",
                        "employmentNav/jobInfoNav/jobTitle");
        browser.click("Fields").click("Remove the join of PerEmail");
        assertThat(file()).doesNotContain("mails");
    }

    @Test
    void whatWouldBeRefusedIsNotOffered() throws IOException {
        edit("source: {connection: workday.yaml, object: Get_Workers, select: [employeeId]}")
                .click("Change")
                .type("Search objects", "Change_Work_Contact")
                .noLongerSees("Get_Locations");
        assertThat(objects()).noneMatch(name -> name.startsWith("Change_"));
        browser.click("Close").click("Filter").sees("Add a condition");
        assertThat(browser.text()).doesNotContain("Sort");

        browser.click("Target");
        assertThat(browser.choices("A record that is gone")).doesNotContain("Is sent like any other");
        browser.choose("Deliver to", "workday.yaml").sees("Change_Work_Contact_Information");
        assertThat(objects()).noneMatch(name -> name.startsWith("Get_") || name.equals("Employee"));

        edit("source: {connection: sf.yaml, object: FOCostCenter, changes: true}")
                .sees("Start from");
        assertThat(browser.text()).doesNotContain("Pay period");
    }

    @Test
    void aReportIsNamed() {
        fresh("build")
                .sees("Start from a template")
                .choose("Read from", "workday.yaml")
                .enter("Name a report")
                .tabTo("Name of the report")
                .press("ISU_Sync/Workers", Keys.ENTER)
                .sees("report:ISU_Sync/Workers")
                .click("Preview")
                .sees("Rows (20)");
    }

    @Test
    void aFeedOfEmployeesGoesToANewTable() throws IOException {
        edit(EMPLOYEES.formatted("select: [employeeId, lastName]"))
                .tick("Only what has changed")
                .tick("Hire")
                .tick("Termination")
                .choose("Pay period", "Every two weeks")
                .sees("First day of any period")
                .choose("Pay period", "None")
                .noLongerSees("First day of any period")
                .type("Look ahead days", "7")
                .screenshots("feed")
                .click("Target")
                .choose("Deliver to", "database.yaml")
                .sees("staff.db does not exist")
                .type("Name of the new table", "people" + Keys.ENTER)
                .type("Key", "employeeId" + Keys.TAB)
                .choose("A record that is gone", "Is removed from the target")
                .choose("A change that is yet to take effect", "Is ignored")
                .click("Brake")
                .type("Records deleted or disabled", "5")
                .sees("Ready to save")
                .screenshots("table");

        assertThat(file())
                .contains(
                        "hire", "termination", "lookAheadDays: 7", "object: people", "create: true", "key: employeeId")
                .contains("action: delete", "employeeId: change.key", "onAnnouncement: ignore", "deletes: 5");
    }

    @Test
    void orphansAndPlainDeletesAreOfferedAndSurviveAnEdit() throws IOException {
        String orphans = "What a record leaves behind";
        String flow = """
                name: draft
                source: {connection: workday.yaml, object: Employee, select: [employeeId, jobCode]}
                target: {connection: database.yaml, object: jobs, action: upsert, options: {create: true, key: "employeeId, jobCode"}}
                orphans: keep
                """;
        Files.writeString(site.folder().resolve("draft.yaml"), flow);
        fresh("build/draft").type("Description", "Edited").click("Target").sees("Ready to save");
        assertThat(file()).contains("orphans: keep");

        browser.click("Target").choose(orphans, "Is removed from the target").screenshots("orphans");
        assertThat(file()).contains("orphans: delete");

        browser.click("Target")
                .choose(orphans, "Stays in the target")
                .choose("A record that is gone", "Is removed from the target")
                .noLongerSees(orphans)
                .sees("Ready to save");
        assertThat(file()).contains("onDelete: delete").doesNotContain("orphans");

        assertThat(edit(EMPLOYEES.formatted("select: [employeeId]"))
                        .click("Target")
                        .sees("Delivery")
                        .text())
                .doesNotContain(orphans);
    }

    @Test
    void deletingIsOfferedAsSoonAsAServicesPathNamesTheRecord() throws IOException {
        edit(EMPLOYEES.formatted("select: [employeeId]")).click("Target").choose("Deliver to", "service.yaml");
        browser.choose("Method", "PUT");
        assertThat(browser.choices("A record that is gone")).doesNotContain("Is removed from the target");

        browser.type("Path", "people/{employeeId}")
                .hasFocusOn("Path")
                .choose("A record that is gone", "Is removed from the target")
                .sees("Ready to save");

        assertThat(file()).contains("people/{employeeId}", "onDelete: delete");
    }

    @Test
    void aVendorsLayoutIsMadeAndSurvivesALookAtAnotherFormat() throws IOException {
        edit(EMPLOYEES.formatted("select: [employeeId], where: employeeId = '000001'"))
                .click("Target")
                .choose("Format", "Fixed width")
                .type("Encoding", "windows-1252")
                .choose("Line ending", "CR LF (Windows)")
                .type("Width of employeeId", "8")
                .type("Padding of employeeId", "*")
                .click("Header and trailer")
                .choose("Trailer", "A record of its own")
                .type("Width of count", "4")
                .type("Padding of count", "0")
                .screenshots("layout")
                .choose("Format", "JSON");
        assertThat(browser.sees("Ready to save").text()).doesNotContain("Widths");

        browser.choose("Format", "Fixed width")
                .click("Preview")
                .click("Sent to the target")
                .sees("000001**\n0001");

        browser.click("Encryption (PGP)").tick("keys/vendor.asc");
        assertThat(file()).contains("encoding: windows-1252", "lineEnding: crlf", "encryptTo", "keys/vendor.asc");
    }

    @Test
    void inboundFilesArePickedUpAndVerified() throws IOException {
        edit("source: {file: in/pay_*.csv, columns: [id], key: id}")
                .click("How the file is written")
                .type("Trailer", "TRL,{count}")
                .click("Pick up each file once")
                .type("Then move it to", "in/done")
                .type("Wait until it is unchanged for", "5m")
                .click("Decryption (PGP)")
                .tick("keys/vendor.asc")
                .screenshots("inbound");

        assertThat(file()).contains("TRL,{count}", "archive: in/done", "quietFor: 5m", "decryptWith");
    }

    /** Opens a flow with these keys, which writes a CSV file. */
    private Browser edit(String keys) throws IOException {
        Files.writeString(
                site.folder().resolve("draft.yaml"), "name: draft\n" + keys + "\ntarget: {file: out/a.csv}\n");
        return fresh("build/draft").sees("Edit draft");
    }

    private Browser fresh(String page) {
        return browser.open(site.url(page));
    }

    private String file() {
        browser.noLongerSees("Checking").click("File").settles();
        return browser.script("return document.querySelector('.yaml').value").toString();
    }

    private String recordsRead() {
        browser.click("Dry run").noLongerSees("Out of date").settles().sees("records read");
        return browser.text().replaceFirst("(?s).*?(\\d+) records read.*", "$1");
    }

    private List<String> objects() {
        return browser.settles()
                .script("return [...document.querySelectorAll('.entry b')].map(name => name.innerText).join('\\n')")
                .toString()
                .lines()
                .toList();
    }
}
