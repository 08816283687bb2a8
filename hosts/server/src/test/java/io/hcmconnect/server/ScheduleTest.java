package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.sync.state.FeedLease;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest extends Served {
    private static final String HOURLY = FLOW + "timeZone: Europe/Berlin\nschedule: 0 * * * *\n";

    @BeforeEach
    void schedule() throws IOException {
        write("staff.yaml", HOURLY);
        settle();
    }

    @Test
    void aNewFlowWaitsForItsTimeAndRunsOnce() {
        Client.Answer flow = operator.get("/api/flows/staff").is(200);
        assertThat(flow.at("/nextRun")).isEqualTo("2026-03-10T13:00:00Z");
        assertThat(flow.at("/health")).isEqualTo("new");

        pass(Duration.ofHours(1));
        settle();

        flow = operator.get("/api/flows/staff");
        assertThat(flow.each("/recent", "/trigger")).containsExactly("schedule");
        assertThat(flow.at("/nextRun")).isEqualTo("2026-03-10T14:00:00Z");
        assertThat(flow.at("/health")).isEqualTo("healthy");
        assertThat(sent).hasSize(2);
    }

    @Test
    void downtimeIsMadeUpForByOneRun() {
        stop();
        pass(Duration.ofDays(3));
        start();
        settle();
        start();
        settle();

        assertThat(statuses()).containsExactly("complete");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "timeZone: UTC\nschedule: 0 3 * * *\n", "timeZone: Asia/Tokyo\nschedule: 0 3 * * *\n"})
    void aScheduleThatIsPutBackAfterItsTimeWaitsForTheNext(String meanwhile) throws IOException {
        write("staff.yaml", FLOW + meanwhile);
        settle();
        pass(Duration.ofHours(2));
        write("staff.yaml", HOURLY);
        settle();

        assertThat(statuses()).isEmpty();
        assertThat(operator.get("/api/flows/staff").at("/nextRun")).isEqualTo("2026-03-10T15:00:00Z");
    }

    @Test
    void aNewZoneDoesNotMakeUpForATimeThatHasPassedThere() throws IOException {
        write("staff.yaml", FLOW + "schedule: 0 15 * * *\ntimeZone: UTC\n");
        settle();
        pass(Duration.ofHours(2));
        write("staff.yaml", FLOW + "schedule: 0 15 * * *\ntimeZone: Europe/Athens\n");
        settle();

        assertThat(statuses()).isEmpty();
        assertThat(operator.get("/api/flows/staff").at("/nextRun")).isEqualTo("2026-03-11T13:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"PT50S, 1", "PT5M, 0"})
    void aFileThatIsAwayAtItsTimeRunsOnlyIfItIsBackAtOnce(Duration away, int runs) throws IOException {
        pass(Duration.ofMinutes(59));
        Files.delete(folder.resolve("staff.yaml"));
        tick();
        pass(away);
        write("staff.yaml", HOURLY);
        settle();

        assertThat(statuses()).hasSize(runs);
    }

    @Test
    void runsNeverOverlap() throws InterruptedException {
        holdReads();
        pass(Duration.ofHours(1));
        tick();
        staff.arrived.acquire();
        for (int i = 0; i < 3; i++) {
            pass(Duration.ofHours(1));
            tick();
        }
        operator.post("/api/flows/staff/runs", "{}").is(409);
        assertThat(staff.reads).hasValue(1);

        staff.authenticator.countDown();
        settle();
        assertThat(statuses()).containsExactly("complete", "complete");
    }

    @Test
    void aResendDoesNotHideThatTheScheduledRunFailed() {
        staff.goDown();
        pass(Duration.ofHours(1));
        settle();
        assertThat(statuses()).containsExactly("failed");

        staff.recover();
        operator.post("/api/flows/staff/resend", "{'ids':['001']}").is(200);
        assertThat(operator.get("/api/flows/staff").at("/health")).isEqualTo("failing");

        pass(Duration.ofHours(1));
        settle();
        assertThat(operator.get("/api/flows/staff").at("/health")).isEqualTo("healthy");
    }

    @Test
    void aRunThatAnotherProcessIsInTheWayOfComesLater() {
        try (FeedLease ignored = server().api().store().lease("staff")) {
            pass(Duration.ofHours(1));
            settle();
        }
        assertThat(sent).isEmpty();

        pass(Duration.ofSeconds(30));
        settle();
        assertThat(statuses()).containsExactly("complete");
    }

    @Test
    void aRunThatShutdownInterruptsIsMadeUpFor() throws InterruptedException {
        holdReads();
        pass(Duration.ofHours(1));
        tick();
        staff.arrived.acquire();
        stop();
        await(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().matches("hcm-flow|hcm-scheduler|qtp.*")));

        staff.authenticator.countDown();
        start();
        settle();
        assertThat(statuses()).containsExactly("complete", "failed");
    }

    @Test
    void aBrokenFileStopsNoOtherAndAnEditIsPickedUp() throws IOException {
        write("broken.yaml", HOURLY.replace("staff", "broken").replace("schedule", "shedule"));
        write("garbled.yaml", "source: [\n");
        pass(Duration.ofHours(1));
        settle();

        Client.Answer flows = operator.get("/api/flows");
        assertThat(flows.each("/flows", "/health")).containsExactly("broken", "broken", "healthy");
        assertThat(flows.at("/flows/0/mistakes/0/line")).isEqualTo("10");
        operator.post("/api/flows/broken/runs", "{}").is(409);

        write("broken.yaml", HOURLY.replace("staff", "broken").replace("0 *", "30 *"));
        assertThat(operator.get("/api/flows/broken").at("/nextRun")).isEqualTo("2026-03-10T13:30:00Z");
    }

    @Test
    void twoFilesOfOneNameDoNotShareAWatermark() throws IOException {
        write("copy.yaml", HOURLY);

        assertThat(operator.get("/api/flows").each("/flows", "/mistakes/0/problem"))
                .hasSize(2)
                .allMatch(problem -> problem.contains("the same name"));
    }

    private List<String> statuses() {
        return operator.get("/api/flows/staff/runs").each("/runs", "/status");
    }
}
