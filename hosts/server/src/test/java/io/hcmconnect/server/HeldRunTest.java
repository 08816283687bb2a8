package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HeldRunTest extends Served {
    private static final String FLOW_AT = "/api/flows/staff";
    private static final String RUNS = FLOW_AT + "/runs";
    private static final String BRAKED = FLOW + """
            onDelete:
              target: {rest: connections/crm.yaml, method: DELETE, path: "people/{change.key}"}
            skipUnchanged: true
            brake: {deletes: 1, emptied: off}
            webhook: connections/crm.yaml
            """;

    @BeforeEach
    void deliverFivePeopleAndLoseTwo() throws IOException {
        write("staff.yaml", BRAKED);
        List.of("003", "004", "005").forEach(id -> staff.people.put(id, "Cy"));
        assertThat(operator.post(RUNS, "").is(200).at("/receipts/0/counts/created"))
                .isEqualTo("5");
        List.of("003", "004").forEach(staff.people::remove);
        sent.clear();
    }

    private String hold() {
        return operator.post(RUNS, "").is(409).at("/receipts/0/run");
    }

    private List<String> deletes() {
        return sent.stream()
                .filter(line -> line.startsWith("DELETE"))
                .map(String::strip)
                .toList();
    }

    @Test
    void aHeldRunSaysWhatAndWhyAndTellsTheWebhook() {
        staff.people.put("001", "Ada King");

        Client.Answer job = operator.post(RUNS, "").is(409);
        alert();

        assertThat(job.at("/state")).isEqualTo("held");
        assertThat(job.at("/receipts/0/counts/updated")).isEqualTo("1");
        assertThat(job.at("/receipts/0/counts/held")).isEqualTo("2");
        Client.Answer flow = operator.get(FLOW_AT);
        assertThat(flow.at("/health")).isEqualTo("held");
        assertThat(flow.at("/heldRun/failure")).contains("delete 2 of 5 records", "003, 004");
        Client.Answer first = operator.get(FLOW_AT + "/held?limit=1");
        assertThat(first.at("/total")).isEqualTo("2");
        assertThat(operator.get(FLOW_AT + "/held?after=" + first.at("/next")).each("/records", "/name"))
                .containsExactly("004");
        assertThat(operator.get(FLOW_AT + "/why?key=003").at("/answers/0/reason"))
                .contains("It would be deleted", "The brake holds it");
        assertThat(deletes()).isEmpty();
        assertThat(sent).anySatisfy(line -> assertThat(line).contains("\"status\":\"held\"", "\"held\":2"));
    }

    @Test
    void anOperatorApprovesAndTheReceiptSaysWho() {
        String approval = "{'approve':" + hold() + "}";
        sender.post(RUNS, approval).is(403);

        Client.Answer job = operator.post(RUNS, approval).is(200);

        assertThat(deletes()).containsExactly("DELETE /people/003", "DELETE /people/004");
        assertThat(job.at("/receipts/0/counts/deleted")).isEqualTo("2");
        assertThat(job.at("/receipts/0/trigger") + " " + job.at("/receipts/0/caller"))
                .isEqualTo("approval operator");
        assertThat(operator.get(FLOW_AT).at("/health")).isEqualTo("healthy");
    }

    @Test
    void anApprovalCoversNoOtherSet() {
        String held = hold();
        staff.people.remove("005");

        operator.post(RUNS, "{'approve':" + held + "}").is(409);
        operator.post(RUNS, "{'approve':1}").is(400);

        assertThat(deletes()).isEmpty();
        assertThat(operator.get(RUNS).each("/runs", "/status")).containsExactly("held", "held", "complete");
    }

    @Test
    void aHoldLapsesOnceItsCauseIsMendedAndNoResendHidesIt() {
        hold();
        operator.post(FLOW_AT + "/resend", "{'ids':['001']}").is(200);
        assertThat(operator.get(FLOW_AT).at("/health")).isEqualTo("held");

        List.of("003", "004").forEach(id -> staff.people.put(id, "Cy"));
        operator.post(RUNS, "").is(200);

        assertThat(operator.get(FLOW_AT).json().has("heldRun")).isFalse();
        assertThat(operator.get(FLOW_AT + "/held").at("/total")).isEqualTo("0");
    }

    @Test
    void anAcceptedApprovalSurvivesAStop() throws InterruptedException {
        String held = hold();
        holdReads();
        operator.post(RUNS, "{'wait':false,'approve':" + held + "}").is(202);
        staff.arrived.acquire();
        stop();
        staff.authenticator.countDown();

        start();
        settle();

        assertThat(deletes()).hasSize(2);
    }

    @Test
    void everythingIsSentAgainOnRequest() {
        List.of("003", "004").forEach(id -> staff.people.put(id, "Cy"));

        operator.post(RUNS, "{'mode':'send-all'}").is(200);

        assertThat(sent).hasSize(5).allMatch(line -> line.startsWith("PUT"));
    }

    @Test
    void aDryRunSaysWhatWouldBeHeld() {
        ObjectNode draft = JsonTrees.object().put("flow", "staff").put("text", BRAKED);

        assertThat(builder.send("POST", "/api/drafts/dry-run", draft).is(200).at("/held"))
                .contains("delete 2 of 5");
    }

    @Test
    void savingAnEditKeepsTheKeysThatHaveNoForm() throws IOException {
        String text = BRAKED.replace("PUT,", "PUT, successWhen: 'true',") + "targetKey: none\nrenamedFrom: none\n";
        write("staff.yaml", text);
        JsonNode read = builder.get(FLOW_AT + "/definition").json();
        ObjectNode edit = JsonTrees.object().put("version", read.get("version").asText());
        edit.set("document", ((ObjectNode) read.get("document")).put("description", "Edited"));

        builder.send("PUT", FLOW_AT + "/definition", edit).is(200);

        assertThat(folder.resolve("staff.yaml")).hasContent(text + "description: Edited\n");
    }
}
