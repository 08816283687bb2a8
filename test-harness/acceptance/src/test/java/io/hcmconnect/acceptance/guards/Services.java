package io.hcmconnect.acceptance.guards;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.LoopbackServer;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;

/** Both tenants, an endpoint for flows, and a folder, with a distinctive value for every secret setting. */
final class Services implements AutoCloseable {
    static final String KEY_IN_PATH = "planted-in-path";
    static final String KEY_IN_QUERY = "planted-in-query";
    static final String PROXY_PASSWORD = "planted-proxy-password";

    final WorkdayTenant workday;
    final SuccessFactorsTenant successFactors;
    final LoopbackServer endpoint;
    final Path folder;
    private int stateFiles;

    Services(Path folder) {
        this.folder = folder;
        ServerOptions options = ServerOptions.DEFAULT.withoutGzip();
        Company company = Company.of(10, 1, Clock.systemUTC());
        workday = WorkdayTenant.start(company, options);
        successFactors = SuccessFactorsTenant.start(company, options);
        endpoint = LoopbackServer.start(
                options,
                request -> request.contains("/token")
                        ? Reply.of(200, Reply.JSON, "{\"access_token\":\"planted-access-token\"}")
                        : Reply.empty(204));
    }

    LoopbackServer server(Call.SignIn signIn) {
        if (signIn.name().startsWith("ENDPOINT")) {
            return endpoint;
        }
        return (signIn.name().startsWith("WORKDAY") ? workday : successFactors).server();
    }

    Map<String, String> settings(Call.SignIn signIn) {
        Map<String, String> settings = new HashMap<>(
                switch (signIn) {
                    case WORKDAY_PASSWORD -> workday.connectionSettings();
                    case WORKDAY_REFRESH_TOKEN -> workday.refreshTokenSettings();
                    case WORKDAY_JWT -> jwtSettings();
                    case SUCCESSFACTORS_PASSWORD -> successFactors.passwordSettings();
                    case SUCCESSFACTORS_OAUTH -> successFactors.connectionSettings();
                    case ENDPOINT_OAUTH ->
                        Map.of(
                                "auth.type",
                                "oauth",
                                "auth.tokenUrl",
                                endpoint.url() + "/token/" + KEY_IN_PATH,
                                "auth.clientId",
                                "id",
                                "auth.clientSecret",
                                "planted-client-secret");
                    case ENDPOINT_HEADER ->
                        Map.of("auth.type", "header", "auth.header", "X-Api-Key", "auth.token", "planted-api-key");
                    case ENDPOINT_WS_SECURITY ->
                        Map.of(
                                "auth.type",
                                "ws-security",
                                "auth.username",
                                "u",
                                "auth.password",
                                "planted<soap>&password");
                    case ENDPOINT_BASIC ->
                        Map.of("auth.type", "basic", "auth.username", "u", "auth.password", "planted-basic-password");
                });
        settings.putIfAbsent("url", endpoint.url() + "/" + KEY_IN_PATH + "?sig=" + KEY_IN_QUERY);
        settings.putAll(Map.of("http.retries", "0", "http.proxyUsername", "u", "http.proxyPassword", PROXY_PASSWORD));
        if (settings.containsKey("connector")) {
            settings.put("schemaLifetime", "0s");
        }
        return settings;
    }

    private Map<String, String> jwtSettings() {
        try {
            return workday.jwtSettings(folder.resolve("key.pem"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path newStateFile() {
        return folder.resolve("state-" + ++stateFiles + ".db");
    }

    @Override
    public void close() {
        try (workday;
                successFactors) {
            endpoint.close();
        }
    }
}
