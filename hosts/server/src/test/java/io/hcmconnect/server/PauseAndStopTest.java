package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PauseAndStopTest extends Served {
    private static final String HOURLY = FLOW + "timeZone: UTC\nschedule: 0 * * * *\non: [hire]\n";
    private static final String PAUSE = "/api/flows/staff/pause";

    @BeforeEach
    void schedule() throws IOException {
        write("staff.yaml", HOURLY);
        settle();
    }

    @Test
    void aPausedFlowRunsOnlyOnRequestEvenAfterARestart() {
        sender.send("PUT", PAUSE, "").is(403);
        operator.send("PUT", PAUSE, "").is(200);
        sender.send("POST", "/api/flows/staff/events", "e1 hire 001").is(200);
        pass(Duration.ofHours(5));
        start();
        settle();

        Client.Answer flow = builder.send("PUT", PAUSE, "").is(200);
        assertThat(flow.json().get("paused")).hasToString("{\"by\":\"operator\",\"at\":\"2026-03-10T12:00:30Z\"}");
        assertThat(flow.json().has("nextRun")).isFalse();
        assertThat(flow.at("/overdue")).isEqualTo("false");
        assertThat(flow.at("/waitingEvents")).isEqualTo("1");
        assertThat(sent).isEmpty();

        operator.post("/api/flows/staff/runs", "{}").is(200);
        assertThat(sent).hasSize(2);
    }

    @Test
    void resumingRunsTheEventsThatWaitedAndSkipsTheTimesThatPassed() {
        operator.send("PUT", PAUSE, "").is(200);
        sender.send("POST", "/api/flows/staff/events", "e1 hire 001").is(200);
        pass(Duration.ofHours(5));

        assertThat(operator.send("DELETE", PAUSE, "").is(200).at("/nextRun")).isEqualTo("2026-03-10T18:00:00Z");
        settle();
        assertThat(flow().each("/recent", "/trigger")).containsExactly("event");
    }

    @Test
    void resumingAFlowThatIsNotPausedSkipsNothing() {
        synchronized (server().api().scheduler()) {
            pass(Duration.ofHours(1));
            operator.send("DELETE", PAUSE, "").is(200);
        }
        settle();

        assertThat(sent).hasSize(2);
    }

    @Test
    void aPauseHoldsBackAScheduledRunThatWasQueued() throws InterruptedException {
        runAndHold();
        pass(Duration.ofHours(1));
        tick();
        operator.send("PUT", PAUSE, "").is(200);
        staff.authenticator.countDown();
        settle();

        assertThat(flow().each("/recent", "/trigger")).containsExactly("request");
    }

    @Test
    void aPauseFollowsARenamedFlow() throws IOException {
        operator.send("PUT", PAUSE, "").is(200);
        write("staff.yaml", HOURLY.replace("name: staff", "name: people\nrenamedFrom: staff"));
        settle();

        assertThat(flow().at("/paused/by")).isEqualTo("operator");
    }

    @Test
    void aStoppedScheduledRunNamesWhoStoppedItAndTheNextSendsEverything() throws InterruptedException {
        holdReads();
        pass(Duration.ofHours(1));
        tick();
        staff.arrived.acquire();
        String job = "/api/jobs/" + flow().at("/job/id");

        sender.send("DELETE", job, "").is(403);
        operator.send("DELETE", job, "").is(202);
        settle();
        assertThat(operator.get(job).at("/error")).isEqualTo("Stopped by operator.");
        assertThat(flow().each("/recent", "/failure")).containsExactly("Stopped by operator.");
        assertThat(flow().json().has("retryAt")).isFalse();
        operator.send("DELETE", job, "").is(409);
        operator.send("DELETE", "/api/jobs/none", "").is(404);

        staff.authenticator.countDown();
        pass(Duration.ofHours(1));
        settle();
        assertThat(sent).hasSize(2);
    }

    @Test
    void stoppingOneJobLeavesTheOthersAndIsNotUndoneByARestart() throws InterruptedException {
        String running = runAndHold();
        String stopped = resend("001");
        String kept = resend("002");

        assertThat(operator.send("DELETE", stopped, "").is(202).at("/error")).isEqualTo("Stopped by operator.");
        operator.send("DELETE", running, "").is(202);
        staff.arrived.acquire();
        staff.authenticator.countDown();
        settle();
        assertThat(operator.get(kept).at("/state")).isEqualTo("complete");

        start();
        settle();
        assertThat(sent).singleElement().asString().contains("people/002");
    }

    private String runAndHold() throws InterruptedException {
        holdReads();
        String job = operator.post("/api/flows/staff/runs", "{'wait':false}").header("Location");
        staff.arrived.acquire();
        return job;
    }

    private String resend(String id) {
        return operator.post("/api/flows/staff/resend", "{'wait':false,'ids':['" + id + "']}")
                .header("Location");
    }

    private Client.Answer flow() {
        return operator.get("/api/flows/staff");
    }
}
