package io.hcmconnect.acceptance.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.acceptance.Await;
import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.server.access.PasswordHash;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.access.User;
import io.hcmconnect.server.access.UserFile;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.successfactors.events.JobEventMessage;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A server's folder, the tenants and the target behind it, and the clients before it. */
final class SoakLoad implements AutoCloseable {
    private static final String USER = "builder";
    private static final String PASSWORD = "correct horse battery";
    private static final String AUTHORIZATION =
            "Basic " + Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));
    private static final String QUERY = "{\"connection\":\"%s.yaml\",\"object\":\"%s\",\"pageSize\":100}";

    private final Company company = Company.of(300);
    private final WorkdayTenant workday = WorkdayTenant.start(Company.of(300));
    private final SuccessFactorsTenant successFactors = SuccessFactorsTenant.start(company);
    private final DemoEndpoints target = new DemoEndpoints(arrival -> {});
    private final HttpClient http = HttpClient.newHttpClient();
    private final ScheduledExecutorService clients = Executors.newScheduledThreadPool(8);
    private final ReadWriteLock traffic = new ReentrantReadWriteLock(true);
    private final Map<String, Integer> answers = new ConcurrentSkipListMap<>();

    SoakLoad(Path folder) throws IOException {
        for (Tenant tenant : List.of(workday, successFactors)) {
            Files.writeString(
                    folder.resolve(tenant.connectionSettings().get("connector") + ".yaml"), tenant.connectionYaml());
            tenant.faults().on(request -> !Step.kindOf(request).equals("login")).every(101, Fault.cutOff());
        }
        Files.writeString(
                folder.resolve("rest.yaml"),
                Tenant.yaml(new TreeMap<>(target.endpoint("demo:rest").settings())));
        for (String flow : List.of("emergency-contacts.yaml", "hire-event.yaml")) {
            Files.writeString(
                    folder.resolve(flow),
                    Files.readString(Path.of(System.getProperty("hcm.root"), "examples", "flows", flow))
                            .replace("demo:successfactors", "successfactors.yaml")
                            .replace("demo:rest", "rest.yaml")
                            .replaceFirst("(?m)^schedule.*\n", ""));
        }
        UserFile.of(folder).put(new User(USER, Role.BUILDER, PasswordHash.of(PASSWORD, 1)));
    }

    void start(URI server) {
        URI query = server.resolve("/api/query");
        URI flow = server.resolve("/api/flows/emergency-contacts/");
        every(2, "Workday query", () -> post(query, QUERY.formatted("workday", "Get_Workers")));
        every(1, "OData query", () -> post(query, QUERY.formatted("successfactors", "EmpJob")));
        every(2, "SFAPI query", () -> post(query, QUERY.formatted("successfactors", "sfapi:User")));
        every(1, "hang-up", () -> hangUp(query, QUERY.formatted("workday", "Get_Workers")));
        every(1, "run and re-send", () -> {
            String name = "Contact " + calls();
            company.edit()
                    .change(
                            calls() % 30 * 10,
                            new Fact.EmergencyContacts(
                                    List.of(new Fact.EmergencyContact(name, "Friend", "+49 30 1234", true))));
            return Math.max(post(flow.resolve("runs"), "{}"), post(flow.resolve("resend"), "{\"ids\":[\"000001\"]}"));
        });
        every(2, "event", () -> {
            LocalDate start = company.startDay().plusDays(7);
            String id = company.worker(company.edit().hire(start).worker(), start)
                    .identity()
                    .workerId();
            return JobEventMessage.of(JobEventMessage.HIRE, id, start, company.now())
                    .sendTo(server.resolve("/api/flows/hire-event/events"), USER, PASSWORD)
                    .statusCode();
        });
        every(1, "console", () -> send(HttpRequest.newBuilder(server.resolve("/api/flows"))));
    }

    /** Holds new calls back and lets runs end, so that work in flight is not measured. */
    <T> T inALull(URI server, Callable<T> measurement) throws Exception {
        traffic.writeLock().lock();
        try {
            HttpRequest flows = HttpRequest.newBuilder(server.resolve("/api/flows"))
                    .header("Authorization", AUTHORIZATION)
                    .build();
            Await.untilAsserted(() -> assertThat(http.send(flows, HttpResponse.BodyHandlers.ofString())
                            .body())
                    .doesNotContain("\"job\":"));
            return measurement.call();
        } finally {
            traffic.writeLock().unlock();
        }
    }

    int calls() {
        return answers.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** Waits for the calls under way, and gives the count of each answer. */
    Map<String, Integer> stop() throws InterruptedException {
        clients.shutdown();
        clients.awaitTermination(2, TimeUnit.MINUTES);
        return answers;
    }

    List<String> surprises() {
        return answers.keySet().stream()
                .filter(answer -> !answer.endsWith(": 200"))
                .toList();
    }

    int logins() {
        return successFactors.sfapi().sessions().open();
    }

    private void every(int seconds, String name, Callable<Integer> call) {
        clients.scheduleWithFixedDelay(
                () -> answers.merge(name + ": " + answer(call), 1, Integer::sum), 0, seconds, TimeUnit.SECONDS);
    }

    private Object answer(Callable<Integer> call) {
        traffic.readLock().lock();
        try {
            return call.call();
        } catch (Exception e) {
            return e;
        } finally {
            traffic.readLock().unlock();
        }
    }

    private int post(URI address, String body) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private int send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(request.header("Authorization", AUTHORIZATION).build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    /** Leaves as soon as the status has come. */
    private static int hangUp(URI address, String body) throws IOException {
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            String request = String.join(
                    "\r\n",
                    "POST " + address.getPath() + " HTTP/1.1",
                    "Host: " + address.getAuthority(),
                    "Authorization: " + AUTHORIZATION,
                    "Content-Type: application/json",
                    "Content-Length: " + body.length(),
                    "",
                    body);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            String status = new String(socket.getInputStream().readNBytes("HTTP/1.1 200".length()), UTF_8);
            return Integer.parseInt(status.replaceFirst(".* ", ""));
        }
    }

    @Override
    public void close() {
        try (workday;
                successFactors;
                target) {
            clients.shutdownNow();
        }
    }
}
