package io.hcmconnect.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.flows.endpoint.FolderResolver;
import io.hcmconnect.runtime.ConnectorHost;
import io.hcmconnect.server.HcmServer;
import io.hcmconnect.server.ListenerSettings;
import io.hcmconnect.server.ServerSettings;
import io.hcmconnect.server.access.PasswordHash;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.access.User;
import io.hcmconnect.server.access.UserFile;
import io.hcmconnect.spi.Json;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.successfactors.events.JobEventMessage;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example flows on a server, with a real connector and with connections set up as an administrator would. */
class ServerIT {
    private static final String PASSWORD = "correct horse battery";
    private static final int EMPLOYEE = 14;

    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static ConnectorHost host;
    private static final MovableClock CLOCK = MovableClock.at("2026-03-10T12:00:00Z");

    private final List<String> arrivals = new CopyOnWriteArrayList<>();
    private final DemoEndpoints target = new DemoEndpoints(arrivals::add);
    private final Company company = Company.of(20, 1, CLOCK);
    private final SuccessFactorsTenant tenant = SuccessFactorsTenant.start(company);
    private Path folder;
    private HcmServer server;

    @BeforeAll
    static void loadConnectors() {
        host = new ConnectorHost(FlowRig.connectors(), List.of(), Environment.SYSTEM, CLOCK);
    }

    @AfterAll
    static void closeConnectors() {
        host.close();
    }

    @BeforeEach
    void setUp(@TempDir Path temporary) throws IOException {
        folder = temporary;
        Built.connection(folder, tenant, Map.of("http.retries", "0"));
        Files.writeString(
                folder.resolve("rest.yaml"),
                Tenant.yaml(new TreeMap<>(target.endpoint("demo:rest").settings())));
        Stream.of(Role.values())
                .forEach(role -> UserFile.of(folder).put(new User(role.label(), role, PasswordHash.of(PASSWORD, 1))));
        start();
    }

    @AfterEach
    void stop() {
        try (tenant;
                target) {
            server.close();
        }
    }

    @Test
    void aHireEventIsStoredAndItsEmployeeSentOnceAcrossARestart() throws Exception {
        String flow = deploy("hire-event").replaceAll("(?m)^schedule.*\n", "");
        Path file = Files.writeString(folder.resolve("hire-event.yaml"), flow.replace("rest.yaml", "missing.yaml"));
        LocalDate start = LocalDate.now(CLOCK).plusDays(7);
        String id = company.worker(company.edit().hire(start).worker(), start)
                .identity()
                .workerId();
        CLOCK.advance(Duration.ofMinutes(1));
        JobEventMessage event = JobEventMessage.of(JobEventMessage.HIRE, id, start, CLOCK.instant());
        String events = "/api/flows/hire-event/events";

        assertThat(event.sendTo(server.address().resolve(events), "sender", "not the password")
                        .statusCode())
                .isEqualTo(401);
        HttpResponse<String> reply = event.sendTo(server.address().resolve(events), "sender", PASSWORD);
        assertThat(reply.statusCode()).isEqualTo(200);
        assertThat(reply.body()).contains("ExternalEventResponse");
        await(events, "/events/0/attempts", "1");
        server.close();
        assertThat(arrivals).isEmpty();

        Files.writeString(file, flow);
        CLOCK.advance(Duration.ofMinutes(1));
        start();
        await(events, "/events/0/state", "done");
        assertThat(event.reposted()
                        .sendTo(server.address().resolve(events), "sender", PASSWORD)
                        .statusCode())
                .isEqualTo(200);

        assertThat(get(events).get("events"))
                .singleElement()
                .matches(stored -> stored.get("state").asText().equals("done"));
        assertThat(arrivals).singleElement().asString().contains("PUT /accounts/" + id, start.toString());
    }

