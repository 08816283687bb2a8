package io.hcmconnect.scim;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.contract.ConnectorTester;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.spi.write.Difference.Effect;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.Outcome.Status;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold on any service. The raw resources are read and seeded without the connector. */
abstract class UsersOnAnyService {
    static final String ENTERPRISE = "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User";
    static final WriteRequest UPSERT = WriteRequest.of("User", Action.UPSERT);
    static final WriteRequest DELETE = WriteRequest.of("User", Action.DELETE);
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    ConnectorTester tester;

    abstract String url();

    abstract String token();

    @BeforeEach
    void connect() {
        tester = ConnectorTester.of(new ScimConnector(), ScimContract.settings(url(), token()));
    }

    @Test
    void everyFieldIsCreatedChangedAndCleared() {
        List<String> fields = tester.connection().browser().describe("User").record().fields().stream()
                .map(field -> field.name())
                .filter(name -> !Set.of("id", "externalId", "userName", "active", "manager", "password")
                        .contains(name))
                .toList();
        apply("{'externalId':'2','userName':'bare'}");
        for (String value : Arrays.asList("http://a.example/", "http://b.example/", null)) {
            for (String id : List.of("1", "2")) {
                ObjectNode row = JsonTrees.object().put("externalId", id).put("userName", "user" + id);
                fields.forEach(field -> row.put(field, value == null ? null : value + field));
                assertThat(tester.write(UPSERT, List.of(JsonTrees.write(row))))
                        .allMatch(outcome -> outcome.status() == Status.APPLIED);
                assertThat(((ObjectNode) user(id)).<ObjectNode>without(List.of("id", "active", "manager")))
                        .isEqualTo(row);
            }
        }
    }

    @Test
    void fieldsLieWhereTheStandardHasThem() throws Exception {
        apply(
                "{'externalId':'1','userName':'ada','givenName':'Ada','workEmail':'a@example.com','country':'NO','department':'IT'}");

        JsonNode ada = raw().get(0);
        assertThat(List.of(
                        "/name/givenName",
                        "/emails/0/value",
                        "/emails/0/primary",
                        "/addresses/0/country",
                        "/" + ENTERPRISE + "/department",
                        "/active"))
                .map(pointer -> ada.at(pointer).asText())
                .containsExactly("Ada", "a@example.com", "true", "NO", "IT", "true");
    }

    @Test
    void anEditKeepsWhatTheRowDoesNotSpeakOf() throws Exception {
        seed(
                "'externalId':'1','userName':'ada','nickName':'A','name':{'familyName':'King'},'emails':[{'type':'other','value':'o@example.com','primary':true}]");
        apply("{'externalId':'1','givenName':'Ada','workEmail':'a@example.com'}");

        JsonNode ada = raw().get(0);
        assertThat(ada.path("emails").findValuesAsText("value"))
                .containsExactlyInAnyOrder("a@example.com", "o@example.com");
        assertThat(ada.path("emails").findValuesAsText("primary")).containsExactly("true");
        assertThat(List.of(
                        ada.at("/nickName").asText(), ada.at("/name/familyName").asText()))
                .containsExactly("A", "King");
    }

    @Test
    void aLeaverIsDeactivatedAndARehireGetsTheSameUser() {
        apply("{'externalId':'1','userName':'ada'}");
        JsonNode hired = user("1");
        assertThat(tester.write(DELETE, rows("{'externalId':'1'}", "{'externalId':'2'}")))
                .extracting(Outcome::notFound)
                .containsExactly(false, true);
        assertThat(user("1").path("active").asBoolean()).isFalse();

        apply("{'externalId':'1','userName':'ada','active':true}");
        assertThat(user("1")).isEqualTo(hired);
    }

    @Test
    void theManagerIsLinkedOnceBothExist() throws Exception {
        apply("{'externalId':'1','userName':'ada','manager':'2'}", "{'externalId':'2','userName':'bo'}");
        assertThat(raw())
                .filteredOn(user -> user.path("userName").asText().equals("ada"))
                .map(user -> user.at("/" + ENTERPRISE + "/manager/value"))
                .containsExactly(user("2").path("id"));
        assertThat(user("1").path("manager").asText()).isEqualTo("2");

        assertThat(tester.write(UPSERT, rows("{'externalId':'1','manager':'3'}"))
                        .get(0)
                        .message())
                .contains("no account yet");
        assertThat(user("1").hasNonNull("manager")).isFalse();
        apply("{'externalId':'3','userName':'cy'}", "{'externalId':'1','manager':'3'}");
        assertThat(user("1").path("manager").asText()).isEqualTo("3");
    }

