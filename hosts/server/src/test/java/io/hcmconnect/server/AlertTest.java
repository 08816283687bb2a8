package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.sync.state.FeedLease;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AlertTest extends Served {
    private static final String HOOKED = FLOW + "timeZone: UTC\nwebhook: connections/chat.yaml\n";
    private static final String DAILY = HOOKED + "schedule: 0 13 * * *\n";
    private static final String RUNS = "/api/flows/staff/runs";

    /** Stands in for the webhook while it is set, and refuses everything. */
    private volatile @Nullable HttpServer refusing;

    @BeforeEach
    void schedule() throws IOException {
        write("connections/chat.yaml", "url: http://localhost/\n");
        write("staff.yaml", DAILY);
        settle();
    }

    @Override
    public ConnectionContext endpoint(String name) {
        HttpServer chat = refusing;
        return chat != null && name.contains("chat")
                ? ConnectionContext.of(
                        Map.of("url", "http://127.0.0.1:" + chat.getAddress().getPort() + "/" + SECRET))
                : super.endpoint(name);
    }

    @AfterEach
    void stopRefusing() {
        Optional.ofNullable(refusing).ifPresent(chat -> chat.stop(0));
        refusing = null;
    }

    @Test
    void aFailureIsToldOnceAcrossRepeatsAndRestartsAndThenItsEnd() {
        staff.goDown();
        after(Duration.ofHours(1));
        after(Duration.ofMinutes(1));
        start();
        after(Duration.ofMinutes(2));
        operator.post(RUNS, "").is(502);
        assertThat(statuses()).containsExactly("failed");
        assertThat(text(0)).endsWith("The tenant is down. It is tried again at 2026-03-10T13:01:30Z.");

        staff.recover();
        operator.post("/api/flows/staff/resend", "{'ids':['001']}").is(200);
        assertThat(statuses()).containsExactly("failed");
        after(Duration.ofMinutes(4));
        assertThat(statuses()).containsExactly("failed", "recovered");

        staff.goDown();
        operator.post(RUNS, "").is(502);
        assertThat(statuses()).containsExactly("failed", "recovered", "failed");
    }

    @Test
    void anOutageThatTurnsIntoARefusalIsToldAgain() {
        staff.goDown();
        after(Duration.ofHours(1));
        staff.tamper = items -> {
            throw new ConnectorException(ConnectorException.Kind.AUTHENTICATION, "The password has expired.");
        };
        after(Duration.ofMinutes(1));
        operator.post(RUNS, "").is(502);

        assertThat(statuses()).containsExactly("failed", "failed");
        assertThat(text(1)).endsWith("The password has expired.");
    }

    @Test
    void alertsThatDidNotArriveGoAfterARestartAndInOrder() throws IOException {
        HttpServer chat = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        chat.start();
        refusing = chat;
        staff.goDown();
        after(Duration.ofHours(1));
        staff.recover();
        after(Duration.ofMinutes(1));
        assertThat(statuses()).isEmpty();
        assertThat(operator.get("/metrics").text()).contains("hcm_alerts_undelivered 2.0");
        assertThat(log)
                .anyMatch(line -> line.contains("An alert was not delivered"))
                .noneMatch(line -> line.contains(SECRET));

        stop();
        stopRefusing();
        start();
        assertThat(statuses()).isEmpty();
        after(Duration.ofMinutes(2));
        assertThat(statuses()).containsExactly("failed", "recovered");
    }

    @Test
    void aHeldRunIsToldOnceUntilItIsApproved() throws IOException {
        write("staff.yaml", HOOKED + """
                onDelete:
                  target: {rest: connections/crm.yaml, method: DELETE, path: "people/{change.key}"}
                skipUnchanged: true
                brake: {deletes: 1, emptied: off}
                """);
        staff.people.put("003", "Cy");
        operator.post(RUNS, "").is(200);
        staff.people.keySet().retainAll(List.of("001"));
        operator.post(RUNS, "").is(409);
        String run = operator.post(RUNS, "").is(409).at("/receipts/0/run");
        assertThat(statuses()).containsExactly("held");

        operator.post(RUNS, "{'approve':" + run + "}").is(200);
        assertThat(statuses()).containsExactly("held", "recovered");
    }

    @Test
    void aRunThatHangsIsOverdueAndStoppingItIsNoFailure() throws InterruptedException {
        holdReads();
        String job = operator.post(RUNS, "{'wait':false}").header("Location");
        staff.arrived.acquire();
        operator.send("PUT", "/api/flows/staff/pause", "").is(200);
        pass(Duration.ofMinutes(59));
        assertThat(statuses()).isEmpty();
        pass(Duration.ofMinutes(2));
        assertThat(statuses()).containsExactly("overdue");
        assertThat(operator.get("/api/flows/staff").at("/overdue")).isEqualTo("true");

        operator.send("DELETE", job, "").is(202);
        after(Duration.ofDays(2));
        assertThat(statuses()).containsExactly("overdue", "recovered");
    }

    @Test
    void aScheduleThatDowntimeKeptFromFiringIsOverdue() {
        stop();
        pass(Duration.ofDays(2));
        start();
        settle();

        assertThat(statuses()).containsExactly("overdue", "recovered");
        assertThat(text(0)).isEqualTo("staff: The run that was due at 2026-03-10T13:00:00Z has not begun.");
    }

    @Test
    void theSettingsSayWhenARunIsOverdueAndWhoHearsOfAFlowWithoutAWebhook() throws IOException {
        write("settings/alerts.yaml", "overdueAfter: 10m\nwebhook: connections/chat.yaml\n");
        write("staff.yaml", DAILY.replaceFirst("webhook.*\n", ""));
        start();
        try (FeedLease ignored = server().api().store().lease("staff")) {
            after(Duration.ofMinutes(65));
            assertThat(statuses()).isEmpty();
            after(Duration.ofMinutes(10));
            assertThat(statuses()).containsExactly("overdue");
        }
    }

    @Test
    void aBrokenFileIsToldOnceWhenItHoldsUpARun() throws IOException {
        write("staff.yaml", "source: [\n");
        assertThat(statuses()).isEmpty();
        after(Duration.ofHours(1));
        start();
        after(Duration.ofDays(2));
        assertThat(statuses()).containsExactly("broken");
        assertThat(text(0)).contains("The flow staff is broken");

        write("staff.yaml", DAILY);
        alert();
        settle();
        assertThat(statuses()).containsExactly("broken", "recovered");
        assertThat(operator.get(RUNS).each("/runs", "/status")).containsExactly("complete");
    }

    @Test
    void anEventForSomebodyUnknownIsToldOnceHoweverOftenItIsTried() throws IOException {
        write("staff.yaml", HOOKED + "on: [hire]\n");
        sender.send("POST", "/api/flows/staff/events", "e1 hire 009").is(200);
        settle();
        after(Duration.ofMinutes(5));
        assertThat(statuses()).hasSize(1);

        staff.people.put("009", "Di");
        after(Duration.ofMinutes(5));
        assertThat(statuses()).hasSize(2).endsWith("recovered");
    }

    @Test
    void eachNewlyParkedRecordIsToldOnce() throws IOException {
        write("staff.yaml", HOOKED.replace("name: name", "name: int(name)"));
        operator.post(RUNS, "").is(207);
        operator.post(RUNS, "").is(207);
        staff.people.put("003", "Cy");
        operator.post(RUNS, "").is(207);

        assertThat(alerts())
                .extracting(alert -> alert.path("newlyParked").asInt())
                .containsExactly(2, 1);
    }

    @Test
    void eachPersonWhoWaitsPastTheirDateIsToldOnce() throws IOException {
        write("staff.yaml", HOOKED.replace("Person", "Starter") + "once: true\nwaitUntil: name == 'Ready'\n");
        staff.starts.put("001", "2026-03-11");
        staff.starts.put("002", "2026-03-13");
        runAfter(0);
        assertThat(statuses()).isEmpty();

        runAfter(1);
        start();
        runAfter(1);
        assertThat(statuses()).containsExactly("waiting");
        assertThat(text(0)).endsWith("their date has come: 001 (2026-03-11).");

        runAfter(1);
        assertThat(text(1)).endsWith("their date has come: 002 (2026-03-13).");
        staff.people.put("001", "Ready");
        runAfter(1);
        assertThat(statuses()).hasSize(2);
        staff.people.put("002", "Ready");
        runAfter(1);
        assertThat(statuses()).containsExactly("waiting", "waiting", "recovered");
    }

    private void runAfter(int days) {
        pass(Duration.ofDays(days));
        operator.post(RUNS, "").is(200);
    }

    private void after(Duration time) {
        pass(time);
        settle();
        alert();
    }

    private List<JsonNode> alerts() {
        alert();
        return sent.stream()
                .filter(line -> line.startsWith("POST"))
                .map(line -> JsonTrees.read(Json.of(line.substring(line.indexOf('{')))))
                .toList();
    }

    private List<String> statuses() {
        return alerts().stream().map(alert -> alert.path("status").asText()).toList();
    }

    private String text(int index) {
        return alerts().get(index).path("text").asText();
    }
}
