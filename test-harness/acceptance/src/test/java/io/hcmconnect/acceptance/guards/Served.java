package io.hcmconnect.acceptance.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.flows.endpoint.FolderResolver;
import io.hcmconnect.runtime.ConnectorHost;
import io.hcmconnect.runtime.Connectors;
import io.hcmconnect.server.HcmServer;
import io.hcmconnect.server.ListenerSettings;
import io.hcmconnect.server.ServerSettings;
import io.hcmconnect.server.access.PasswordHash;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.access.User;
import io.hcmconnect.server.access.UserFile;
import io.hcmconnect.tenants.company.MovableClock;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server on the services' folder, on a clock that the test moves. */
final class Served implements AutoCloseable {
    static final String PASSWORD = "planted-user-password";

    final MovableClock clock = MovableClock.at("2026-03-10T12:10:00Z");
    final List<String> log = new CopyOnWriteArrayList<>();
    private final HttpClient http = HttpClient.newHttpClient();
    private final DemoEndpoints demo = new DemoEndpoints(arrival -> {});
    private final ConnectorHost host;
    private final HcmServer server;

    Served(Path folder) {
        Connectors connectors =
                Connectors.in(List.of(Path.of(System.getProperty("hcm.connectors"))), Environment.SYSTEM);
        host = new ConnectorHost(connectors, List.of(), Environment.SYSTEM, Clock.systemUTC());
        UserFile.of(folder).put(new User("ada", Role.BUILDER, PasswordHash.of(PASSWORD, 1)));
        server = HcmServer.start(new ServerSettings(
                folder,
                FolderResolver.stateFile(folder),
                ListenerSettings.loopback(0),
                new FolderResolver(folder, host, demo, Environment.SYSTEM),
                List.of(),
                demo.names(),
                clock,
                log::add,
                log::add));
    }

    HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(server.address().resolve(path)));
    }

    HttpResponse<String> post(String path, String json) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(server.address().resolve(path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        String user = Base64.getEncoder().encodeToString(("ada:" + PASSWORD).getBytes(UTF_8));
        return http.send(
                request.header("Authorization", "Basic " + user).build(), HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        try (host;
                demo) {
            server.close();
        }
    }
}
