package io.hcmconnect.acceptance.employee;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.tenants.company.Editor;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.company.Worker;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Changes that a feed must find, and days that a period must keep apart. */
class FeedCasesTest {
    private static final int ANN = 14;
    private static final LocalDate MARCH_1 = LocalDate.of(2026, 3, 1);
    private static final String POSITION =
            "Worker_Data/Employment_Data/Worker_Job_Data[Primary_Job=true]/Position_Data/";
    private static final String JOB = "employmentNav/jobInfoNav/";

    private final TwoTenants tenants = new TwoTenants(
            30,
            1,
            Map.of(
                    "employee.fields.positionId", POSITION + "Business_Title",
                    "employee.fields.site", POSITION + "Business_Site_Summary_Data/Location_Reference/Location_ID",
                    "employee.fields.badge", "Worker_Data/No_Such_Data"),
            Map.of(
                    "employee.fields.positionId", JOB + "jobTitle",
                    "employee.fields.site", JOB + "location",
                    "employee.fields.badge", JOB + "noSuchField"));

    private final Editor edit = tenants.company.edit();
    private final Worker ann = tenants.company.worker(ANN, MARCH_1);
    private final Fact.Job job = requireNonNull(ann.job()).withTitle("Lead").withLocation(site("TYO"));

    @AfterEach
    void stop() {
        tenants.close();
    }

    private static Organisation.Location site(String code) {
        return Organisation.LOCATIONS.stream()
                .filter(site -> site.code().equals(code))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aConnectionsOwnFieldsAreFollowedDayByDay() {
        edit.change(ANN, MARCH_1.minusDays(20), job);
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("positionId", "site", "badge"));
        feeds.forEach(FeedRuns::run);
        edit.change(ANN, MARCH_1, job.withTitle("Chief"));
        edit.change(ANN, MARCH_1.plusDays(3), job.withTitle("Chief").withLocation(site("MUC")));

        assertThat(feeds)
                .allSatisfy(feed -> assertThat(feed.run())
                        .containsExactly("000015 UPSERT CHANGE {positionId:Chief,site:TYO,badge:null}"));
        tenants.clock.set(Instant.parse("2026-03-04T12:00:00Z"));
        assertThat(feeds)
                .allSatisfy(feed ->
                        assertThat(feed.run()).contains("000015 UPSERT CHANGE {positionId:Chief,site:MUC,badge:null}"));
    }

    @Test
    void aConnectionsOwnFieldsHavePreviousValuesAndCanBeThePeriodsFilter() {
        Transaction promotion = edit.change(ANN, MARCH_1.minusDays(20), job);
        List<FeedRuns> feeds =
                tenants.feeds(query -> query.select("positionId", "badge").where("site = 'TYO'"));
        feeds.forEach(feed -> feed.run("2026-03"));
        edit.correct(promotion, job.withTitle("Chief"));
        edit.change(ANN, MARCH_1.plusDays(19), job.withTitle("Chief").withLocation(site("MUC")));

        for (FeedRuns feed : feeds) {
            assertThat(feed.run("2026-03"))
                    .containsExactly(
                            "000015 UPSERT CHANGE 2026-02-09 {positionId:Lead} {positionId:Chief,badge:null}",
                            "000015 DELETE EXITED 2026-03-20 {}");
            assertThat(feed.run("2026-03")).isEmpty();
        }
    }

    @Test
    void aCorrectedManagerComesWithTheFormerOnesName() {
        int newcomer = edit.hire(
                        MARCH_1.plusMonths(2), requireNonNull(ann.personal()).withName("Kim", "Late"))
                .worker();
        Transaction move = edit.change(ANN, MARCH_1.minusDays(20), job.withManager(newcomer));
        List<FeedRuns> feeds =
                tenants.feeds(query -> query.select("managerName").where("employeeId = '000015'"));
        feeds.forEach(feed -> feed.run("2026-03"));
        edit.correct(move, job.withManager(0));

        for (FeedRuns feed : feeds) {
            assertThat(feed.run("2026-03"))
                    .containsExactly(
                            "000015 UPSERT CHANGE 2026-02-09 {managerName:Kim Late} {managerName:Lukas van der Berg}");
        }
    }

    @Test
    void aRescindedHireComesWithEveryStandardValueThatItHad() {
        Transaction hire = edit.hire(MARCH_1.minusDays(20));
        String[] notOverridden = Stream.of(EmployeeField.values())
                .filter(field -> field != EmployeeField.POSITION_ID)
                .map(EmployeeField::fieldName)
                .toArray(String[]::new);
        List<FeedRuns> feeds =
                tenants.feeds(query -> query.select(notOverridden).where("employeeId = '000031'"));
        List<String> records = feeds.stream()
                .map(feed -> feed.run("2026-03").get(0).replaceFirst("^[^{]*", ""))
                .toList();
        edit.rescind(hire);

        for (int vendor = 0; vendor < feeds.size(); vendor++) {
            assertThat(feeds.get(vendor).run("2026-03"))
                    .filteredOn(change -> change.startsWith("000031"))
                    .containsExactly("000031 DELETE RESCINDED 2026-02-09 "
                            + records.get(vendor).replaceAll(",\\w+:null", ""));
        }
    }

