package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** What saving says beforehand, and what it refuses. */
class SaveTest extends Served {
    private static final String DEFINITION = "/api/flows/staff/definition";
    private static final String NEWS =
            FLOW.replace("{id}", "{change.key}") + "skipUnchanged: true\nonDelete: {target: {method: DELETE}}\n";
    private static final String TO_FILE = FLOW.replaceFirst("target.*", "target: {file: out/staff.csv}");
    private static final String NIGHTLY = "timeZone: Asia/Tokyo\nschedule: 0 6 * * *\n";

    @Test
    void itNamesWhoWillBeSentAgainAndDeletedAndTheRunThenDoesJustThat() throws IOException {
        staff.people.put("003", "Cy");
        ran(NEWS);
        staff.people.put("004", "Di");
        String edited = NEWS.replace("name: name", "name: \"id == '001' ? 'Dr Ada' : name\"") + "filter: id != '003'\n";

        Client.Answer review = review(edited);

        assertThat(review.each("/nextRun/affected/created", "")).containsExactly("004");
        assertThat(review.each("/nextRun/affected/updated", "")).containsExactly("001");
        assertThat(review.each("/nextRun/affected/deleted", "")).containsExactly("003");
        assertThat(review.at("/nextRun/newTarget") + review.at("/nextRun/first"))
                .isEqualTo("falsefalse");
        assertThat(sent).isEmpty();
        assertThat(operator.get("/api/runs").json().get("runs")).hasSize(1);
        assertThat(review(edited).json()).isEqualTo(review.json());

        save(body(edited)).is(200);
        operator.post("/api/flows/staff/runs", "").is(200);
        assertThat(sent)
                .map(line -> line.replaceFirst(" \\{.*", ""))
                .containsExactlyInAnyOrder("PUT /people/001", "DELETE /people/003", "PUT /people/004");
    }

    @Test
    void itNamesWhoWouldBeHeldAndSaysThatATargetIsNew() throws IOException {
        ran(NEWS);

        Client.Answer held = review(NEWS + "filter: id == 'nobody'\n");
        assertThat(held.each("/nextRun/affected/held", "")).containsExactly("001", "002");
        assertThat(held.each("/nextRun/affected/deleted", "")).isEmpty();
        assertThat(held.at("/nextRun/held")).contains("delete");

        Client.Answer moved = review(TO_FILE);
        assertThat(moved.at("/nextRun/newTarget")).isEqualTo("true");
        assertThat(moved.each("/nextRun/affected/created", "")).containsExactly("001", "002");
    }

    @Test
    void itNamesWhoLeavesAFullExport() throws IOException {
        String export = TO_FILE.replace("out/staff.csv", "'out/staff_{run}.csv'");
        staff.people.put("003", "Cy");
        ran(export);
        staff.people.remove("003");

        assertThat(review(export + "filter: id != '001'\n").each("/nextRun/affected/leftOut", ""))
                .containsExactly("001", "003");
    }

    @Test
    void aRenamedFlowKeepsWhatItHasSent() throws IOException {
        ran(NEWS + "renamedFrom: none\n");
        String renamed = NEWS.replace("name: staff", "name: people") + "renamedFrom: none\n";

        Client.Answer review = review(renamed);
        assertThat(review.at("/renamedFrom") + " " + review.at("/nextRun/counts/unchanged"))
                .isEqualTo("staff 2");

        save(body(renamed)).is(400);
        save(body(renamed).put("renamedFrom", "staff")).is(200);
        assertThat(operator.get("/api/flows/staff/runs").json().get("runs")).hasSize(1);
        operator.post("/api/flows/staff/runs", "").is(200);
        assertThat(sent).isEmpty();
    }

    @Test
    void aFlowLikeOneThatIsGoneMustSayWhetherItIsThatOne() throws IOException {
        ran(NEWS);
        Files.delete(folder.resolve("staff.yaml"));
        ObjectNode draft = JsonTrees.object().put("text", NEWS.replace("name: staff", "name: other"));

        assertThat(ask("review", draft).each("/formerNames", "")).containsExactly("staff");
        assertThat(ask("dry-run", draft).at("/counts/created")).isEqualTo("2");
        builder.send("PUT", "/api/flows/other/definition", draft).is(400);
        assertThat(ask("review", draft.put("renamedFrom", "staff")).at("/nextRun/counts/unchanged"))
                .isEqualTo("2");
        assertThat(ask("review", draft.put("renamedFrom", "none")).at("/nextRun/first"))
                .isEqualTo("true");

        builder.send("PUT", "/api/flows/other/definition", draft).is(200);
        operator.post("/api/flows/other/runs", "").is(200);
        assertThat(sent).hasSize(2);
        assertThat(folder.resolve("other.yaml")).content().startsWith("name: other\nrenamedFrom: none\n");
    }

