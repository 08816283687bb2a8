package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.flows.Directory.Answer;
import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.Mockito;

/** Each flow is judged by what its service holds afterwards. */
class WhatTheTargetHoldsTest extends OnADirectory {
    private static final String FLOW = """
            name: staff
            source: {file: in.jsonl, columns: [id, title, phone], key: id}
            skipUnchanged: true
            target: {rest: service, method: PUT, path: "users/{id}"}
            """;
    private static final String DELETING =
            FLOW + "onDelete: {target: {method: DELETE, path: \"users/{change.key}\"}}\n";

    @BeforeEach
    void start() throws IOException {
        people(2, "Analyst");
    }

    private void people(int count, String title) throws IOException {
        bench.write(
                "in.jsonl",
                IntStream.rangeClosed(1, count)
                        .mapToObj(id -> "{\"id\":\"%d\",\"title\":\"%s\",\"phone\":\"5\"}\n".formatted(id, title))
                        .collect(Collectors.joining()));
    }

    private List<String> calls(String flow) {
        directory.calls.clear();
        bench.run(flow);
        return List.copyOf(directory.calls);
    }

    @Test
    void anotherEndpointGetsEverythingAndAnotherSpellingOfItNothing() {
        bench.run(FLOW);
        bench.endpoints.put("service", directory.settings("test/"));
        assertThat(calls(FLOW)).isEmpty();

        bench.endpoints.put("service", directory.settings("production"));
        assertThat(calls(FLOW)).hasSize(2).allMatch(call -> call.startsWith("PUT /production/"));
    }

    @Test
    void aNewAddressOrHeaderIsAChange() throws IOException {
        String byTitle = FLOW.replace("users/{id}", "roles/{title}/{id}") + "map: {id: id}\n";
        bench.run(byTitle);
        people(2, "Manager");

        assertThat(calls(byTitle)).contains("PUT /test/roles/Manager/1 {\"id\":\"1\"}");
        assertThat(bench.parked).hasSize(2).allMatch(reason -> reason.contains("old row at roles/"));
        assertThat(calls(byTitle.replace("method: PUT", "method: PUT, headers: {X-Realm: b}")))
                .hasSize(2);
    }

    @Test
    void aStampIsNoChangeAndACalculationOnTodayIs() {
        String flow = FLOW.replace("users/{id}", "users/{id}?run={run}")
                + "map: {id: id, sent: today, due: \"id == '1' && today > date('2026-03-10')\"}\n";
        bench.run(flow);
        bench.now = bench.now.plus(Duration.ofDays(1));

        assertThat(calls(flow))
                .containsExactly("PUT /test/users/1 {\"id\":\"1\",\"sent\":\"2026-03-11\",\"due\":true}");
    }

