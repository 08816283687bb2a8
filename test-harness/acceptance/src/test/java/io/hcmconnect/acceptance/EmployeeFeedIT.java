package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.runtime.Connectors;
import io.hcmconnect.spi.event.PushedEvent;
import io.hcmconnect.sync.state.Trigger;
import io.hcmconnect.tenants.company.Editor;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Transaction;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The events and pay periods of {@code Employee}. Each run is made on both vendors, which must agree. */
class EmployeeFeedIT {
    private static final String MONTHLY = "changes: {period: monthly}, ";
    private static final int ANN = 14;
    private static final int BOB = 15;
    private static final int EVE = 16;

    private static Connectors connectors;

    @TempDir
    Path folder;

    private TwoVendorFeeds feeds;
    private Editor edit;

    @BeforeAll
    static void loadConnectors() {
        connectors = FlowRig.connectors();
    }

    @AfterAll
    static void closeConnectors() {
        connectors.close();
    }

    @BeforeEach
    void start() {
        feeds = new TwoVendorFeeds(folder, connectors, "2026-08-01T12:00:00Z", 1);
        edit = feeds.company.edit();
        // By then, all that the company had planned has happened.
        feeds.clock.set(Instant.parse("2026-09-25T12:00:00Z"));
    }

    @AfterEach
    void stop() {
        feeds.close();
    }

    private static LocalDate day(String monthAndDay) {
        return LocalDate.parse("2026-" + monthAndDay);
    }

    private void at(String time) {
        feeds.clock.set(Instant.parse("2026-" + time + ":00Z"));
    }

    private Fact.Job job(int worker) {
        return Objects.requireNonNull(feeds.company.worker(worker, day("12-31")).job());
    }

    private Transaction pay(int worker, String from, int amount, String group) {
        Fact.Pay last = Objects.requireNonNull(
                feeds.company.worker(worker, day("12-31")).pay());
        return edit.change(worker, day(from), new Fact.Pay(BigDecimal.valueOf(amount), last.currency(), group));
    }

    private static Organisation.Location site(String code) {
        return Organisation.LOCATIONS.stream()
                .filter(site -> site.code().equals(code))
                .findFirst()
                .orElseThrow();
    }