    @Test
    void aRehireOnTheDayAfterTheLastIsANewHireDateAndNoLeaver() {
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("status", "hireDate"));
        feeds.forEach(feed -> feed.run("2026-03"));
        edit.terminate(ANN, MARCH_1.plusDays(13));
        edit.rehire(ANN, MARCH_1.plusDays(14));

        for (FeedRuns feed : feeds) {
            assertThat(feed.run("2026-03"))
                    .singleElement()
                    .asString()
                    .matches(
                            "000015 UPSERT CHANGE 2026-03-15 \\{hireDate:[-\\d]+} \\{status:active,hireDate:2026-03-15}");
        }
    }

    @Test
    void aComingRehireChangesNothingBeforeItsOwnPeriod() {
        Fact.Pay pay = requireNonNull(ann.pay());
        edit.change(ANN, MARCH_1.minusDays(20), pay.withAmount(BigDecimal.valueOf(101)));
        List<FeedRuns> feeds = tenants.feeds(
                query -> query.select("status", "terminationDate", "basePay").where("employeeId = '000015'"));
        feeds.forEach(feed -> feed.run("2026-03"));
        edit.terminate(ANN, MARCH_1.plusDays(14));
        edit.correct(edit.rehire(ANN, MARCH_1.plusMonths(1)), pay.withAmount(BigDecimal.valueOf(202)));

        for (FeedRuns feed : feeds) {
            assertThat(feed.run("2026-03"))
                    .singleElement()
                    .asString()
                    .startsWith("000015 UPSERT TERMINATION 2026-03-15")
                    .endsWith("{status:terminated,terminationDate:2026-03-15,basePay:101}");
            assertThat(feed.run("2026-04"))
                    .singleElement()
                    .asString()
                    .startsWith("000015 UPSERT REHIRE 2026-04-01")
                    .endsWith("{status:active,terminationDate:null,basePay:202}");
        }
    }

    @Test
    void missingMiddleNamesAreRemarkedOnOnlyIfTheyWereAskedFor() {
        for (FeedRuns feed : tenants.feeds(query -> query)) {
            assertThat(feed.run()).isNotEmpty();
            assertThat(feed.remarks).noneMatch(remark -> remark.contains("'middleName'"));
        }
        for (FeedRuns feed : tenants.feeds(query -> query.select("middleName"))) {
            feed.run();
            assertThat(feed.remarks).anyMatch(remark -> remark.contains("'middleName'"));
        }
    }

    /** It is 2 March in both services, and 3 March in Tokyo. */
    @Test
    void aHireThatOnlyTokyoHadReachedIsRescinded() {
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("status"));
        Transaction hire = edit.hire(MARCH_1.plusDays(2), job);
        assertThat(feeds).allSatisfy(feed -> assertThat(feed.run()).contains("000031 UPSERT {status:active}"));

        edit.rescind(hire);

        assertThat(feeds).allSatisfy(feed -> assertThat(feed.run()).contains("000031 DELETE RESCINDED 2026-03-03"));
    }

    @Test
    void aLeaverWhoseDayEndsByABackDatedMoveHasATermination() {
        edit.change(ANN, MARCH_1.minusDays(20), job.withLocation(site("SFO")));
        edit.terminate(ANN, MARCH_1.plusDays(1));
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("status"));
        assertThat(feeds).allSatisfy(feed -> assertThat(feed.run()).contains("000015 UPSERT {status:active}"));

        edit.change(ANN, MARCH_1.minusDays(10), job);

        assertThat(feeds)
                .allSatisfy(feed ->
                        assertThat(feed.run()).contains("000015 UPSERT TERMINATION 2026-03-02 {status:terminated}"));
    }

    /** As in a rehearsal of a past month with {@code hcm simulate --start}. */
    @Test
    void compoundEmployeesThreeMonthsCountFromTheTenantsTime() {
        try (HcmClient aYearAhead = SuccessFactorsClient.builder()
                .settings(tenants.successFactors.passwordSettings())
                .clock(Clock.offset(tenants.clock, Duration.ofDays(365)))
                .build()) {
            FeedRuns feed = new FeedRuns(tenants.clock, aYearAhead, query -> query.select("active"));
            feed.run("2026-03");
            edit.terminate(ANN, MARCH_1.plusDays(14));

            assertThat(feed.run("2026-03"))
                    .containsExactly("000015 UPSERT TERMINATION 2026-03-15 {active:true} {active:false}");
        }
    }

    @Test
    void aManagersNameThatOnlyTokyoHadReachedIsTakenBack() {
        edit.change(ANN, MARCH_1.minusDays(20), job);
        Fact.Personal manager = tenants.company.worker(job.manager(), MARCH_1).personal();
        Transaction renaming = edit.change(job.manager(), MARCH_1.plusDays(2), manager.withName("Mia", "Roth"));
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("managerName"));
        assertThat(feeds).allSatisfy(feed -> assertThat(feed.run()).contains("000015 UPSERT {managerName:Mia Roth}"));

        edit.rescind(renaming);

        assertThat(feeds)
                .allSatisfy(feed -> assertThat(feed.run())
                        .contains("000015 UPSERT CHANGE {managerName:%s}".formatted(manager.fullName())));
    }
}
