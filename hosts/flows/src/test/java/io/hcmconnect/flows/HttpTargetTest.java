package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpTargetTest extends OnAWorkbench {
    private static final String SOURCE = "name: staff\nsource: {file: in.csv, columns: [id, name], key: id}\n";
    private static final String REST = SOURCE + """
            skipUnchanged: true
            webhook: hook
            target: {rest: service, method: PUT, path: "people/{id}?name={name}"}
            """;
    private static final String SOAP = SOURCE + """
            map: {'@id': id, Name: name}
            target: {soap: service, namespace: 'urn:hr', element: Put, soapAction: 'urn:put'}
            """;
    private static final String ENVELOPE =
            "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body>%s</s:Body></s:Envelope>";

    private record Call(String line, String authorization, String body) {}

    private record Answer(int status, String body) {}

    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final List<JsonNode> alerts = new CopyOnWriteArrayList<>();
    private volatile Function<Call, Answer> service = call -> new Answer(200, "{}");
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
        bench.endpoints.put("hook", Map.of("url", url("hook")));
        signIn("auth.type", "bearer", "auth.token", "s3cret");
        bench.write("in.csv", "id,name\n1,Ada\n2,B&b <c>/d?\n");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void sendsEachRecordWithItsValuesEncoded() throws IOException {
        bench.write("in.csv", "id,name\n2,B&b/d?\n..,Up\n");

        bench.run(REST);

        assertThat(calls)
                .containsExactly(new Call(
                        "PUT /api/people/2?name=B%26b%2Fd%3F", "Bearer s3cret", "{\"id\":\"2\",\"name\":\"B&b/d?\"}"));
        assertThat(bench.parked).singleElement().asString().contains("must stay below");
    }

    @Test
    void parksARefusedRecordTellsTheWebhookOnceAndRetries() {
        service = call -> call.body().contains("Ada") ? new Answer(422, "Ada is taken") : new Answer(204, "");

        assertThat(Workbench.totals(bench.run(REST))).containsExactly(1L, 0L, 0L, 1L, 1L);
        assertThat(Workbench.totals(bench.run(REST))).containsExactly(0L, 1L, 0L, 1L, 0L);
        service = call -> new Answer(204, "");
        assertThat(Workbench.totals(bench.run(REST))).containsExactly(1L, 1L, 0L, 0L, 0L);

        assertThat(alerts)
                .singleElement()
                .asString()
                .contains("\"key\":\"1\"", "HTTP 422")
                .doesNotContain("Ada");
    }

    @ParameterizedTest
    @CsvSource({"500, down", "503, down", "401, no", "302, ''", "200, <html>Sign in</html>"})
    void failsTheRunWhenTheServiceIsDown(int status, String body) {
        service = call -> new Answer(status, body);

        assertThatThrownBy(() -> bench.run(REST)).hasMessageContaining("HTTP " + status);

        assertThat(bench.store.position("staff").watermark()).isEmpty();
        assertThat(alerts.get(0).get("status").asText()).isEqualTo("failed");
        service = call -> new Answer(200, "");
        assertThat(bench.run(REST).delivered()).isEqualTo(2);
    }

    @Test
    void sendsNothingIfOneRecordOfAnAllOrNothingRunIsBad() throws IOException {
        bench.write("in.csv", "id,name\n1,Ada\n2,\n");

        assertThatThrownBy(() -> bench.run(REST + "onError: fail")).hasMessageContaining("{name} has no value");

        assertThat(calls).isEmpty();
    }

    @Test
    void anAllOrNothingRunStopsAtTheFirstRefusalAndSaysWhatWasTaken() throws IOException {
        bench.write("in.csv", "id,name\n1,Ada\n2,Bob\n3,Cy\n");
        service = call -> new Answer(call.body().contains("Bob") ? 422 : 204, "");

        assertThatThrownBy(() -> bench.run(REST + "onError: fail")).hasMessageContaining("keeps the 1 of 3 records");

        assertThat(calls).hasSize(2);
    }

    @Test
    void sendsOneMessageForTheRunWithAnOAuthToken() {
        signIn("auth.type", "oauth", "auth.tokenUrl", url("token"), "auth.clientId", "a", "auth.clientSecret", "b");
        service = call -> new Answer(200, "{\"access_token\":\"t1\"}");

        bench.run(SOURCE + "map: {id: id}\ntarget: {rest: service, per: run, path: 'batches/{run}'}");

        assertThat(calls)
                .last()
                .isEqualTo(new Call("POST /api/batches/1", "Bearer t1", "[{\"id\":\"1\"},{\"id\":\"2\"}]"));
    }

    @Test
    void deletesWhatHasLeftTheSourceOnlyWhereTheFlowSaysHow() throws IOException {
        String deleting = REST + "onDelete: {target: {method: DELETE, path: 'people/{change.key}'}}";
        bench.run(deleting);
        bench.write("in.csv", "id,name\n1,Ada\n");
        calls.clear();

        bench.run(REST);
        assertThat(calls).isEmpty();

        bench.run(deleting);
        assertThat(calls).containsExactly(new Call("DELETE /api/people/2", "Bearer s3cret", ""));
        assertThatThrownBy(() ->
                        bench.flow(REST + "onDelete: {target: {path: gone}}").check(Map.of()))
                .hasMessageContaining("onDelete: give a 'map'");
    }

    @Test
    void parksASoapSendersFaultAndFailsOnAReceivers() {
        signIn("auth.type", "ws-security", "auth.username", "u", "auth.password", "s3cret");
        service = call -> call.body().contains("Ada") ? fault("Client") : new Answer(200, ENVELOPE.formatted("<ok/>"));

        assertThat(Workbench.totals(bench.run(SOAP))).containsExactly(1L, 0L, 0L, 1L, 1L);
        assertThat(calls.get(1).body()).contains("id=\"2\"", "<m:Name>B&amp;b &lt;c&gt;/d?</m:Name>", "s3cret");

        service = call -> fault("Server");
        assertThatThrownBy(() -> bench.run(SOAP)).hasMessageContaining("fault Server");
    }

    @Test
    void aRecordOnWhichTheServiceFailsBlocksNoOther() {
        service = call -> new Answer(call.body().contains("Ada") ? 500 : 204, "");
        assertThat(Workbench.totals(bench.run(REST))).containsExactly(1L, 0L, 0L, 1L, 1L);

        service = call -> new Answer(204, "");
        assertThat(Workbench.totals(bench.run(REST))).containsExactly(1L, 1L, 0L, 0L, 0L);
    }

    @Test
    void aFailureStoresNeitherTheAddressNorTheValuesThatItQuotes() {
        service = call -> new Answer(401, "");
        assertThatThrownBy(() -> bench.run(REST.replace("people/{id}", "people/to{name}")))
                .hasMessageContaining("HTTP 401");
        service = call -> new Answer(500, fault("Other").body().replace("No.", "No mailbox for Ada."));
        assertThatThrownBy(() -> bench.run(SOAP)).hasMessageContaining("No mailbox for Ada.");

        assertThat(bench.store.runs(Long.MAX_VALUE, 2).toString())
                .contains("HTTP 401", "No mailbox for")
                .doesNotContain("Ada", "/api");
    }

    @Test
    void signsInWithAPasswordOrAHeader() {
        signIn("auth.type", "basic", "auth.username", "u", "auth.password", "p");
        bench.run(SOURCE + "target: {rest: service, per: run}");
        signIn("auth.type", "header", "auth.header", "Authorization", "auth.token", "Key k1");
        bench.run(SOURCE + "target: {rest: service, per: run}");

        assertThat(calls).extracting(Call::authorization).containsExactly("Basic dTpw", "Key k1");
    }

    @Test
    void previewsOneSoapMessageForTheRunWithoutItsPassword() {
        signIn("auth.type", "ws-security", "auth.username", "u", "auth.password", "s3cret");

        FlowPreview preview = bench.flow(SOAP.replace("element: Put", "element: Put, per: run, item: Person"))
                .preview(
                        Optional.empty(),
                        RunRequest.of(RunRequest.Mode.RUN, Trigger.command()),
                        10,
                        new RunListener() {});

        assertThat(preview.writes().requests())
                .singleElement()
                .asString()
                .contains("<m:Person id=\"1\">", "<m:Person id=\"2\">")
                .doesNotContain("s3cret");
        assertThat(calls).isEmpty();
    }

    private static Answer fault(String code) {
        return new Answer(
                500,
                ENVELOPE.formatted(
                        "<s:Fault><faultcode>s:" + code + "</faultcode><faultstring>No.</faultstring></s:Fault>"));
    }

    private void signIn(String... settings) {
        Map<String, String> all = new HashMap<>(Map.of("url", url("api"), "http.retries", "0"));
        for (int i = 0; i < settings.length; i += 2) {
            all.put(settings[i], settings[i + 1]);
        }
        bench.endpoints.put("service", all);
    }

    private String url(String path) {
        return "http://localhost:" + server.getAddress().getPort() + "/" + path;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Call call = new Call(
                    exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            Answer answer = new Answer(204, "");
            if (call.line().equals("POST /hook")) {
                alerts.add(JsonTrees.read(Json.of(call.body())));
            } else {
                calls.add(call);
                answer = service.apply(call);
            }
            byte[] body = answer.body().getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
