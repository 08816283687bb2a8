package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of an old address, judged by what the service holds. */
class OrphansTest extends OnADirectory {
    private static final String FLOW = """
            name: staff
            source: {file: in.csv, columns: [id, login, phone], key: id}
            skipUnchanged: true
            target: {rest: service, method: PUT, path: "users/{login}"}
            """;
    private static final String DELETING = FLOW + "orphans: delete\n";

    @BeforeEach
    void start() throws IOException {
        rows("1,ann,5", "2,bob,6");
    }

    private void rows(String... rows) throws IOException {
        bench.write("in.csv", "id,login,phone\n" + String.join("\n", rows) + "\n");
    }

    private RunCounts afterAnnIsRenamed(String flow) throws IOException {
        bench.run(flow);
        rows("1,anne,5", "2,bob,6");
        return bench.run(flow);
    }

    private List<String> logins() {
        return directory.held.keySet().stream()
                .map(path -> path.replace("/test/users/", ""))
                .toList();
    }

    @Test
    void everyRunNamesItUntilTheFlowSaysWhatToDo() throws IOException {
        afterAnnIsRenamed(FLOW);

        assertThat(bench.run(FLOW).parked()).isOne();
        assertThat(bench.parked).singleElement().asString().startsWith("1").contains("users/ann.", "orphans: delete");

        assertThat(bench.run(DELETING).deleted()).isOne();
        assertThat(logins()).containsExactly("anne", "bob");
        assertThat(bench.store.parkedCount("staff")).isZero();
    }

    @Test
    void aRetryDoesNotDeleteWhatAnEditHasMadeTheRecordsOwnAgain() {
        bench.run(DELETING);
        bench.run(DELETING.replace("users/{login}", "staff/{id}"));

        bench.run(DELETING, RunRequest.of(RunRequest.Mode.RETRY, Trigger.command()));

        assertThat(logins()).contains("ann", "bob");
    }

    @Test
    void theWebhookIsTold() throws IOException {
        bench.endpoints.put("hook", directory.settings("hook"));

        afterAnnIsRenamed(FLOW + "webhook: hook\n");

        assertThat(directory.held.get("/hook")).contains("old row at users/ann.");
    }

    @Test
    void keepLeavesItInSilence() throws IOException {
        assertThat(afterAnnIsRenamed(FLOW + "orphans: keep\n").parked()).isZero();
        assertThat(logins()).containsExactly("ann", "anne", "bob");
    }

    @Test
    void aNewBaselineGivesItUp() throws IOException {
        afterAnnIsRenamed(FLOW);

        bench.run(FLOW, RunRequest.of(Mode.NEW_BASELINE, Trigger.command()));

        assertThat(bench.notices)
                .singleElement()
                .asString()
                .contains("no longer keeps track")
                .endsWith("1.");
        assertThat(bench.run(FLOW).parked()).isZero();
    }

    @Test
    void itStaysWhileItsRecordIsRefusedAtTheNewAddress() throws IOException {
        directory.objection = body -> Optional.of(new Directory.Answer(422, "")).filter(any -> body.contains("anne"));
        afterAnnIsRenamed(DELETING);
        assertThat(logins()).containsExactly("ann", "bob");

        directory.objection = body -> Optional.empty();
        bench.run(DELETING);

        assertThat(logins()).containsExactly("anne", "bob");
    }

    @Test
    void aPlaceThatAnotherRecordTakesIsNoOrphan() throws IOException {
        bench.run(DELETING);
        rows("1,bob,5", "2,ann,6");

        assertThat(bench.run(DELETING).deleted()).isZero();

        assertThat(directory.held.get("/test/users/ann")).contains("\"id\":\"2\"");
        assertThat(bench.store.why("staff", "1")).noneMatch(state -> state.status() == KeyState.Status.WAITING);
    }

    @Test
    void aBadRecordThatOnceClaimedThePlaceDoesNotShieldIt() throws IOException {
        String flow = DELETING + "map: {id: id, phone: required(phone)}\n";
        bench.run(flow);
        rows("1,ann,5", "2,bob,6", "3,ann,7");
        assertThat(bench.run(flow).parked()).isOne();
        rows("1,anne,5", "2,bob,6", "3,cy,");

        bench.run(flow);

        assertThat(logins()).containsExactly("anne", "bob");
    }

    @Test
    void anAddressThatDiffersOnlyInCaseIsNotDeleted() throws IOException {
        bench.run(DELETING);
        rows("1,Ann,5", "2,bob,6");

        assertThat(bench.run(DELETING).parked()).isOne();
        assertThat(directory.calls).noneMatch(call -> call.startsWith("DELETE"));
    }

    @Test
    void anAddressUnderAnEarlierPathIsNotDeleted() {
        bench.run(DELETING);

        assertThat(bench.run(DELETING.replace("users/", "v2/users/")).parked()).isEqualTo(2);
        assertThat(directory.calls).noneMatch(call -> call.startsWith("DELETE"));
    }