    @Test
    void theTimerSendsChangesAndATriggerLeavesItsWatermark() throws Exception {
        deploy("employee-delta");
        String flow = "/api/flows/employee-delta";
        String id = company.worker(EMPLOYEE, LocalDate.now(CLOCK)).identity().workerId();
        assertThat(get(flow).has("nextRun")).isTrue();
        CLOCK.advance(Duration.ofMinutes(15));
        await(flow, "/recent/0/status", "complete");
        assertThat(arrivals).hasSizeGreaterThan(10);
        arrivals.clear();

        CLOCK.advance(Duration.ofSeconds(1));
        company.edit().change(EMPLOYEE, FlowTriggersIT.named(company, EMPLOYEE, "Grace"));
        CLOCK.advance(Duration.ofMinutes(15));
        await(flow, "/recent/1/status", "complete");
        assertThat(arrivals).singleElement().asString().contains("PUT /employees/" + id, "Grace");

        JsonNode watermark = get(flow).required("watermark");
        HttpResponse<String> resent =
                call(server.address(), PASSWORD, flow + "/resend", "{\"ids\":[\"" + id + "\",\"nobody\"]}");
        assertThat(resent.statusCode()).isEqualTo(207);
        assertThat(arrivals).containsExactly(arrivals.get(0), arrivals.get(0));
        assertThat(get(flow).get("watermark")).isEqualTo(watermark);
        assertThat(get(flow).at("/lastRun/caller").asText()).isEqualTo("builder");
    }

    @Test
    void aQueryGivesWhatTheCommandPrints() throws Exception {
        String printed = Run.hcm(
                        "query",
                        folder.resolve("connection.yaml"),
                        "PerEmail",
                        "--select",
                        "emailAddress,emailType",
                        "--picklists",
                        "label")
                .exits(0)
                .out();

        assertThat(call(server.address(), PASSWORD, "/api/query", """
                {"connection": "connection.yaml", "object": "PerEmail", "select": ["emailAddress", "emailType"], "picklists": "label"}""").body())
                .isNotEmpty()
                .isEqualTo(printed);
    }

    @Test
    void usersAreKeptByACommand(@TempDir Path empty) {
        Run.hcm("serve", empty, "--port", 0).failsWith(2, "hcm user add");
        Run.withInput("short\n", "user", "add", empty, "ada", "--role", "builder")
                .failsWith(2, "12 characters");
        Run.withInput(PASSWORD + "\r\n", "user", "add", folder, "ada", "--role", "operator")
                .exits(0);
        Run.withInput(PASSWORD, "user", "add", folder, "Ada", "--role", "builder")
                .failsWith(2, "already");
        Run.hcm("user", "role", folder, "ada", "--role", "builder").exits(0);
        Run.hcm("user", "remove", folder, "sender").exits(0);
        Run.hcm("user", "password", folder, "nobody").failsWith(2, "no user");

        assertThat(Run.hcm("user", "list", folder).out().lines())
                .containsExactly("operator operator", "builder builder", "ada builder");
    }

    @Test
    void aFlowFillsTheTableOfAConnectionInTheFolderAndReachesNoOtherDatabase(@TempDir Path elsewhere) throws Exception {
        String database = "connector: sql\nurl: jdbc:sqlite:staff.db\n";
        Path setUp = Files.createDirectory(folder.resolve("connections"));
        Files.writeString(setUp.resolve("db.yaml"), database);
        // Any flow can write a file like the first, and the second is beyond the server's folder.
        Path planted =
                Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("db.yaml"), database);
        Path outside = Files.writeString(elsewhere.resolve("db.yaml"), database);

