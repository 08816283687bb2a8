package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.flows.FlowPreview;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Trigger;
import io.hcmconnect.tenants.server.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Flows into a connector's write. */
class FlowWritesIT extends OnAFlowRig {
    private static final String PURGE = """
            name: purge
            source:
              connection: demo:successfactors
              object: PerPerson
              select: [personIdExternal]
              where: personIdExternal in ('000014', '000015')
              join: PerEmail on personIdExternal=personIdExternal as emails
            rows: emails
            map: {personIdExternal: personIdExternal, emailType: row.emailType, emailAddress: row.emailAddress, isPrimary: row.isPrimary}
            target: {connection: demo:successfactors, object: PerEmail, action: upsert, picklists: raw, options: {purgeType: full}}
            """;
    private static final String FROM_FILE = """
            name: load
            source: {file: in.csv, columns: [id, type], key: id}
            map: {personIdExternal: id, emailType: type, emailAddress: "'a@example.com'", isPrimary: false}
            target: {connection: demo:successfactors, object: PerEmail, action: upsert}
            """;

    @BeforeEach
    void saveInput() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id,type\n000014,P\n000015,Pigeon\n");
    }

    @Test
    void joinedRecordsTravelTogetherInAFullPurge() {
        assertThat(rig.run(PURGE).delivered()).isEqualTo(2);

        assertThat(rig.tenant.requests().containing("purgeType=full")).hasSize(1);
    }

    @Test
    void aDeleteOfWhatIsGoneAlreadyIsDoneUnlessItsKeyMayBeWrong() throws IOException {
        String flow = """
                name: centres
                source: {file: in.csv, columns: [id], key: id}
                map: {externalCode: id, name: id, status: "'A'", startDate: "date('2020-01-01')"}
                target: {connection: demo:successfactors, object: FOCostCenter, action: upsert}
                onDelete: {map: {externalCode: change.key, startDate: "date('2020-01-01')"}, target: {action: delete}}
                """;
        Files.writeString(folder.resolve("in.csv"), "id\nA\nB\nC\nD\n");
        rig.run(flow);
        Files.writeString(folder.resolve("in.csv"), "id\nA\nB\nC\n");
        assertThat(rig.run(flow.replace("externalCode: change.key", "externalCode: change.key + 'x'"))
                        .parked())
                .as("the delete that found nothing, and the row that it has missed")
                .isEqualTo(2);
        assertThat(rig.run(flow).deleted()).isOne();
        assertThat(rig.store.parkedCount("centres")).isZero();

        Files.writeString(folder.resolve("in.csv"), "id\nA\nB\n");
        rig.tenant.faults().on(request -> request.method().equals("DELETE")).first(1, Fault.lostReply());
        assertThatThrownBy(() -> rig.run(flow)).isInstanceOf(ConnectorException.class);

        assertThat(rig.run(flow).notFound()).isOne();
        assertThat(rig.store.parkedCount("centres")).isZero();
    }

    @Test
    void twoRecordsThatLeaveWithTheSameRowBothLeave() throws IOException {
        String flow = """
                name: centres
                source: {file: in.csv, columns: [id], key: id}
                map: {externalCode: id, name: id, status: "'A'", startDate: "date('2020-01-01')"}
                target: {connection: demo:successfactors, object: FOCostCenter, action: upsert}
                onDelete: {map: {externalCode: "'C'", startDate: "date('2020-01-01')"}, target: {action: delete}}
                """;
        Files.writeString(folder.resolve("in.csv"), "id\nA\nB\nC\nD\n");
        rig.run(flow);
        Files.writeString(folder.resolve("in.csv"), "id\nA\nB\n");

        assertThat(rig.run(flow).deleted()).isEqualTo(2);
    }

    @Test
    void aFullPurgeNeedsEachGroupFromOneRecord() {
        assertThatThrownBy(() -> rig.run(FROM_FILE.replace("upsert", "upsert, options: {purgeType: full}")))
                .hasMessageContaining("give its members as 'rows'");
        assertThat(rig.run(PURGE.replace("{personIdExternal: personIdExternal", "{personIdExternal: \"'000014'\""))
                        .parked())
                .isEqualTo(2);

        assertThat(rig.tenant.requests().containing("/upsert")).isEmpty();
    }

    @Test
    void aFullPurgeLeavesAGroupThatAnotherRecordWroteInAnEarlierRun() {
        String toOne = PURGE.replace("{personIdExternal: personIdExternal", "{personIdExternal: \"'000014'\"")
                + "skipUnchanged: true\n";
        assertThat(rig.run(toOne + "filter: personIdExternal == '000014'").delivered())
                .isOne();

        assertThat(rig.run(toOne).parked()).isOne();
        assertThat(rig.tenant.requests().containing("/upsert")).isEmpty();
    }

    @Test
    void allOrNothingWritesNothingIfARowDoesNotFitTheMetadata() {
        assertThatThrownBy(() -> rig.run(FROM_FILE + "onError: fail")).hasMessageContainingAll("000015", "Pigeon");

        assertThat(rig.tenant.requests().containing("/upsert")).isEmpty();
    }

    @Test
    void allOrNothingWritesNothingIfTwoRecordsGiveTheSameRow() {
        String clashing = FROM_FILE.replace(
                "personIdExternal: id, emailType: type", "personIdExternal: \"'000014'\", emailType: \"'B'\"");

        assertThatThrownBy(() -> rig.run(clashing + "onError: fail")).hasMessageContaining("stop rather than park");

        assertThat(rig.tenant.requests().containing("/upsert")).isEmpty();
    }

    @Test
    void aDryRunNamesTheRecordOfARefusedRow() {
        FlowPreview preview = rig.flow(FROM_FILE)
                .preview(
                        Optional.empty(),
                        RunRequest.of(RunRequest.Mode.RUN, Trigger.command()),
                        10,
                        new RunListener() {});

        assertThat(preview.writes().toString()).contains("A row of 000015 would not be sent");
        assertThat(preview.report().hasParked()).isTrue();
    }
}