    @Test
    void aParameterInThePathIsNotStored() throws IOException {
        String flow = DELETING.replace("{login}", "{login}?key={apiKey}") + "params: {apiKey: '${COMPANY}'}\n";
        afterAnnIsRenamed(flow.replace("orphans: delete\n", ""));
        assertThat(bench.parked)
                .singleElement()
                .asString()
                .contains("users/ann?key={apiKey}")
                .doesNotContain("ACME");

        bench.run(flow);

        assertThat(logins()).containsExactly("anne", "bob");
    }

    @Test
    void theBrakeHoldsManyUntilTheyAreApproved() throws IOException {
        rows(IntStream.range(0, 12).mapToObj(id -> id + ",old" + id + ",5").toArray(String[]::new));
        bench.run(DELETING);
        rows(IntStream.range(0, 12).mapToObj(id -> id + ",new" + id + ",5").toArray(String[]::new));

        assertThatThrownBy(() -> bench.run(DELETING))
                .isInstanceOf(RunHeldException.class)
                .hasMessageContaining("delete 12 of 24");
        assertThat(logins()).hasSize(24);

        long held = bench.store.awaitingApproval("staff").orElseThrow().run();
        bench.run(DELETING, RunRequest.of(Mode.RUN, Trigger.command()).approving(held));

        assertThat(logins()).hasSize(12).allMatch(login -> login.startsWith("new"));
    }

    @Test
    void onDeleteDeleteFindsAnAddressThatOnlyTheRecordKnew() throws IOException {
        String flow = FLOW + "onDelete: delete\n";
        bench.run(flow);
        rows("2,bob,6");

        assertThat(bench.run(flow).deleted()).isOne();
        assertThat(logins()).containsExactly("bob");
    }

    @Test
    void recordsThatReturnWhileTheirDeletesAreHeldCountAsUpdated() throws IOException {
        String flow = FLOW + "onDelete: delete\n";
        bench.run(flow);
        rows("3,cy,7");
        assertThatThrownBy(() -> bench.run(flow + "brake: {deletes: 1}\n")).isInstanceOf(RunHeldException.class);
        rows("1,ann,50", "2,bob,60", "3,cy,7", "4,di,8");

        RunCounts counts = bench.run(flow);

        assertThat(counts.created()).isOne();
        assertThat(counts.updated()).isEqualTo(2);
    }

    @Test
    void aDeleteThatWasKeptBackIsNotSentOnceItsRecordIsBack() throws IOException {
        String flow = FLOW + "onDelete: delete\n";
        bench.run(flow);
        rows("2,bob,6");
        assertThatThrownBy(() -> bench.run(flow + "brake: {deletes: 0}\n")).isInstanceOf(RunHeldException.class);
        rows("1,ann,5", "2,bob,6");

        bench.run(flow, RunRequest.of(Mode.RETRY, Trigger.command()));

        assertThat(logins()).containsExactly("ann", "bob");
    }

    @Test
    void whySaysDeletedOnlyOnceTheRowHasGone() throws IOException {
        String flow = FLOW + "onDelete: delete\n";
        bench.run(flow);
        rows("2,bob,6");
        assertThatThrownBy(() -> bench.run(flow + "brake: {deletes: 0}\n")).isInstanceOf(RunHeldException.class);
        assertThat(why(flow, "1")).containsExactly(KeyState.Status.EXCLUDED, KeyState.Status.HELD);

        bench.run(flow);

        assertThat(why(flow, "1")).containsExactly(KeyState.Status.DELETED);
    }

    private List<KeyState.Status> why(String flow, String id) {
        return bench.flow(flow).why(Optional.of(bench.store), id, Map.of()).answers().stream()
                .map(answer -> answer.state().orElseThrow().status())
                .toList();
    }

    @Test
    void aTargetThatCannotDeleteIsRefusedBeforeItRuns() {
        assertThatThrownBy(() -> bench.run(DELETING.replace("method: PUT, path: \"users/{login}\"", "path: users")))
                .hasMessageContaining("'delete' needs an upsert or update");
    }

    @Test
    void aCallThatDisablesALeaverSparesWhoeverHasTheAccountNow() throws IOException {
        bench.write("in.csv", "id,employeeId\nC7,7\nE8,8\nE9,9\n");
        String flow = """
                name: staff
                source: {file: in.csv, columns: [id, employeeId], key: id}
                skipUnchanged: true
                target: {rest: service, method: PUT, path: "users/{employeeId}"}
                onDelete: {map: {was: change.key}, target: {method: POST, path: "users/{change.key.substring(1)}/disable"}}
                """;
        bench.run(flow);
        bench.write("in.csv", "id,employeeId\nE7,7\nE9,9\n");

        assertThat(bench.run(flow).parked()).isZero();

        assertThat(logins()).containsExactly("7", "8", "8/disable", "9");
    }
}
