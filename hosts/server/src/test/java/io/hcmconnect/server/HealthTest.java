package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.FeedLease;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the server says of a flow is true, and comes with its cause. */
class HealthTest extends Served {
    private static final String STAFF = "/api/flows/staff";

    /** The settings of an endpoint at which nothing listens. */
    private volatile Map<String, String> closed = Map.of();

    @Test
    void anUnknownIdIsNotParkedAndTheReceiptNamesIt() {
        Client.Answer job = operator.post(STAFF + "/resend", "{'ids': ['999']}").is(207);

        assertThat(job.at("/receipts/0/counts/parked")).isEqualTo("0");
        assertThat(job.at("/receipts/0/counts/notFound")).isEqualTo("1");
        assertThat(job.at("/receipts/0/warnings/0")).startsWith("999 was not sent");
    }

    @Test
    void theCauseOfFailingOutlastsAResend() {
        staff.goDown();
        operator.post(STAFF + "/runs", "").is(502);
        staff.recover();
        operator.post(STAFF + "/resend", "{'ids': ['001']}").is(200);

        assertThat(operator.get(STAFF).at("/health")).isEqualTo("failing");
        assertThat(operator.get(STAFF).at("/failedRun/failure")).isEqualTo("The tenant is down.");
        operator.post(STAFF + "/runs", "").is(200);
        assertThat(operator.get(STAFF).json().has("failedRun")).isFalse();
    }

    @Test
    void aScheduledRunThatCannotStartIsNotHealthy() throws IOException {
        write("staff.yaml", FLOW + "timeZone: UTC\nschedule: 0 * * * *\n");
        operator.post(STAFF + "/runs", "").is(200);
        settle();

        try (FeedLease ignored = server().api().store().lease("staff")) {
            pass(Duration.ofHours(3));
            settle();
            assertThat(operator.get(STAFF).at("/health")).isEqualTo("attention");
        }
    }

    @Test
    void aFailureToConnectSaysWhoseItIs() throws IOException {
        staff.tamper = items -> {
            throw new ConnectorException(ConnectorException.Kind.NETWORK, "Cannot connect to hr.");
        };
        assertThat(operator.post(STAFF + "/runs", "").is(502).at("/receipts/0/failure"))
                .isEqualTo("The source failed. Cannot connect to hr.");

        staff.recover();
        for (String target :
                List.of("{sftp: connections/closed.yaml, path: a.csv}", "{rest: connections/closed.yaml}")) {
            write("connections/closed.yaml", "url: unused\n");
            write("staff.yaml", FLOW.replaceFirst("target: .*", "target: " + target));
            closed = target.contains("sftp")
                    ? Map.of(
                            "host",
                            "127.0.0.1",
                            "port",
                            freePort(),
                            "hostKey",
                            "SHA256:" + "A".repeat(43),
                            "username",
                            "u",
                            "password",
                            "p")
                    : Map.of("url", "http://127.0.0.1:" + freePort(), "http.retries", "0");
            assertThat(operator.post(STAFF + "/runs", "").is(502).at("/receipts/0/failure"))
                    .startsWith("The target failed. ")
                    .doesNotContain("source");
        }
    }

    private static String freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return String.valueOf(socket.getLocalPort());
        }
    }

    @Override
    public ConnectionContext endpoint(String name) {
        return name.contains("closed") ? ConnectionContext.of(closed) : super.endpoint(name);
    }

    @Test
    void aRunThatDiedSaysSo() {
        server().api()
                .store()
                .record(Receipt.empty(
                        "staff", Receipt.Kind.FULL_READ, Trigger.schedule(), Receipt.Status.RUNNING, Instant.EPOCH));

        assertThat(operator.get(STAFF).at("/failedRun/failure")).contains("ended in mid-run");
    }

    @Test
    void aSilentSourceIsNotHealthy() {
        operator.post(STAFF + "/runs", "").is(200);
        holdReads();
        operator.post(STAFF + "/runs", "{'wait': false}").is(202);
        staff.arrived.acquireUninterruptibly();

        pass(Duration.ofSeconds(59));
        assertThat(operator.get(STAFF).at("/job/elapsedMillis")).isEqualTo("59000");
        assertThat(operator.get(STAFF).at("/health")).isEqualTo("healthy");
        pass(Duration.ofSeconds(1));
        assertThat(operator.get(STAFF).at("/health")).isEqualTo("stalled");

        staff.authenticator.countDown();
        settle();
        assertThat(operator.get(STAFF).at("/health")).isEqualTo("healthy");
    }

    @Test
    void anEventThatIsGivenUpWhileItAwaitsItsTurnIsNotSent() throws IOException {
        write("staff.yaml", FLOW + "on: [hire]\n");
        holdReads();
        operator.post(STAFF + "/resend", "{'ids': ['001'], 'wait': false}").is(202);
        sender.post(STAFF + "/events", "e1 hire 002").is(200);
        tick();

        operator.send("DELETE", STAFF + "/events?id=e1", "").is(204);
        staff.authenticator.countDown();
        settle();

        assertThat(sent).singleElement().asString().startsWith("PUT /people/001");
        assertThat(operator.get(STAFF + "/events").each("/events", "/state")).containsExactly("given-up");
    }

    @Test
    void anEventThatIsBeingSentCannotBeGivenUp() throws IOException {
        write("staff.yaml", FLOW + "on: [hire]\n");
        holdReads();
        sender.post(STAFF + "/events", "e1 hire 002").is(200);
        staff.arrived.acquireUninterruptibly();

        operator.send("DELETE", STAFF + "/events?id=e1", "").is(409);
        staff.authenticator.countDown();
        settle();

        assertThat(operator.get(STAFF + "/events").each("/events", "/state")).containsExactly("done");
    }

    @Test
    void connectionsAreListedWithTheirFlowsAndChecked() {
        Client.Answer list = operator.get("/api/checks").is(200);
        assertThat(list.each("/connections", "/name"))
                .containsExactly("hr.yaml", "connections/crm.yaml", "connections/drop.yaml");
        assertThat(list.each("/connections", "/flows/0")).containsExactly("staff", "staff", "");

        Client.Answer service =
                operator.post("/api/checks", "{'name': 'connections/crm.yaml'}").is(200);
        assertThat(service.each("/findings", "/status")).contains("passed").doesNotContain("failed");
        assertThat(list.text() + service.text()).doesNotContain(SECRET);
        operator.post("/api/checks", "{'name': 'staff.yaml'}").is(404);
    }

    @Test
    void aSenderIsLedToTheSignInPage() {
        assertThat(sender.get("/").is(303).header("Location")).isEqualTo("/signin.html");
    }
}
