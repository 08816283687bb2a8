package io.hcmconnect.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.servers.ScimmyServer;
import io.hcmconnect.spi.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;

class ScimHistoriesIT extends TargetHistories {
    @AutoClose
    private final ScimmyServer server = ScimmyServer.start();

    @Override
    int port() {
        return URI.create(server.url()).getPort();
    }

    @Override
    String connection(int port) {
        return """
                connector: scim
                url: http://127.0.0.1:%d/scim
                auth: {type: bearer, token: %s}
                """.formatted(port, ScimmyServer.TOKEN);
    }

    /** The awkward names go into searches. With a spare candidate, no 409 keeps a careless repeat from making a second user. */
    @Override
    String delivery() {
        return """
                map:
                  externalId: employeeId
                  userName: [lastName, "lastName + ' ' + employeeId", "'spare ' + employeeId"]
                  givenName: firstName
                  familyName: lastName
                  title: jobTitle
                  manager: managerId
                  active: active
                target: {connection: target.yaml, object: User, action: upsert}
                onDelete: {target: {action: delete}, map: {externalId: change.key}}
                """;
    }

    private List<JsonNode> users() throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.url() + "/Users?count=1000"))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + ScimmyServer.TOKEN)
                .build();
        JsonNode list = JsonTrees.read(Json.of(HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body()));
        List<JsonNode> users = list.path("Resources").valueStream().toList();
        assertThat(users).hasSize(list.path("totalResults").asInt());
        assertThat(users)
                .map(user -> user.path("externalId").asText())
                .as("All users, also inactive ones")
                .doesNotHaveDuplicates();
        return users;
    }

    @Override
    Predicate<String> linkable() throws IOException, InterruptedException {
        return users().stream().map(user -> user.path("externalId").asText()).toList()::contains;
    }

    @Override
    List<Person> held() throws IOException, InterruptedException {
        List<JsonNode> users = users();
        Map<String, String> externalIds = users.stream()
                .collect(Collectors.toMap(
                        user -> user.path("id").asText(),
                        user -> user.path("externalId").asText()));
        return users.stream()
                .filter(user -> user.path("active").asBoolean())
                .map(user -> new Person(
                        user.path("externalId").asText(),
                        user.at("/name/givenName").asText(),
                        user.at("/name/familyName").asText(),
                        user.path("title").asText(),
                        Optional.ofNullable(
                                        user.findPath("manager").path("value").textValue())
                                .map(id -> externalIds.getOrDefault(id, id))
                                .orElse("")))
                .toList();
    }
}