        assertThat(runInto("connections/db.yaml", "staff", "").statusCode()).isEqualTo(200);
        assertThat(Run.hcm("query", setUp.resolve("db.yaml"), "staff")
                        .exits(0)
                        .out()
                        .lines())
                .hasSameSizeAs(Run.hcm("query", folder.resolve("connection.yaml"), "Employee")
                        .out()
                        .lines()
                        .toList())
                .hasSizeGreaterThan(10);
        for (String other :
                List.of("out/db.yaml", outside.toString(), "connections/../out/db.yaml", "jdbc:sqlite:x.db")) {
            assertThat(runInto(other, "staff", "").body()).contains("No connection '" + other + "' is set up");
        }
        assertThat(runInto("connections/db.yaml", "staff", ", url: 'jdbc:sqlite:x.db'")
                        .body())
                .contains("failed", "'url'");
        runInto("connections/db.yaml", "../x.db", "");

        assertThat(Run.hcm("objects", setUp.resolve("db.yaml")).exits(0).out()).contains("../x.db");
        assertThat(folder.resolve("x.db")).doesNotExist();
        assertThat(List.of(planted, outside))
                .allSatisfy(file -> assertThat(file.resolveSibling("staff.db")).doesNotExist());
    }

    private HttpResponse<String> runInto(String connection, String table, String options) throws Exception {
        Files.writeString(folder.resolve("table.yaml"), """
                name: table
                source: {connection: connection.yaml, object: Employee, select: [employeeId, lastName]}
                target: {connection: "%s", object: "%s", action: upsert, options: {create: true, key: employeeId%s}}
                """.formatted(connection, table, options));
        return call(server.address(), PASSWORD, "/api/flows/table/runs", "{}");
    }

    @Test
    void theDemoServesEveryExampleAndLeavesNothingBehind() throws Exception {
        Process process = Built.hcm(List.of(), "serve", "--demo", "--port", 0)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            List<String> lines = process.inputReader(UTF_8).lines().limit(3).toList();
            URI address = URI.create(lines.get(0).replaceFirst(".* ", ""));
            String password = lines.get(1).replaceFirst(".* ", "");
            Path scratch = Path.of(lines.get(2).replaceFirst(".* in (.*) until.*", "$1"));

            JsonNode flows = JsonTrees.read(
                            Json.of(call(address, password, "/api/flows", "").body()))
                    .get("flows");
            assertThat(flows)
                    .hasSizeGreaterThan(5)
                    .noneMatch(flow -> flow.get("health").asText().equals("broken"));
            assertThat(call(address, password, "/api/flows/cost-centres/runs", "{}")
                            .statusCode())
                    .isEqualTo(200);

            process.toHandle().destroy();
            process.waitFor();
            assertThat(scratch).doesNotExist();
        } finally {
            process.destroyForcibly();
        }
    }

    private void start() {
        server = HcmServer.start(new ServerSettings(
                folder,
                folder.resolve("state.db"),
                ListenerSettings.loopback(0),
                new FolderResolver(folder, host, target, Environment.SYSTEM),
                List.of(),
                target.names(),
                CLOCK,
                line -> {},
                line -> {}));
    }

    private String deploy(String example) throws IOException {
        String text = FlowRig.example(example)
                .replace("demo:successfactors", "connection.yaml")
                .replace("demo:rest", "rest.yaml");
        Files.writeString(folder.resolve(example + ".yaml"), text);
        return text;
    }

    private void await(String path, String pointer, String expected) throws Exception {
        Await.untilAsserted(() -> {
            JsonNode seen = get(path);
            assertThat(seen.at(pointer).asText()).as("%s of %s", pointer, seen).isEqualTo(expected);
        });
    }

    private JsonNode get(String path) throws Exception {
        return JsonTrees.read(Json.of(call(server.address(), PASSWORD, path, "").body()));
    }

    private static HttpResponse<String> call(URI address, String password, String path, String body) throws Exception {
        return HTTP.send(
                HttpRequest.newBuilder(address.resolve(path))
                        .header(
                                "Authorization",
                                "Basic " + Base64.getEncoder().encodeToString(("builder:" + password).getBytes(UTF_8)))
                        .header("Content-Type", "application/json")
                        .method(body.isEmpty() ? "GET" : "POST", HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