    private static Organisation.Location siteIn(String zone) {
        return Organisation.LOCATIONS.stream()
                .filter(site -> site.timeZone().startsWith(zone))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void octoberGivesTheCorrectionAndTheSalaryOnceAndNovemberTheLocation() {
        String source = MONTHLY + "select: [jobTitle, basePay, locationId]";
        Transaction promotion =
                edit.change(ANN, day("09-01"), job(ANN).withTitle("Lead").withLocation(site("TYO")));
        pay(ANN, "09-01", 1000, "EUR-M");
        assertThat(feeds.run(source, "2026-09")).contains("000015 upsert {jobTitle:Lead,basePay:1000,locationId:TYO}");
        at("10-10T12:00");
        edit.correct(promotion, job(ANN).withTitle("Chief"));
        pay(ANN, "10-15", 1100, "EUR-M");
        Organisation.Location abroad = siteIn("America");
        edit.change(ANN, day("11-01"), job(ANN).withLocation(abroad));

        assertThat(feeds.run(source, "2026-10"))
                .containsExactly(
                        "000015 upsert change 2026-09-01 [jobTitle] {jobTitle:Lead} {event:change,effectiveDate:2026-09-01} {jobTitle:Chief,basePay:1000,locationId:TYO}",
                        "000015 upsert change 2026-10-15 [basePay] {basePay:1000} {jobTitle:Chief,basePay:1100,locationId:TYO}");
        assertThat(feeds.run(source, "2026-10")).isEmpty();
        assertThat(feeds.run(source, "2026-11"))
                .containsExactly(
                        "000015 upsert change 2026-11-01 [locationId] {locationId:TYO} {jobTitle:Chief,basePay:1100,locationId:%s}"
                                .formatted(abroad.code()));
        assertThatThrownBy(() -> feeds.run(source, "2026-10"))
                .hasMessageContaining("has reached the period that ends on 2026-11-30");
        assertThatThrownBy(() -> feeds.run(source, "2026-11-05")).hasMessageContaining("no period '2026-11-05'");
    }

    @Test
    void retroactiveRisesMovesAndRescindsComeInOrder() {
        String source = MONTHLY + "select: [basePay], where: \"payGroup = 'EUR-M'\"";
        pay(ANN, "08-01", 100, "EUR-M");
        pay(BOB, "08-01", 200, "EUR-M");
        pay(EVE, "08-01", 300, "USD-M");
        feeds.run(source, "2026-09");
        at("10-10T12:00");
        pay(ANN, "09-01", 120, "EUR-M");
        Transaction august = pay(ANN, "08-15", 110, "EUR-M");
        Transaction leaving = edit.terminate(BOB, day("10-31"));
        pay(EVE, "10-05", 300, "EUR-M");
        pay(EVE, "10-20", 300, "USD-M");
        assertThat(feeds.run(source, "2026-10"))
                .containsExactly(
                        "000015 upsert change 2026-08-15 [basePay] {basePay:100} {basePay:110}",
                        "000015 upsert change 2026-09-01 [basePay] {basePay:110} {basePay:120}",
                        "000016 upsert termination 2026-10-31 [] {} {basePay:200}",
                        "000017 upsert entered 2026-10-05 [basePay] {basePay:300} {basePay:300}",
                        "000017 delete exited 2026-10-20 [] {}");

        edit.rescind(august);
        edit.rescind(leaving);
        assertThat(feeds.run(source, "2026-10"))
                .containsExactly(
                        "000015 upsert rescinded 2026-08-15 [basePay] {basePay:110} {event:change,effectiveDate:2026-08-15} {basePay:100}",
                        "000015 upsert change 2026-09-01 [] {} {basePay:120}",
                        "000016 upsert rescinded 2026-10-31 [] {} {event:termination,effectiveDate:2026-10-31} {basePay:200}");
    }

    @Test
    void stepsThatWereParkedComeAgainWithTheirOldValues() {
        String source = MONTHLY + "select: [basePay], where: \"employeeId = '000015'\"";
        String map =
                "map: {id: change.employeeId, old: change.previous.basePay, changed: change.changed, share: \"%s\"}\nonDelete: ignore";
        pay(ANN, "08-01", 100, "EUR-M");
        feeds.runEach(source, map.formatted("1"), TwoVendorFeeds.request("2026-09"));
        at("10-10T12:00");
        pay(ANN, "10-01", 110, "EUR-M");
        pay(ANN, "10-15", 120, "EUR-M");
        String failing = map.formatted("1 / (basePay - 110)");
        assertThat(feeds.runEach(source, failing, TwoVendorFeeds.request("2026-10")))
                .allSatisfy(rows -> assertThat(rows).isEmpty());
        at("10-12T12:00");
        assertThat(feeds.runEach(source, map.formatted("1"), TwoVendorFeeds.request("2026-10")))
                .allSatisfy(rows -> assertThat(rows)
                        .extracting(row -> row.path("old") + " " + row.path("changed"))
                        .containsExactly("100 [\"basePay\"]", "110 [\"basePay\"]"));
    }

    @Test
    void aLeaverArrivesWhenTheirOwnDayEnds() {
        String source = "changes: true, select: [active]";
        edit.change(ANN, day("09-01"), job(ANN).withLocation(site("TYO")));
        edit.change(BOB, day("09-01"), job(BOB).withLocation(siteIn("America")));
        edit.terminate(ANN, day("09-30"));
        edit.terminate(BOB, day("09-30"));
        at("09-30T14:50");
        assertThat(feeds.run(source, "")).contains("000015 upsert {active:true}");
        at("09-30T15:00");
        assertThat(feeds.run(source, ""))
                .containsExactly("000015 upsert termination 2026-09-30 [active] {active:false}");
        at("10-01T02:00");
        assertThat(feeds.run(source, "")).isEmpty();
        at("10-01T09:00");
        assertThat(feeds.run(source, ""))
                .containsExactly("000016 upsert termination 2026-09-30 [active] {active:false}");
    }

    @Test
    void aJoinerIsAnnouncedPostponedAndRescinded() {
        String source = "changes: {since: now, events: [hire]}, select: [status], options: {lookAheadDays: 7}";
        feeds.run(source, "");
        Transaction hire = edit.hire(day("09-28"));
        assertThat(feeds.run(source, "")).containsExactly("000031 announcement hire 2026-09-28 {status:active}");
        edit.move(hire, day("09-30"));
        assertThat(feeds.run(source, ""))
                .containsExactly(
                        "000031 announcement postponed 2026-09-30 {event:hire,effectiveDate:2026-09-28} {status:active}");
        edit.rescind(hire);
        edit.hire(day("09-20"));
        assertThat(feeds.run(source, ""))
                .containsExactly(
                        "000031 announcement rescinded 2026-09-30 {event:hire,effectiveDate:2026-09-30}",
                        "000032 upsert hire 2026-09-20 {status:active}");
    }

    @Test
    void aNewNameOfAManagerOrDepartmentArrivesInTheNextRun() {
        String source = "changes: true, select: [managerName, department], where: \"employeeId = '000015'\"";
        feeds.run(source, "");
        at("09-26T12:00");
        int manager = job(ANN).manager();
        edit.change(
                manager,
                day("09-26"),
                feeds.company.worker(manager, day("09-26")).personal().withName("Mia", "Roth"));
        assertThat(feeds.run(source, ""))
                .singleElement()
                .asString()
                .startsWith("000015 upsert change [managerName] {managerName:Mia Roth,");
        at("10-05T12:00");
        edit.rename(job(ANN).department(), day("10-01"), "Research");
        assertThat(feeds.run(source, ""))
                .containsExactly("000015 upsert change [department] {managerName:Mia Roth,department:Research}");
    }

    @Test
    void managersComeBeforeTheirReports() {
        edit.change(1, day("09-01"), job(1).withManager(ANN));
        edit.change(ANN, day("09-01"), job(ANN).withManager(25));
        String source = "changes: true, select: [managerId], options: {managersFirst: true}";
        for (List<JsonNode> changes : feeds.runEach(source, "", TwoVendorFeeds.request(""))) {
            assertThat(changes)
                    .extracting(change -> change.path("key").asText())
                    .hasSize(29)
                    .containsSubsequence("000001", "000026", "000015", "000002");
        }
    }

    @Test
    void anIntelligentServicesEventSendsThePersonOfItsUser() {
        String source = "changes: true, select: [active]";
        String on = "on: left";
        feeds.runOne("successfactors", source, on, TwoVendorFeeds.request(""));
        at("09-26T12:00");
        edit.terminate(17, day("09-20"));
        at("09-26T12:01");
        PushedEvent event = new PushedEvent("e", "left", Optional.empty(), Map.of("userId", "000019"));
        assertThat(feeds.runOne("successfactors", source, on, RunRequest.after(event, new Trigger("event", "tenant"))))
                .extracting(change -> change.path("key").asText() + change.path("changed") + change.path("record"))
                .containsExactly("000018[\"active\"]{\"active\":false}");
        assertThat(feeds.runOne("successfactors", source, on, TwoVendorFeeds.request("")))
                .extracting(change -> change.path("event").asText())
                .containsExactly("termination");
    }

    @ParameterizedTest
    @ValueSource(ints = 1)
    void randomHistoriesGiveTheCompanysOwnEvents(int seed) {
        JoinersAndLeavers careers = new JoinersAndLeavers(feeds.company, new Random(seed));
        String source = "changes: true, select: [active, jobTitle]";
        Map<String, String> target = new TreeMap<>();
        apply(feeds.run(source, ""), target);
        int events = 0;
        for (int round = 0; round < 5; round++) {
            Instant lastRun = feeds.clock.instant();
            feeds.clock.advance(Duration.ofHours(29));
            careers.edit();
            feeds.clock.advance(Duration.ofHours(20));
            List<String> changes = feeds.run(source, "");
            apply(changes, target);
            List<String> expected = careers.joinersAndLeaversSince(lastRun);
            assertThat(joinersAndLeavers(changes)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(target).containsAllEntriesOf(careers.records(Optional.empty()));
            events += expected.size();
        }
        assertThat(events).isPositive();
    }

    @ParameterizedTest
    @ValueSource(ints = 3)
    void randomHistoriesLeaveEachPeriodAsTheCompanyHasIt(int seed) {
        JoinersAndLeavers careers = new JoinersAndLeavers(feeds.company, new Random(seed));
        String source = MONTHLY + "select: [active, jobTitle]";
        Map<String, String> target = new TreeMap<>();
        apply(feeds.run(source, "2026-09"), target);
        for (String period : List.of("2026-09", "2026-10", "2026-10", "2026-11")) {
            feeds.clock.advance(Duration.ofDays(3));
            careers.edit();
            apply(feeds.run(source, period), target);
            assertThat(target)
                    .containsAllEntriesOf(
                            careers.records(Optional.of(YearMonth.parse(period).atEndOfMonth())));
        }
        assertThat(feeds.run(source, "2026-11")).isEmpty();
    }

    private static void apply(List<String> changes, Map<String, String> target) {
        changes.forEach(change -> target.compute(
                change.substring(0, 6),
                (id, old) -> change.contains(" delete ") ? null : change.substring(change.lastIndexOf('{'))));
    }

    private static List<String> joinersAndLeavers(List<String> changes) {
        return changes.stream()
                .map(change -> change.split(" "))
                .filter(words -> words[2].matches("hire|rehire|termination"))
                .map(words -> String.join(" ", words[0], words[2], words[3]))
                .toList();
    }
}
