package io.hcmconnect.benchmarks.wide;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.engine.json.JsonTrees;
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
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/** The server of {@code hcm serve}, and a caller on loopback. A feed is a flow here. */
final class HttpHost implements Host {
    private static final String USER = "benchmark";

    /** Outlasts each server, so that the archives' classes stay warm. */
    private static final ConnectorHost ARCHIVES = new ConnectorHost(
            Connectors.in(List.of(Connectors.folderBeside(HttpHost.class)), Environment.SYSTEM),
            List.of(),
            Environment.SYSTEM,
            Clock.systemUTC());

    private final String password = UUID.randomUUID().toString();
    private final DemoEndpoints demo = new DemoEndpoints(arrival -> {});
    private final Site site;
    private final HcmServer server;

    HttpHost(Site site) {
        this.site = site;
        // A server pays for the hash only at a user's first call, and each trial has a new server.
        UserFile.of(site.folder()).put(new User(USER, Role.BUILDER, PasswordHash.of(password, 1)));
        server = HcmServer.start(new ServerSettings(
                site.folder(),
                site.state(),
                ListenerSettings.loopback(0),
                new FolderResolver(site.folder(), ARCHIVES, demo, Environment.SYSTEM),
                List.of(),
                demo.names(),
                Clock.systemUTC(),
                line -> {},
                line -> {}));
    }

    @Override
    public void read(Job.Read job) throws IOException {
        ObjectNode query = JsonTrees.object().put("connection", Site.CONNECTION).put("object", job.object());
        job.clauses().forEach((name, text) -> {
            if (name.equals("picklists")) {
                query.put(name, text);
            } else {
                query.putArray(name).add(text);
            }
        });
        save(post("api/query", query), site.output());
    }

    @Override
    public void watch(Job.Watch job) throws IOException {
        run(job.reconciles() ? "reconcile" : "run");
    }

    @Override
    public void runFlow() throws IOException {
        run("run");
    }

    @Override
    public void describe(String object) throws IOException {
        save(
                call("api/fields?search=Nav&limit=1000&connection=" + Site.CONNECTION + "&object=" + object),
                site.output());
    }

    private void run(String mode) throws IOException {
        save(
                post("api/flows/" + Site.NAME + "/runs", JsonTrees.object().put("mode", mode)),
                site.folder().resolve("receipt.json"));
    }

    private HttpURLConnection call(String path) throws IOException {
        HttpURLConnection call =
                (HttpURLConnection) server.address().resolve(path).toURL().openConnection();
        byte[] credentials = (USER + ":" + password).getBytes(StandardCharsets.UTF_8);
        call.setRequestProperty("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        call.setRequestProperty("Connection", "close");
        return call;
    }

    private HttpURLConnection post(String path, JsonNode body) throws IOException {
        HttpURLConnection call = call(path);
        call.setRequestProperty("Content-Type", "application/json");
        call.setDoOutput(true);
        try (OutputStream out = call.getOutputStream()) {
            JsonTrees.write(body).writeTo(out);
        }
        return call;
    }

    private static void save(HttpURLConnection call, Path file) throws IOException {
        int status = call.getResponseCode();
        try (InputStream in =
                status < HttpURLConnection.HTTP_BAD_REQUEST ? call.getInputStream() : call.getErrorStream()) {
            Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
        }
        if (status != HttpURLConnection.HTTP_OK) {
            throw new IOException(status + ": " + Files.readString(file));
        }
    }

    @Override
    public void close() {
        try (demo) {
            server.close();
        }
    }
}