    @Test
    void aFileOfAFixedNameThatExistsIsRefusedAndOneOfTodayIsNot() throws IOException {
        write("out/staff.csv", "old");
        write("out/staff_2026-03-10.csv", "old");

        assertRefused(TO_FILE, "out/staff.csv already exists");
        assertThat(ask("dry-run", JsonTrees.object().put("text", TO_FILE)).at("/failures/0"))
                .contains("already exists");
        String daily = TO_FILE.replace("out/staff.csv", "'out/staff_{today}.csv'");
        assertThat(review(daily).at("/warnings/0")).contains("already exists");
        save(body(daily)).is(200);
        save(body(TO_FILE.replace(".csv", ".csv, overwrite: true"))).is(200);
        assertThat(folder.resolve("out/staff.csv")).hasContent("old");
    }

    @Test
    void aRefusedPasswordOrAMissingFolderIsRefused() {
        String upload = FLOW.replaceFirst("target.*", "target: {sftp: connections/drop.yaml, path: 'in/s_{run}.csv'}");
        assertRefused(upload.replace("in/", "nowhere/"), "no folder nowhere");

        endpointSettings.put("password", "wrong");
        assertRefused(upload, "connections/drop.yaml cannot be used");
        endpointSettings.clear();
        endpointSettings.put("auth.token", "wrong");
        assertRefused(FLOW + NIGHTLY, "refused the credentials");
    }

    @Test
    void anOutageIsOnlyAWarning() {
        staff.goDown();

        Client.Answer review = review(FLOW + NIGHTLY);

        assertThat(review.each("/refusals", "")).isEmpty();
        assertThat(review.at("/warnings/0")).contains("The tenant is down.");
        save(body(FLOW + NIGHTLY)).is(200);
    }

    @Test
    void badRecordsThatWouldFailTheRunOrLeaveNothingAreARefusal() {
        String bad = "name: \"required('', 'No name.')\"";

        assertThat(review(TO_FILE.replace("name: name", bad)).at("/refusals/0"))
                .contains("2 records are bad", "001", "No name.");
        assertThat(review(FLOW.replace("name: name", bad)).at("/refusals/0")).contains("Every record", "No name.");
    }

    @Test
    void aValueThatWasOnlyTriedDoesNotServeASchedule() {
        String asks = FLOW.replace("name: name", "name: params.who") + "params: {who: {type: text}}\n";
        ObjectNode body = body(asks + NIGHTLY);
        body.putObject("params").put("who", "tried");

        assertThat(save(body).is(400).at("/mistakes/0/key")).isEqualTo("params.who");
        save(body.put("text", asks)).is(200);
    }

    @Test
    void nextRunsAreOnTheFlowsClockAndNeedARealZone() {
        ObjectNode draft = JsonTrees.object().put("flow", "staff");

        assertThat(ask("check", draft.put("text", FLOW + NIGHTLY)).at("/nextRunsInZone/0"))
                .isEqualTo("2026-03-11T06:00");
        assertThat(ask("check", draft.put("text", FLOW + NIGHTLY.replace("Tokyo", "Tokio")))
                        .each("/nextRuns", ""))
                .isEmpty();
    }

    private void assertRefused(String text, String cause) {
        assertThat(review(text).at("/refusals/0")).contains(cause);
        assertThat(save(body(text)).is(400).at("/error")).contains(cause);
        assertThat(folder.resolve("staff.yaml")).hasContent(FLOW);
    }

    private void ran(String text) throws IOException {
        write("staff.yaml", text);
        operator.post("/api/flows/staff/runs", "").is(200);
        sent.clear();
    }

    private Client.Answer review(String text) {
        return ask("review", JsonTrees.object().put("flow", "staff").put("text", text));
    }

    private Client.Answer ask(String question, ObjectNode draft) {
        return builder.send("POST", "/api/drafts/" + question, draft).is(200);
    }

    private ObjectNode body(String text) {
        return JsonTrees.object()
                .put("text", text)
                .put("version", builder.get(DEFINITION).at("/version"));
    }

    private Client.Answer save(ObjectNode body) {
        return builder.send("PUT", DEFINITION, body);
    }
}
