package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.run.Job;
import io.hcmconnect.sync.state.FeedLease;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LifecycleTest extends Served {
    private static final String STAFF = "/api/flows/staff";
    private static final String PEOPLE = "/api/flows/people";
    private static final String DELTA = "# Ask Pat first.\n" + FLOW + "skipUnchanged: true\n";

    @BeforeEach
    void deliverEverybody() throws IOException {
        write("staff.yaml", DELTA);
        operator.post(STAFF + "/runs", "").is(200);
        sent.clear();
    }

    private Client.Answer rename(String flow, String to) {
        return builder.post(flow + "/rename", "{'name': '" + to + "'}");
    }

    private String counted(String flow, String count) {
        return operator.post(flow + "/runs", "").is(200).at("/receipts/0/counts/" + count);
    }

    private void awaitRuns(String flow, int runs) {
        await(() -> {
            tick();
            Client.Answer view = operator.get(flow);
            return !view.json().has("job") && view.json().get("recent").size() >= runs;
        });
    }

    @Test
    void aRenamedFlowKeepsItsLedgerReceiptsAndComments() {
        assertThat(rename(STAFF, "people").is(200).each("/recent", "/run")).containsExactly("1");

        assertThat(folder.resolve("staff.yaml")).doesNotExist();
        assertThat(folder.resolve("people.yaml")).hasContent(DELTA.replace("name: staff", "name: people"));
        assertThat(counted(PEOPLE, "unchanged")).isEqualTo("2");
        rename(PEOPLE, "staff").is(200);
        assertThat(counted(STAFF, "unchanged")).isEqualTo("2");
        assertThat(sent).isEmpty();
    }

    @Test
    void theScheduleAndWaitingEventsFollowAndTheOldAddressStillTakesEvents() throws IOException {
        write("staff.yaml", DELTA + "on: [hire]\ntimeZone: UTC\nschedule: 0 6 * * *\n");
        sender.post(STAFF + "/events", "e1 hire 003").is(200);
        settle();
        String due = operator.get(STAFF).at("/nextRun");

        Client.Answer renamed = rename(STAFF, "people").is(200);
        assertThat(renamed.at("/nextRun")).isEqualTo(due);
        assertThat(renamed.at("/waitingEvents")).isEqualTo("1");
        start();
        sender.post(STAFF + "/events", "e2 hire 004").is(200);
        assertThat(operator.get(PEOPLE + "/events").each("/events", "/id")).containsExactlyInAnyOrder("e1", "e2");

        awaitRuns(PEOPLE, 3);
        stop();
        pass(Duration.ofDays(1));
        staff.people.putAll(Map.of("003", "Cy", "004", "Di"));
        start();
        awaitRuns(PEOPLE, 6);
        assertThat(operator.get(PEOPLE).each("/recent", "/trigger")).contains("schedule");
        assertThat(operator.get(PEOPLE).at("/waitingEvents")).isEqualTo("0");
        assertThat(sent).noneMatch(line -> line.contains("Ada"));
    }

    @Test
    void aRenameByHandThatNoRunHasTakenUpIsNotLost() throws IOException {
        write("staff.yaml", DELTA.replace("name: staff", "name: crew") + "renamedFrom: staff\n");

        rename(STAFF, "people").is(200);

        assertThat(counted(PEOPLE, "unchanged")).isEqualTo("2");
    }

    @Test
    void inputFilesThatWereReadStayReadAfterARenameAndAreNewToANewFlow() throws IOException {
        String inbox = """
                name: load
                source: {file: "in/*.csv", key: id, columns: [id], archive: false}
                target: {rest: connections/crm.yaml, method: PUT, path: "people/{id}"}
                """;
        write("load.yaml", inbox);
        write("in/first.csv", "id\nA1\n");
        Files.setLastModifiedTime(folder.resolve("in/first.csv"), FileTime.from(Instant.EPOCH));
        operator.post("/api/flows/load/runs", "").is(200);
        assertThat(sent).hasSize(1);

        rename("/api/flows/load", "import").is(200);
        assertThat(counted("/api/flows/import", "read")).isEqualTo("0");

        builder.send("DELETE", "/api/flows/import", "").is(200);
        write("import.yaml", inbox.replace("load", "import"));
        assertThat(counted("/api/flows/import", "delivered")).isEqualTo("1");
    }

    @Test
    void aNameThatIsTakenOrUnfitChangesNothing() throws IOException {
        write("other.yaml", FLOW.replace("name: staff", "name: crew"));

        List.of("other", "crew", "hr").forEach(name -> rename(STAFF, name).is(409));
        List.of("../up", ".hidden", "two words")
                .forEach(name -> rename(STAFF, name).is(400));

        assertThat(folder.resolve("staff.yaml")).hasContent(DELTA);
    }

    @Test
    void aFlowThatIsRunningHereOrElsewhereIsNeitherRenamedNorDeleted() {
        try (FeedLease ignored = server().api().store().lease("staff")) {
            rename(STAFF, "people").is(409);
            builder.send("DELETE", STAFF, "").is(409);
        }
        holdReads();
        operator.post(STAFF + "/runs", "{'wait': false}").is(202);
        rename(STAFF, "people").is(409);
        builder.send("DELETE", STAFF, "").is(409);
        staff.authenticator.countDown();
        settle();

        assertThat(folder.resolve("staff.yaml")).hasContent(DELTA);
        assertThat(sent).isEmpty();
    }

    @Test
    void aRequestThatCrossesARenameDoesNotRunWithoutTheLedger() {
        FlowEntry before = server().api().resolver().folder().look().flow("staff");
        rename(STAFF, "people").is(200);

        Job late = new Job(before, RunRequest.of(RunRequest.Mode.RUN, Trigger.request("otto")), job -> {});
        server().api().runner().queue(late);
        late.await();

        assertThat(late.state()).isEqualTo(Job.State.FAILED);
        assertThat(sent).isEmpty();
    }

    @Test
    void afterADeleteANewFlowStartsFromNothingUnderAnyName() throws IOException {
        assertThat(builder.send("DELETE", STAFF, "").is(200).at("/keptAs")).isEqualTo("staff.deleted-1");
        operator.get(STAFF).is(404);
        assertThat(operator.get("/api/runs").each("/runs", "/flow")).containsExactly("staff.deleted-1");

        write("staff.yaml", DELTA);
        assertThat(operator.get(STAFF).at("/health")).isEqualTo("new");
        assertThat(counted(STAFF, "created")).isEqualTo("2");
        assertThat(builder.send("DELETE", STAFF, "").is(200).at("/keptAs")).isEqualTo("staff.deleted-2");

        write("people.yaml", DELTA.replace("name: staff", "name: people"));
        assertThat(counted(PEOPLE, "created")).isEqualTo("2");
    }

    @Test
    void aNewFlowUnderTheNameOfOneThatWasRemovedByHandIsAskedWhetherItIsThatOne() throws IOException {
        Files.delete(folder.resolve("staff.yaml"));
        ObjectNode draft = JsonTrees.object().put("text", DELTA);
        Function<String, Client.Answer> ask =
                what -> builder.send("POST", "/api/drafts/" + what, draft).is(200);

        assertThat(ask.apply("review").each("/formerNames", "")).containsExactly("staff");
        assertThat(ask.apply("dry-run").at("/counts/created")).isEqualTo("2");
        builder.send("PUT", STAFF + "/definition", draft).is(400);
        draft.put("renamedFrom", "staff");
        assertThat(ask.apply("review").at("/nextRun/counts/unchanged")).isEqualTo("2");
        draft.put("renamedFrom", "none");
        assertThat(ask.apply("review").at("/nextRun/counts/created")).isEqualTo("2");
        assertThat(ask.apply("review").json().has("renamedFrom")).isFalse();

        builder.send("PUT", STAFF + "/definition", draft).is(200);
        assertThat(counted(STAFF, "created")).isEqualTo("2");
        assertThat(operator.get("/api/runs/1").at("/flow")).isEqualTo("staff.deleted-1");
    }

    @Test
    void aPauseFollowsARenameAndNoNewFlowInheritsIt() throws IOException {
        operator.send("PUT", STAFF + "/pause", "");

        assertThat(rename(STAFF, "people").is(200).at("/paused/by")).isEqualTo("operator");
        builder.send("DELETE", PEOPLE, "").is(200);
        write("people.yaml", DELTA.replace("name: staff", "name: people"));

        assertThat(operator.get(PEOPLE).json().has("paused")).isFalse();
    }

    @Test
    void aDeletedFlowCanBeBroughtBackWithItsLedger() throws IOException {
        builder.send("DELETE", STAFF, "").is(200);

        write(
                "staff.yaml",
                Files.readString(folder.resolve(".hcm/deleted/staff.deleted-1.yaml"))
                        + "renamedFrom: staff.deleted-1\n");

        assertThat(counted(STAFF, "unchanged")).isEqualTo("2");
    }

    @Test
    void aNewFlowInheritsNoEvents() throws IOException {
        write("staff.yaml", DELTA + "on: [hire]\n");
        sender.post(STAFF + "/events", "e1 hire 003").is(200);
        settle();

        builder.send("DELETE", STAFF, "").is(200);
        sender.post(STAFF + "/events", "e2 hire 001").is(404);
        write("staff.yaml", DELTA + "on: [hire]\n");

        assertThat(operator.get(STAFF + "/events").json().get("events")).isEmpty();
    }

    @Test
    void deletingACopyLeavesTheOriginalsLedger() throws IOException {
        write("copy.yaml", DELTA);

        builder.send("DELETE", "/api/flows/copy", "").is(200);

        assertThat(counted(STAFF, "unchanged")).isEqualTo("2");
    }

    @Test
    void aFileThatMayBeAConnectionIsNotDeleted() throws IOException {
        write("notes.yaml", "conector: staff\n");

        builder.send("DELETE", "/api/flows/notes", "").is(409);
        builder.send("DELETE", "/api/flows/hr", "").is(404);
    }

    @Test
    void takingTheNameOfAFlowThatWasRemovedByHandTakesNothingElseOfIt() throws IOException {
        write("people.yaml", DELTA.replace("name: staff", "name: people"));
        staff.people.put("003", "Cy");
        assertThat(counted(PEOPLE, "created")).isEqualTo("3");
        Files.delete(folder.resolve("people.yaml"));

        assertThat(rename(STAFF, "people").is(200).each("/recent", "/run")).containsExactly("1");

        assertThat(counted(PEOPLE, "created")).isEqualTo("1");
        assertThat(operator.get("/api/runs/2").at("/flow")).isEqualTo("people.deleted-1");
    }
}
