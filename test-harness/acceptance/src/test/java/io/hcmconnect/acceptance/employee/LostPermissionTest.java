package io.hcmconnect.acceptance.employee;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.tenants.company.Career;
import io.hcmconnect.tenants.company.Editor;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.company.Worker;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A lost permission makes no leaver and no rescind, and loses no change. */
class LostPermissionTest {
    private static final int ANN = 14;
    private static final LocalDate MARCH_1 = LocalDate.of(2026, 3, 1);

    private final TwoTenants tenants = new TwoTenants(30, 1);
    private final Editor edit = tenants.company.edit();
    private final Worker ann = tenants.company.worker(ANN, MARCH_1);
    private final Fact.Job job = requireNonNull(ann.job());

    @AfterEach
    void stop() {
        tenants.close();
    }

    private void whileLost(String section, String entity, String field, Runnable runs) {
        tenants.workday.quirks().withhold(section);
        tenants.successFactors.odata().quirks().denyField(entity, field);
        runs.run();
        tenants.workday.quirks().grant(section);
        tenants.successFactors.odata().quirks().grantField(entity, field);
    }

    private static void assertStopped(Runnable run, String field) {
        assertThatThrownBy(run::run)
                .isInstanceOfSatisfying(
                        ConnectorException.class,
                        e -> assertThat(e.kind()).isEqualTo(ConnectorException.Kind.PERMISSION))
                .hasMessageContainingAll(field, "now nobody has");
    }

    @Test
    void aRiseWaitsWhilePayIsHidden() {
        Fact.Pay pay = requireNonNull(ann.pay());
        edit.change(ANN, MARCH_1, pay.withAmount(BigDecimal.valueOf(101)));
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("basePay"));
        feeds.forEach(feed -> feed.run("2026-03"));
        edit.change(ANN, MARCH_1.plusDays(9), pay.withAmount(BigDecimal.valueOf(111)));

        whileLost(
                "Include_Compensation",
                "EmpPayCompRecurring",
                "paycompvalue",
                () -> feeds.forEach(feed -> assertStopped(() -> feed.run("2026-03"), "basePay")));

        assertThat(feeds)
                .allSatisfy(feed -> assertThat(feed.run("2026-03"))
                        .containsExactly("000015 UPSERT CHANGE 2026-03-10 {basePay:101} {basePay:111}"));
    }

    @Test
    void nobodyLeavesAFilterOnAHiddenField() {
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("jobTitle")
                .where("departmentId = '%s'".formatted(job.department().code())));
        feeds.forEach(FeedRuns::run);
        edit.change(ANN, MARCH_1, job.withTitle("Chief"));

        whileLost(
                "Include_Organizations",
                "EmpJob",
                "department",
                () -> feeds.forEach(feed -> assertStopped(feed::run, "departmentId")));

        assertThat(feeds)
                .allSatisfy(feed -> assertThat(feed.run()).containsExactly("000015 UPSERT CHANGE {jobTitle:Chief}"));
    }

    @Test
    void aTerminationWaitsWhileTheStatusIsHidden() {
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("active"));
        feeds.forEach(FeedRuns::run);
        edit.terminate(ANN, MARCH_1.minusDays(5));

        tenants.workday.quirks().withhold("Include_Employment_Information");
        tenants.successFactors.odata().quirks().forbid("PicklistOption");
        feeds.forEach(feed -> assertStopped(feed::run, "status"));
        tenants.workday.quirks().grant("Include_Employment_Information");
        tenants.successFactors.odata().quirks().permit("PicklistOption");

        assertThat(feeds)
                .allSatisfy(feed ->
                        assertThat(feed.run()).containsExactly("000015 UPSERT TERMINATION 2026-02-24 {active:false}"));
    }

    @Test
    void aHiddenFieldThatIsOnlySelectedDoesNotKeepALeaverBack() {
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("lastName"));
        feeds.forEach(FeedRuns::run);
        edit.terminate(ANN, MARCH_1.minusDays(5));

        whileLost(
                "Include_Personal_Information",
                "PerPersonal",
                "lastName",
                () -> feeds.forEach(feed -> assertThat(feed.run())
                        .containsExactly("000015 UPSERT TERMINATION 2026-02-24 {lastName:null}")));
    }

    @Test
    void somebodyWhomOnlyCompoundEmployeeShowsIsNotRescinded() {
        FeedRuns daily = tenants.feeds(query -> query.select("jobTitle")).get(1);
        FeedRuns monthly = tenants.feeds(query -> query.select("jobTitle")).get(1);
        daily.run();
        monthly.run("2026-03");
        tenants.successFactors.odata().conceal(Set.of(ANN));
        edit.change(ANN, MARCH_1, job.withTitle("Chief"));

        assertThat(daily.run()).isEmpty();
        assertThat(monthly.run("2026-03")).isEmpty();
        assertThat(List.of(daily, monthly))
                .allSatisfy(feed -> assertThat(feed.remarks).anyMatch(remark -> remark.contains("target population")));
    }

    /** Ten people are too few to tell a lost permission by. */
    @Test
    void aRehireWhoseStatusODataHidesIsRejectedAndNotRescinded() {
        try (TwoTenants few = new TwoTenants(10, 1)) {
            int rehired = Career.REHIRE.firstIndex();
            FeedRuns feed = few.feeds(query -> query.select("jobTitle")).get(1);
            feed.run();
            Fact.Job held = requireNonNull(few.company.worker(rehired, MARCH_1).job());
            few.company.edit().change(rehired, MARCH_1, held.withTitle("Chief"));

            few.successFactors.odata().quirks().forbid("PicklistOption");
            assertThat(feed.run()).isEmpty();
            assertThat(feed.remarks).anyMatch(remark -> remark.matches("000004: .*Employee Status.*"));

            few.successFactors.odata().quirks().permit("PicklistOption");
            assertThat(feed.run()).containsExactly("000004 UPSERT CHANGE {jobTitle:Chief}");
        }
    }

    @Test
    void anAnnouncedJoinerWhoIsHiddenIsNotCalledOff() {
        Transaction hire = edit.hire(MARCH_1.plusDays(6));
        List<FeedRuns> feeds = tenants.feeds(query -> query.select("workerType").option("lookAheadDays", 7));
        assertThat(feeds)
                .allSatisfy(feed -> assertThat(feed.run()).anyMatch(one -> one.startsWith("000031 ANNOUNCEMENT HIRE")));

        tenants.company.conceal(Set.of(hire.worker()));
        for (FeedRuns feed : feeds) {
            assertThat(feed.run()).isEmpty();
            assertThat(feed.remarks).anyMatch(remark -> remark.contains("announcement stands"));
        }

        tenants.company.conceal(Set.of());
        edit.rescind(hire);
        assertThat(feeds)
                .allSatisfy(feed -> assertThat(feed.run()).contains("000031 ANNOUNCEMENT RESCINDED 2026-03-07"));
    }
}
