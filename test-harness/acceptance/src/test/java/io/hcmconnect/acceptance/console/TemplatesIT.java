package io.hcmconnect.acceptance.console;

import static io.hcmconnect.acceptance.console.Site.BUILDER;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.servers.DirectoryServer;
import io.hcmconnect.servers.OpenLdapServer;
import io.hcmconnect.servers.OpenSshServer;
import io.hcmconnect.servers.PostgresServer;
import io.hcmconnect.tenants.server.Tenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** Each template's flow is built on the pages, previewed, saved and run. Its target then holds what the preview showed. */
@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TemplatesIT {
    private static final String ROWS = """
            const titles = [...document.querySelectorAll('.rows th')].map(cell => cell.textContent);
            return [...document.querySelectorAll('.rows tbody tr')].map(row => Object.fromEntries(
              [...row.cells].map((cell, at) => [titles[at], cell.querySelector('.muted') ? '' : cell.textContent])))""";
    private static final String MESSAGES = """
            return [...document.querySelectorAll('.message')]
              .map(message => [...message.children].map(part => part.textContent).join('\\n'))""";

    private final PostgresServer postgres = PostgresServer.start();
    private final DirectoryServer directory = OpenLdapServer.start();
    private OpenSshServer sshd;
    private Landscape landscape;
    private Path remote;
    private Site site;
    private Browser browser;

    @BeforeAll
    void start(@TempDir Path folder, @TempDir Path keys, @TempDir Path uploads) throws Exception {
        remote = uploads;
        sshd = new OpenSshServer(keys, remote, "");
        landscape = new Landscape(folder, keys);
        Files.writeString(folder.resolve("vendor.yaml"), Tenant.yaml(sshd.settings()));
        Files.writeString(folder.resolve("ldap.yaml"), Tenant.yaml(directory.settings()));
        Files.writeString(
                folder.resolve("database.yaml"),
                Tenant.yaml(Map.of(
                        "connector",
                        "sql",
                        "url",
                        postgres.url(),
                        "auth.username",
                        PostgresServer.USER,
                        "auth.password",
                        PostgresServer.PASSWORD)));
        site = Site.of(folder);
        browser = site.visit(new Browser(), BUILDER, "flows");
    }

    @AfterEach
    void thePageRanCleanly() {
        assertThat(browser.errors()).isEmpty();
    }

    @AfterAll
    void stop() throws IOException {
        try (postgres;
                directory;
                OpenSshServer sftp = sshd;
                Landscape others = landscape;
                Site server = site;
                Browser window = browser) {
            window.open("about:blank");
        }
    }

    @ParameterizedTest
    @CsvSource({"Nightly extract, workday.yaml, staff_", "Payroll changes, sf.yaml, pay_", "Vendor file, sf.yaml, BEN_"
    })
    void aFileArrivesOnOpenSsh(String template, String source, String prefix) throws Exception {
        String previewed = begin(template, source, "vendor.yaml").messages().get(0);

        saveAndRun();

        try (Stream<Path> files = Files.list(remote)) {
            Path file = files.filter(each -> each.getFileName().toString().startsWith(prefix))
                    .findFirst()
                    .orElseThrow();
            String content = file.toString().endsWith(".pgp") ? landscape.decrypt(file) : Files.readString(file);
            assertThat(content).hasLineCount(previewed.split("\n").length - 1).contains("000001");
            assertThat(content.contains("\r\n")).as("CR LF").isEqualTo(template.equals("Vendor file"));
            assertThat(previewed).endsWith("\n" + content.replace("\r\n", "\n"));
        }
    }

    @ParameterizedTest
    @CsvSource({"Changes to a service, sf.yaml", "Joiners ahead, workday.yaml", "Request for each hire, sf.yaml"})
    void aServiceGetsItsRequests(String template, String source) throws IOException {
        landscape.received.clear();
        List<String> previewed = begin(template, source, "service.yaml").messages();

        saveAndRun();

        assertThat(landscape.received).isNotEmpty().containsExactlyInAnyOrderElementsOf(previewed);
    }

    @Test
    void aTableInPostgreSqlIsBuiltWithTheKeyboardAlone() throws IOException, SQLException {
        browser.open(site.url("flows"))
                .enter("New flow")
                .sees("Start from a template")
                .screenshots("templates");
        browser.enter("Staff table").hasFocusOn("Read from").press("workday").screenshots("blanks");
        browser.enter("Use this template").hasFocusOn("Name").enter("Next: Fields");
        browser.tabTo("Search fields")
                .press("costCenterId")
                .noLongerSees("workPhone")
                .press(Keys.TAB, Keys.TAB, Keys.SPACE);
        browser.sees("Chosen: 10").enter("Preview").sees("Rows (").screenshots("preview");
        List<Map<String, String>> previewed = rows();

        browser.enter("Save")
                .enter("Confirm and save")
                .enter("Run now")
                .enter("Run")
                .sees("Finished");

        List<Map<String, String>> stored = new ArrayList<>();
        try (Connection database =
                        DriverManager.getConnection(postgres.url(), PostgresServer.USER, PostgresServer.PASSWORD);
                ResultSet result = database.createStatement().executeQuery("select * from staff")) {
            while (result.next()) {
                Map<String, String> row = new HashMap<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.put(result.getMetaData().getColumnName(column), Objects.toString(result.getString(column), ""));
                }
                stored.add(row);
            }
        }
        assertThat(stored).containsExactlyInAnyOrderElementsOf(previewed);
    }

    @Test
    void accountsAreMadeAndTheirAddressesGoBackToHr() throws IOException {
        begin("Accounts", "workday.yaml", "ldap.yaml");
        browser.click("Target").type("Address domain", "example.com").screenshots("directory");
        List<String> accounts = columns(rows(), "employeeNumber", "cn", "sn", "title");
        saveAndRun();
        assertThat(read("ldap.yaml", "inetOrgPerson", "employeeNumber", "cn", "sn", "title"))
                .containsExactlyInAnyOrderElementsOf(accounts);

        List<String> addresses = columns(
                begin("Addresses from a directory", "ldap.yaml", "sf.yaml").rows(), "personIdExternal", "emailAddress");
        saveAndRun();
        assertThat(read("sf.yaml", "PerEmail", "personIdExternal", "emailAddress"))
                .containsAll(addresses);
    }

    @Test
    void addressesFromAFileReachWorkday() throws IOException {
        assertThat(begin("Addresses from a file", "in/", "workday.yaml").messages())
                .singleElement()
                .asString()
                .contains(">000002<", ">second@example.com<");

        saveAndRun();

        assertThat(read("workday.yaml", "Employee", "employeeId", "workEmail")).contains("000002 second@example.com");
    }

    @ParameterizedTest
    @CsvSource({
        "Primary email, sf.yaml, PerEmail, personIdExternal emailAddress isPrimary",
        "Addresses from a file, in/, PerEmail, personIdExternal emailAddress isPrimary",
        "Cost centres from a file, in/, FOCostCenter, externalCode startDate name status"
    })
    void rowsReachSuccessFactors(String template, String source, String object, String names) throws IOException {
        String[] fields = names.split(" ", -1);
        List<String> previewed = columns(begin(template, source, "sf.yaml").rows(), fields);
        assertThat(read("sf.yaml", object, fields)).doesNotContainAnyElementsOf(previewed);

        saveAndRun();

        assertThat(read("sf.yaml", object, fields)).containsAll(previewed);
    }

    private TemplatesIT begin(String template, String source, String target) throws IOException {
        browser.open(site.url("flows"))
                .click("New flow")
                .click(template)
                .choose("Read from", source)
                .choose("Deliver to", target)
                .click("Use this template")
                .sees("Ready to save")
                .click("Target")
                .settles()
                .screenshots(template);
        return this;
    }

    private List<String> messages() {
        browser.click("Preview").click("Sent to the target");
        return ((List<?>) browser.script(MESSAGES))
                .stream().map(Object::toString).toList();
    }

    @SuppressWarnings("unchecked") // The script gives objects of texts.
    private List<Map<String, String>> rows() {
        browser.click("Preview").settles().sees("Rows (");
        return (List<Map<String, String>>) browser.script(ROWS);
    }

    private void saveAndRun() {
        browser.click("Save")
                .click("Confirm and save")
                .click("Run now")
                .click("Run")
                .sees("Finished");
    }

    private static List<String> columns(List<Map<String, String>> rows, String... names) {
        assertThat(rows).isNotEmpty();
        return rows.stream()
                .map(row -> String.join(" ", Stream.of(names).map(row::get).toList()))
                .toList();
    }

    /** What a connection holds now, one record a line. */
    private List<String> read(String connection, String object, String... fields) {
        return browser.script("""
                const select = '%s'.split(' ');
                return fetch('api/query', {
                  method: 'POST',
                  headers: {'X-Requested-With': 'test', 'Content-Type': 'application/json'},
                  body: JSON.stringify({connection: '%s', object: '%s', select}),
                }).then(reply => reply.text()).then(text => text.trim().split('\\n')
                  .map(line => select.map(name => JSON.parse(line)[name]).join(' ')).join('\\n'))
                """.formatted(String.join(" ", fields), connection, object))
                .toString()
                .lines()
                .toList();
    }
}
