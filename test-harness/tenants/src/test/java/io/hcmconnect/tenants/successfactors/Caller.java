package io.hcmconnect.tenants.successfactors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hcmconnect.tenants.successfactors.auth.Accounts;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A plain HTTP client of one tenant. It signs in by password and keeps its session. */
final class Caller {
    static final ObjectMapper JSON = new ObjectMapper();
    static final String BASIC = basic(Accounts.PASSWORD);

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String root;
    private final Map<String, String> headers =
            new HashMap<>(Map.of("Authorization", BASIC, "Accept", "application/json"));

    Caller(SuccessFactorsTenant tenant) {
        root = tenant.url() + "/odata/v2/";
    }

    static String basic(String password) {
        String credentials = Accounts.USERNAME + "@" + Accounts.COMPANY_ID + ":" + password;
        return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }

    /** Sets a header from now on; null removes it. */
    Caller with(String name, String value) {
        headers.compute(name, (key, old) -> value);
        return this;
    }

    HttpResponse<String> send(String method, String target, String body) {
        var request = HttpRequest.newBuilder(
                        URI.create(target.startsWith("http") ? target : root + target.replace(" ", "%20")))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Content-Type", "application/json");
        headers.forEach(request::setHeader);
        try {
            var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            response.headers().firstValue("Set-Cookie").ifPresent(cookie -> {
                with("Cookie", cookie.split(";")[0]);
                with(
                        "X-CSRF-Token",
                        response.headers().firstValue("X-CSRF-Token").orElseThrow());
            });
            return response;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    HttpResponse<String> get(String target) {
        return send("GET", target, "");
    }

    /** The {@code d} of a reply that must succeed. */
    JsonNode data(String target) {
        return data(get(target));
    }

    static JsonNode data(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 201);
        return json(response).get("d");
    }

    static JsonNode json(HttpResponse<String> response) {
        try {
            return JSON.readTree(response.body());
        } catch (JsonProcessingException e) {
            throw new AssertionError(response.body(), e);
        }
    }

    /** The status, code and message of an error. */
    String error(String target) {
        var response = get(target);
        JsonNode error = json(response).path("error");
        return response.statusCode() + " " + error.path("code").asText() + " "
                + error.at("/message/value").asText();
    }

    /** One field of every row of every page. */
    List<String> column(String target, String field) {
        return rest(data(target), field);
    }

    List<String> rest(JsonNode first, String field) {
        List<String> values = new ArrayList<>();
        for (JsonNode page = first; ; page = data(page.get("__next").asText())) {
            page.get("results").forEach(row -> values.add(row.at("/" + field).asText()));
            if (!page.has("__next")) {
                return values;
            }
        }
    }
}