    @Test
    void aRowWithoutAKeyThatChangesBackIsSentAgain() throws IOException {
        String keyless = FLOW.replace(", key: id", "");
        for (String title : List.of("Analyst", "Acting Manager", "Analyst")) {
            people(1, title);
            assertThat(bench.run(keyless).parked()).isZero();
            assertThat(directory.held.get("/test/users/1")).contains('"' + title + '"');
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"title == 'Analyst'", "title + ' (' + id + ')'", "coalesce(title, '?')", "record.`title` != ''"})
    void theBrakeHoldsWhatIsCalculatedFromAFieldThatEverybodyHasLost(String calculation) throws IOException {
        String flow = FLOW + "map: {id: id, role: \"%s\"}\n".formatted(calculation);
        people(20, "Analyst");
        bench.run(flow);
        Map<String, String> before = Map.copyOf(directory.held);
        people(20, "");

        assertThatThrownBy(() -> bench.run(flow))
                .isInstanceOf(RunHeldException.class)
                .hasMessageContaining("calculate without 'title' in 20 of 20 records");
        assertThat(directory.held).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{map: {id: change.key, active: false}}", "{target: {method: DELETE}}"})
    void anAddressThatADeleteCannotFillIsAMistakeBeforeAnybodyLeaves(String onDelete) {
        assertThatThrownBy(() -> bench.run(FLOW + "onDelete: " + onDelete))
                .hasMessageContainingAll("'id'", "a delete has no record", "change.key");
        assertThat(directory.calls).isEmpty();
    }

    @Test
    void aLeaverIsSentAgainOnRequestAsOnDeleteNowSays() throws IOException {
        String flow = FLOW.replace("users/{id}", "users/{change.key}")
                + "filter: title == 'Analyst'\nonDelete: {map: {id: change.key, actve: false}}\n";
        people(1, "Analyst");
        bench.run(flow);
        people(1, "Retired");
        bench.run(flow);

        bench.run(flow.replace("actve", "active"), RunRequest.resend(List.of("1"), Trigger.command()));

        assertThat(directory.held.get("/test/users/1")).isEqualTo("{\"id\":\"1\",\"active\":false}");
    }

    @Test
    void anInputThatLeavesTheMapOrChangesNoRowIsNoLoss() throws IOException {
        String flow = FLOW + "map: {id: id, role: \"title == 'Chief'\"}\n";
        people(20, "Analyst");
        bench.run(flow);
        people(20, "");
        assertThat(calls(flow.replace("skipUnchanged: true", ""))).hasSize(20);

        people(20, "Analyst");
        bench.run(flow);
        assertThat(calls(flow.replace("title == 'Chief'", "phone + '0'"))).hasSize(20);
    }

    @Test
    void theBrakeCountsRowsWithoutAKeyThatTheLastFileLacked() throws IOException {
        String keyless = FLOW.replace(", key: id", "");
        people(20, "Analyst");
        bench.run(keyless);
        people(1, "Analyst");
        bench.run(keyless);
        people(2, "");
        assertThat(bench.run(keyless).delivered()).isEqualTo(2);

        people(20, "");
        assertThatThrownBy(() -> bench.run(keyless)).hasMessageContaining("empty 'title' in 18 of 20");
    }

    @Test
    void aRecordThatStopsPassingTheFilterIsParkedUntilTheFlowSaysWhatToDo() throws IOException {
        String flow = FLOW + "filter: title == 'Analyst'\n";
        bench.run(flow);
        people(3, "Manager");

        assertThat(bench.run(flow).parked()).isEqualTo(2);
        assertThat(bench.parked)
                .allMatch(reason -> reason.contains("The filter does not hold") && reason.contains("Add onDelete"));
        assertThat(bench.run(flow + "onDelete: ignore").parked()).isZero();
    }

    @Test
    void aTypoInTheFilterDeletesNobodyAndTheWebhookHearsOfIt() throws IOException {
        bench.endpoints.put("hook", directory.settings("hook"));
        people(30, "Analyst");
        bench.run(DELETING);

        assertThatThrownBy(() -> bench.run(DELETING + "webhook: hook\nfilter: title == 'Analist'"))
                .isInstanceOf(RunHeldException.class)
                .hasMessageContaining("delete 30 of 30");

        assertThat(directory.held.remove("/hook")).contains("\"status\":\"held\"", "\"held\":30");
        assertThat(directory.held).hasSize(30);
        assertThat(bench.run(DELETING + "brake: {deletes: off}\nfilter: title == 'Analist'")
                        .deleted())
                .isEqualTo(30);
    }

    @Test
    void aFieldThatIsTakenOutOfTheMapIsNotEmptied() throws IOException {
        people(30, "Analyst");
        bench.run(FLOW + "map: {id: id, phone: phone}");

        assertThat(bench.run(FLOW + "map: {id: id}").updated()).isEqualTo(30);
    }

    @ParameterizedTest(name = "out of the map meanwhile: {0}")
    @ValueSource(booleans = {false, true})
    void aTargetThatMergesIsToldToClearWhatAServiceNowLeavesOut(boolean unmapped) {
        List<String> record = new ArrayList<>(List.of("{\"phone\":\"5\"}"));
        Structure shape = Structure.of("Worker", List.of(Field.of("phone", Scalar.TEXT)));
        Connection tenant = Mockito.mock(Connection.class, Mockito.RETURNS_DEEP_STUBS);
        Mockito.when(tenant.browser().describe("Worker"))
                .thenReturn(ObjectType.builder("Worker", shape).build());
        Mockito.when(tenant.queries().shape(Mockito.any())).thenReturn(shape);
        Mockito.when(tenant.queries().read(Mockito.any()))
                .thenAnswer(
                        call -> AbstractResults.of(List.of(new Document(Optional.of("1"), Json.of(record.get(0))))));
        bench.connections.put("hr", tenant);
        String flow = """
                name: staff
                source: {connection: hr, object: Worker}
                skipUnchanged: true
                map: {id: change.key, contact: {phone: phone}}
                target: {rest: service, method: PATCH}
                """;
        bench.run(flow);
        record.set(0, "{}");
        if (unmapped) {
            String without = flow.replace(", contact: {phone: phone}", "");
            assertThat(calls(without)).containsExactly("PATCH /test {\"id\":\"1\"}");
            assertThat(calls(without)).isEmpty();
        }

        assertThat(calls(flow)).containsExactly("PATCH /test {\"id\":\"1\",\"contact\":{\"phone\":null}}");
        assertThat(calls(flow)).isEmpty();
    }

    @Test
    void recordsThatADeleteCouldNotTellApartAreAConflict() {
        String posting = FLOW.replace("method: PUT, path: \"users/{id}\"", "path: users") + "map: {id: title}\n";

        assertThat(bench.run(posting + "onDelete: {map: {id: change.employeeId, active: false}}")
                        .parked())
                .isEqualTo(2);
        assertThat(bench.run(posting + "targetKey: id").parked()).isEqualTo(2);
        assertThat(bench.run(posting).delivered()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 500})
    void recordsOnWhichTheServiceFailsBlockNobodyAndAreNamed(int status) throws IOException {
        people(30, "Analyst");
        directory.objection =
                body -> Optional.of(new Answer(status, "")).filter(any -> body.matches(".*\"id\":\"(\\d|1[0-4])\".*"));

        assertThat(bench.run(FLOW).delivered()).isEqualTo(16);
        assertThat(bench.parked).hasSize(14).anyMatch(reason -> reason.startsWith("12: "));
    }

    @Test
    void aServiceThatFailsOnEverythingIsDownAndIsNotAskedForEverybody() throws IOException {
        people(30, "Analyst");
        directory.objection = body -> Optional.of(new Answer(500, ""));

        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("HTTP 500");

        assertThat(directory.calls).hasSize(11);
        directory.objection = body -> Optional.empty();
        assertThat(bench.run(FLOW).delivered()).isEqualTo(30);
    }

    @Test
    void aRefusalInsideASuccessfulReplyCounts() {
        directory.objection =
                body -> Optional.of(new Answer(200, "{\"success\":false,\"message\":\"Taken by \\\"Jane Roe\\\"\"}"));
        assertThat(bench.run(FLOW).parked()).isEqualTo(2);
        assertThat(bench.store.why("staff", "1").get(0).reason()).endsWith("Taken by '***'");

        directory.objection = body ->
                Optional.of(new Answer(200, "{\"result\":\"" + (body.contains("\"1\"") ? "OK" : "Jane Roe") + "\"}"));
        assertThat(bench.run(FLOW.replace("method: PUT", "method: PUT, successWhen: reply.result == 'OK'"))
                        .delivered())
                .isOne();
        assertThat(bench.store.why("staff", "2").get(0).reason()).doesNotContain("Jane");
    }

    @Test
    void soDoesOneThatIsSpeltAsText() {
        directory.objection = body -> Optional.of(new Answer(200, "{\"success\":\"False\"}"));

        assertThat(bench.run(FLOW).parked()).isEqualTo(2);
    }

    @Test
    void deletesAtAMistypedPathAreNotDone() throws IOException {
        people(4, "Analyst");
        bench.run(DELETING);
        people(2, "Analyst");

        assertThat(bench.run(DELETING.replace("users/{change.key}", "user/{change.key}"))
                        .parked())
                .isEqualTo(2);

        directory.held.remove("/test/users/3");
        RunCounts counts = bench.run(DELETING);
        assertThat(List.of(counts.deleted(), counts.notFound(), counts.parked()))
                .containsExactly(1L, 1L, 0L);
    }

    @Test
    void aContentTypeIsSentAsGiven() {
        bench.run(FLOW.replace("method: PUT", "method: PUT, headers: {content-type: application/scim+json}"));

        assertThat(directory.contentTypes).containsExactly("application/scim+json", "application/scim+json");
    }

    @Test
    void theRowsOfAFileCanBeSentAgainByKeyOrAll() {
        bench.run(FLOW);

        RunReport report = bench.run(FLOW, RunRequest.resend(List.of("2", "9"), Trigger.command()));

        assertThat(report.receipts().get(0).counts().delivered()).isOne();
        assertThat(report.receipts().get(0).warnings())
                .singleElement()
                .asString()
                .startsWith("9 was not sent");
        assertThat(bench.run(FLOW, RunRequest.of(Mode.SEND_ALL, Trigger.command()))
                        .receipts()
                        .get(0)
                        .counts()
                        .updated())
                .isEqualTo(2);
    }
}
