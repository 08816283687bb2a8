package io.hcmconnect.acceptance.console;

import static io.hcmconnect.acceptance.console.Site.BUILDER;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.sync.state.FeedLease;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A page stays quick because neither its document nor what it fetches grows with the data. */
@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LargeListsIT {
    private static final int RUNS = 10_000;
    private static final int FIELDS = 5_000;
    private static final int MAX_ELEMENTS = 1_000;
    private static final int MAX_RESOURCES = 12;
    private static final int MAX_BYTES = 50_000;

    private final SuccessFactorsTenant tenant = SuccessFactorsTenant.start(Company.of(10));
    private Site site;
    private Browser browser;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException, InterruptedException {
        tenant.faults().on("$metadata").always(Fault.answer(Reply.of(200, Reply.XML, wideMetadata())));
        tenant.faults().on("/cust_Wide").always(Fault.answer(Reply.of(200, Reply.JSON, "{\"d\": {\"results\": []}}")));
        Files.writeString(folder.resolve("tenant.yaml"), tenant.connectionYaml());
        Files.writeString(folder.resolve("wide.yaml"), """
                name: wide
                source: {connection: tenant.yaml, object: cust_Wide, select: [field1]}
                target: {file: "out/wide_{run}.csv"}
                """);
        storeRuns(Files.createDirectory(folder.resolve(".hcm")).resolve("state.db"));
        site = Site.of(folder);
        browser = new Browser();
    }

    @AfterAll
    void stop() {
        try (tenant;
                Site server = site;
                Browser window = browser) {
            assertThat(window.errors()).isEmpty();
        }
    }

    @Test
    void tenThousandRuns() {
        site.visit(browser, BUILDER, "flows").sees("wide", "10,000 delivered");
        assertSmall();
        browser.click("wide").sees("Records in recent runs", "#10000");
        assertSmall();
        browser.click("Next").sees("26–50", "#9975").noLongerSees("#10000");
        assertSmall();
        browser.open(site.url("runs")).sees("#10000");
        assertSmall();
        browser.open(site.url("runs/1")).sees("1 read = 1 delivered");
    }

    @Test
    void anObjectOfFiveThousandFields() {
        site.visit(browser, BUILDER, "build/wide").click("Fields").sees("1–50 of 5,000");
        assertSmall();
        browser.click("Next").sees("51–100 of 5,000");
        browser.type("Search fields", "field4999").tick("field4999").sees("Chosen: 2", "Ready to save");
        assertSmall();
        browser.click("Filter").click("Add a condition").sees("1–50 of 5,000");
        assertSmall();
        browser.click("Close").click("Save").click("Confirm and save").sees("Run now");
    }

    /** Counts resources and not calls, because pages ask again every few seconds. */
    private void assertSmall() {
        String calls = "performance.getEntriesByType('resource').filter(call => call.name.includes('/api/'))";
        assertThat(browser.count("*")).isLessThan(MAX_ELEMENTS);
        assertThat(number("new Set(" + calls + ".map(call => call.name)).size")).isBetween(1, MAX_RESOURCES);
        assertThat(number("Math.max(..." + calls + ".map(call => call.decodedBodySize))"))
                .isBetween(1, MAX_BYTES);
    }

    private int number(String expression) {
        return ((Number) browser.script("return " + expression)).intValue();
    }

    private static void storeRuns(Path file) {
        Instant first = Instant.now().minus(Duration.ofMinutes(RUNS));
        try (StateStore store = StateStore.open(file);
                FeedLease lease = store.lease("wide")) {
            for (int run = 1; run <= RUNS; run++) {
                lease.begin(new Receipt(
                        run,
                        "wide",
                        Receipt.Kind.FULL_READ,
                        Trigger.schedule(),
                        Receipt.Status.COMPLETE,
                        first.plus(Duration.ofMinutes(run)),
                        Duration.ofSeconds(1),
                        Optional.empty(),
                        Optional.empty(),
                        new RunCounts(run, run, 0, 0, 0, 0, 0, 0, 0, 0, 0),
                        1,
                        List.of(),
                        Optional.empty()));
            }
        }
    }

    private static String wideMetadata() {
        return """
                <edmx:Edmx Version="1.0" xmlns:edmx="http://schemas.microsoft.com/ado/2007/06/edmx"><edmx:DataServices>
                <Schema Namespace="SFOData" xmlns="http://schemas.microsoft.com/ado/2008/09/edm"
                    xmlns:sap="http://www.successfactors.com/edm/sap">
                <EntityContainer Name="EntityContainer">
                <EntitySet Name="cust_Wide" EntityType="SFOData.cust_Wide"/></EntityContainer>
                <EntityType Name="cust_Wide"><Key><PropertyRef Name="field1"/></Key>%s</EntityType>
                </Schema></edmx:DataServices></edmx:Edmx>
                """.formatted(
                IntStream.rangeClosed(1, FIELDS).mapToObj("""
                        <Property Name="field%d" Type="Edm.String" sap:visible="true" sap:filterable="true" sap:sortable="true"/>
                        """::formatted).collect(Collectors.joining()));
    }
}
