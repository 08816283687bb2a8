package io.hcmconnect.workday;

import static io.hcmconnect.workday.Tenants.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Change.Event;
import io.hcmconnect.tenants.company.Career;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Transaction;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkerEventsTest extends FeedRig {
    @Test
    void aContractorWhoBecomesAnEmployeeIsTwoRecords() {
        query = client.query("Get_Workers").select("employeeId", "active");
        int contractor = Career.CONTRACTOR.firstIndex();
        run();
        int employee = edit().convertToEmployee(contractor, today).worker();
        String record = "{'employeeId':'" + identity(contractor).workerId() + "','active':";

        List<Change> changes = run();

        assertThat(about(contractor, changes)).containsExactly("UPSERT TERMINATION 2019-04-29 " + record + "false}");
        assertThat(about(employee, changes)).containsExactly("UPSERT HIRE 2019-04-30 " + record + "true}");
    }

    @Test
    void everyEventBetweenTwoRunsComesInOrder() {
        query = client.query("Get_Workers").select("active");
        run();
        edit().terminate(ANN, today.plusDays(1));
        edit().rehire(ANN, today.plusDays(4));
        edit().terminate(ANN, today.plusDays(5));
        edit().rehire(ANN, today.plusDays(6));
        int brief = edit().hire(today.plusDays(1)).worker();
        edit().terminate(brief, today.plusDays(2));

        List<Change> changes = runOnDay(7);

        assertThat(about(ANN, changes))
                .containsExactly(
                        "UPSERT TERMINATION 2019-05-01 {'active':true}",
                        "UPSERT REHIRE 2019-05-04 {'active':true}",
                        "UPSERT TERMINATION 2019-05-05 {'active':true}",
                        "UPSERT REHIRE 2019-05-06 {'active':true}");
        assertThat(about(brief, changes))
                .containsExactly(
                        "UPSERT HIRE 2019-05-01 {'active':false}", "UPSERT TERMINATION 2019-05-02 {'active':false}");
    }

    @Test
    void aFeedOfLeaversGetsWhoeverHasReturnedSinceEvenIfTheirLeavingCommittedLate() {
        query = client.query("Get_Workers").select("active");
        events = new Event[] {Event.TERMINATION};
        runFromNow();
        edit().committingAfter(Duration.ofMinutes(5)).terminate(BOB, today.minusDays(9));
        assertThat(run()).isEmpty();
        clock.advance(Duration.ofHours(1));
        edit().rehire(BOB, today);
        edit().terminate(ANN, today.minusDays(5));
        edit().rehire(ANN, today.minusDays(2));

        List<Change> changes = run();

        assertThat(about(ANN, changes)).containsExactly("UPSERT TERMINATION 2019-04-25 {'active':true}");
        assertThat(about(BOB, changes)).containsExactly("UPSERT TERMINATION 2019-04-21 {'active':true}");
    }

    @Test
    void aRescindedRehireIsNamedOnceAndLeavesALeaver() {
        query = client.query("Get_Workers").select("active");
        edit().terminate(ANN, today.minusDays(5));
        Transaction rehire = edit().rehire(ANN, today);
        runOnDay(1);
        clock.advance(Duration.ofHours(1));
        edit().rescind(rehire);
        String left = "UPSERT TERMINATION 2019-04-25 {'active':false}";

        assertThat(about(ANN, run())).containsExactly("UPSERT RESCINDED 2019-04-30 {'active':false}", left);
        assertThat(about(ANN, run())).containsExactly(left);
    }

    @Test
    void aLeavingThatCannotBeReadComesWithoutItsDay() {
        query = client.query("Get_Workers").select("active");
        run();
        Fact.Job job = job(ANN);
        retitle(ANN, today.plusDays(1), "Tab" + (char) 0x0B);
        edit().terminate(ANN, today.plusDays(2));
        edit().rehire(ANN, today.plusDays(4));
        edit().change(ANN, today.plusDays(4), job);

        assertThat(about(ANN, runOnDay(5)))
                .containsExactly("UPSERT TERMINATION {'active':true}", "UPSERT REHIRE 2019-05-04 {'active':true}");
    }

    @Test
    void whatIsUndoneAfterItTookEffectIsNamed() {
        query = client.query("Get_Workers").select("active");
        run();
        Transaction noShow = edit().hire(today);
        Transaction late = edit().hire(today);
        Transaction mistake = edit().terminate(ANN, today.minusDays(1));
        int leaver = Career.LEAVER.firstIndex();
        edit().rehire(leaver, today);
        assertThat(about(leaver, run())).containsExactly("UPSERT REHIRE 2019-04-30 {'active':true}");
        edit().rescind(noShow);
        edit().move(late, today.plusDays(9));
        edit().rescind(mistake);

        List<Change> changes = run();

        assertThat(about(noShow.worker(), changes)).containsExactly("UPSERT RESCINDED 2019-04-30 {'active':false}");
        assertThat(about(late.worker(), changes)).containsExactly("UPSERT POSTPONED 2019-05-09 {'active':false}");
        assertThat(about(ANN, changes)).containsExactly("UPSERT RESCINDED 2019-04-29 {'active':true}");
    }

    @Test
    void aFeedOfEventsFailsWithoutThePermissionToTellThem() {
        events = new Event[] {Event.HIRE};
        runFromNow();
        edit().hire(today);
        tenant.quirks().withhold("Include_Employment_Information");

        assertThat(failure(Kind.PERMISSION, this::run)).hasMessageContaining("employment information");
    }
}
