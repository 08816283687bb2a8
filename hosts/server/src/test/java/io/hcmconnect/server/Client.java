package io.hcmconnect.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Calls a server with the same headers each time, and checks each JSON answer against the OpenAPI document. */
record Client(Supplier<URI> address, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(HttpResponse<String> response) {
        int status() {
            return response.statusCode();
        }

        String text() {
            return response.body();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        Answer is(int status) {
            assertThat(status()).as(text()).isEqualTo(status);
            return this;
        }

        JsonNode json() {
            return JsonTrees.read(Json.of(text()));
        }

        /** The text at a JSON pointer. */
        String at(String pointer) {
            return json().requiredAt(pointer).asText();
        }

        /** The text at a pointer in each member of an array. */
        List<String> each(String array, String pointer) {
            return json().requiredAt(array)
                    .valueStream()
                    .map(member -> member.at(pointer).asText())
                    .toList();
        }
    }

    Client with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(address, more);
    }

    Client as(String name, String password) {
        return with(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8)));
    }

    Answer get(String path) {
        return send("GET", path, "");
    }

    /** @param json with single quotes for double ones */
    Answer post(String path, String json) {
        return send("POST", path, json.replace('\'', '"'));
    }

    Answer send(String method, String path, Object body) {
        try {
            Answer answer = new Answer(exchange(
                    method,
                    path,
                    HttpRequest.BodyPublishers.ofString(body.toString()),
                    HttpResponse.BodyHandlers.ofString()));
            if (answer.header("Content-Type").equals("application/json")) {
                Described.check(method, path.replaceFirst("\\?.*", ""), answer.status(), answer.json());
            }
            return answer;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    <T> HttpResponse<T> exchange(
            String method, String path, HttpRequest.BodyPublisher body, HttpResponse.BodyHandler<T> handler)
            throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.get().resolve(path))
                .timeout(Duration.ofMinutes(2))
                .header("Content-Type", "application/json")
                .method(method, body);
        headers.forEach(request::setHeader);
        try {
            return HTTP.send(request.build(), handler);
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
    }
}