    /** Both services search in exact case and keep names unique in any, so only the 409 shows the namesake. */
    @Test
    void aNamesakeGetsTheNextCandidateAndIsNeverTakenOver() throws Exception {
        seed("'userName':'JSmith'");
        apply(
                "{'externalId':'1','userName':['jsmith','jsmith2']}",
                "{'externalId':'2','userName':['jsmith','jsmith2','jsmith3']}");

        assertThat(raw())
                .map(user ->
                        user.path("externalId").asText() + user.path("userName").asText())
                .containsExactly("JSmith", "1jsmith2", "2jsmith3");
        assertThat(tester.query(Query.of("User")).records()).hasSize(3);
    }

    @Test
    void twoUsersWithOneExternalIdAreLeftAloneAndReported() throws Exception {
        seed("'externalId':'1','userName':'a'");
        seed("'externalId':'1','userName':'b'");

        assertThat(tester.write(DELETE, rows("{'externalId':'1'}")))
                .extracting(Outcome::status)
                .containsExactly(Status.REJECTED);
        assertThat(raw()).allMatch(user -> user.path("active").asBoolean(true));
        assertThat(tester.query(Query.of("User")).rejected()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"O'Neil, Jr.", "#1 (ext)", "太郎", "a+b&count=0 50%", "x or userName pr"})
    void namesStayValuesInFilters(String name) throws Exception {
        apply("{'externalId':'other','userName':'other'}");
        ObjectNode row = JsonTrees.object().put("externalId", name).put("userName", name);
        for (String title : List.of("Cook", "Chef")) {
            tester.write(UPSERT, List.of(JsonTrees.write(row.put("title", title))));
        }

        assertThat(raw()).map(user -> user.path("title").asText()).containsExactly("", "Chef");
        assertThat(tester.query(Query.of("User")
                                .withFilter(Filter.field("userName").in(name, "nobody")))
                        .records())
                .map(user -> user.path("externalId").asText())
                .containsExactly(name);
    }

    @Test
    void rowsAreComparedWithTheUsers() {
        apply(
                "{'externalId':'2','userName':'bo'}",
                "{'externalId':'1','userName':['bo','bo2'],'title':'Cook','manager':'2'}");
        WriteOperation writes = tester.connection().writes().orElseThrow();

        assertThat(writes.compare(
                        UPSERT,
                        rows(
                                "{'externalId':'1','userName':['bo','bo2'],'title':'Cook','manager':'2','nickName':''}",
                                "{'externalId':'1','manager':null}",
                                "{'externalId':'2','active':false}",
                                "{'externalId':'3','userName':'cy'}")))
                .extracting(Difference::effect)
                .containsExactly(Effect.NONE, Effect.UPDATE, Effect.DISABLE, Effect.CREATE);
        assertThat(writes.plan(
                                UPSERT,
                                rows(
                                                "{'externalId':'1','title':'Chef'}",
                                                "{'externalId':'3','userName':'cy','password':'Tr0ub4dor'}")
                                        .iterator())
                        .toString())
                .contains("Row 1 would change title \"Cook\" -> \"Chef\".")
                .doesNotContain("Tr0ub4dor");
    }

    void apply(String... rows) {
        assertThat(tester.write(UPSERT, rows(rows)))
                .allMatch(outcome -> outcome.status() == Status.APPLIED, "is applied");
    }

    JsonNode user(String externalId) {
        List<JsonNode> found = tester.query(
                        Query.of("User").withFilter(Filter.field("externalId").eq(externalId)))
                .records();
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    static List<Json> rows(String... rows) {
        return Stream.of(rows).map(row -> Json.of(row.replace('\'', '"'))).toList();
    }

    List<JsonNode> raw() throws Exception {
        return call(HttpRequest.newBuilder()).path("Resources").valueStream().toList();
    }

    void seed(String members) throws Exception {
        String user = "{'schemas':['urn:ietf:params:scim:schemas:core:2.0:User']," + members + "}";
        call(HttpRequest.newBuilder()
                .header("Content-Type", "application/scim+json")
                .POST(HttpRequest.BodyPublishers.ofString(user.replace('\'', '"'))));
    }

    private JsonNode call(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> reply = CLIENT.send(
                request.uri(URI.create(url() + "/Users"))
                        .header("Authorization", "Bearer " + token())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 201);
        return JsonTrees.read(Json.of(reply.body()));
    }
}
