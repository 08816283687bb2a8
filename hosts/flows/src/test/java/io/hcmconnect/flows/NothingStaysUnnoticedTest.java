package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a flow once wrote is put right, or a warning says that it stays. */
class NothingStaysUnnoticedTest extends OnADirectory {
    private static final String FLOW = """
            name: staff
            source: {file: in.csv, columns: [id, login, phone], key: id}
            skipUnchanged: true
            target: {rest: service, method: PATCH, path: "users/{login}"}
            """;

    @BeforeEach
    void start() throws IOException {
        rows("1,ann,5", "2,bob,6");
    }

    private void rows(String... rows) throws IOException {
        bench.write("in.csv", "id,login,phone\n" + String.join("\n", rows) + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {", key: id", ""})
    void anEmptyCellThatLeavesAnOldValueIsWarnedOf(String key) throws IOException {
        String flow = FLOW.replace(", key: id", key) + "brake: {emptied: off}\n";
        bench.run(flow);
        rows("1,ann,<null>", "2,bob,6", "3,cy,7");
        bench.run(flow);
        assertThat(directory.held.get("/test/users/ann")).contains("\"phone\":null");
        assertThat(bench.notices).isEmpty();

        rows("1,ann,<null>", "2,bob,", "3,cy,7");
        bench.run(flow);

        assertThat(directory.held.get("/test/users/bob")).doesNotContain("phone");
        assertThat(bench.notices).singleElement().asString().contains("empty cell", "<null>");
    }

    @Test
    void rowsWithoutAKeyThatLoseAFieldAreHeld() throws IOException {
        String keyless = FLOW.replace(", key: id", "").replace("PATCH", "PUT");
        bench.run(keyless);
        rows("1,ann,", "2,bob,");

        assertThatThrownBy(() -> bench.run(keyless)).isInstanceOf(RunHeldException.class);

        assertThat(directory.held.values()).allMatch(body -> body.contains("phone"));
    }

    @Test
    void aRowWithoutAKeyWhoseWriteIsInDoubtMayStillLoseItsField() throws IOException {
        String keyless = FLOW.replace(", key: id", "").replace("PATCH", "PUT");
        bench.run(keyless);
        rows("1,ann,", "2,bob,6");
        directory.objection = body -> Optional.of(new Directory.Answer(500, ""));
        catchThrowableOfType(ConnectorException.class, () -> bench.run(keyless));
        directory.objection = body -> Optional.empty();

        assertThatThrownBy(() -> bench.run(keyless + "brake: {emptied: 0}")).isInstanceOf(RunHeldException.class);

        assertThat(directory.held.values()).allMatch(body -> body.contains("phone"));
    }

    @ParameterizedTest
    @ValueSource(ints = {422, 500})
    void aChangeThatTheTargetKeepsRefusingDoesNotAddUpToTheBrakesLimit(int status) throws IOException {
        String flow = FLOW.replace("PATCH", "PUT") + "brake: {emptied: 2}\n";
        bench.run(flow);
        directory.objection =
                body -> Optional.of(new Directory.Answer(status, "")).filter(any -> body.contains("ann"));

        for (int run = 0; run < 4; run++) {
            rows("1,ann,", "2,bob," + run);
            assertThat(bench.run(flow).parked()).isOne();
        }
    }

    @Test
    void aConflictDoesNotAddUpToTheBrakesLimit() throws IOException {
        String flow = FLOW.replace("PATCH", "PUT") + "brake: {emptied: 2}\n";
        bench.run(flow);
        rows("1,ann,", "2,bob,6", "3,ann,7");

        for (int run = 0; run < 4; run++) {
            assertThat(bench.run(flow).parked()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{file: staff.csv, overwrite: true}",
                "{rest: service, method: PUT, path: 'users/{id}'}\nonDelete: {target: {method: DELETE, path: 'users/{change.key}'}}"
            })
    void aFieldThatAllWhoStayLoseIsHeld(String target) throws IOException {
        String flow = "name: staff\nsource: {file: in.csv, columns: [id, login, phone], key: id}\ntarget: " + target;
        rows("1,ann,5", "2,bob,6", "3,cy,7");
        bench.run(flow);
        rows("1,ann,", "2,bob,");

        assertThatThrownBy(() -> bench.run(flow))
                .isInstanceOf(RunHeldException.class)
                .hasMessageContaining("empty 'phone' in 2 of");
    }

    @Test
    void aRowWithoutAKeyLosesAFieldOnlyOnce() throws IOException {
        String keyless = FLOW.replace(", key: id", "").replace("PATCH", "PUT");
        bench.run(keyless);
        rows("1,ann,", "2,bob,6");
        bench.run(keyless);
        rows("9,ann,", "2,bob,6");

        assertThat(bench.run(keyless + "brake: {emptied: 0}").delivered()).isOne();
    }

    @Test
    void anotherCollectionIsAnotherTargetAndIsSentNoDeleteOfWhatItNeverHad() throws IOException {
        String flow = FLOW.replace("method: PATCH, path: \"users/{login}\"", "path: users")
                + "onDelete: {map: {id: change.key}}\n";
        bench.run(flow);
        rows("2,bob,6");

        assertThat(bench.run(flow.replace("path: users", "path: people")).deleted())
                .isZero();
        assertThat(bench.run(flow).deleted()).isOne();
    }

    @Test
    void aOneOffParameterDeletesNobodyEvenAfterANewBaselineHasFailed() {
        String flow = FLOW.replace("{login}", "{id}") + """
                params: {barred: nobody}
                filter: login != params.barred
                onDelete: {target: {method: DELETE, path: "users/{change.key}"}}
                """;
        bench.run(flow);

        RunRequest oneOff = RunRequest.of(Mode.RUN, Trigger.command()).withParameters(Map.of("barred", "ann"));
        bench.run(flow, oneOff);
        assertThat(directory.held).hasSize(2);

        directory.objection = body -> Optional.of(new Directory.Answer(503, ""));
        assertThatThrownBy(() -> bench.run(flow + "map: {id: id}", RunRequest.of(Mode.NEW_BASELINE, Trigger.command())))
                .isInstanceOf(ConnectorException.class);
        directory.objection = body -> Optional.empty();
        bench.run(flow, oneOff);

        assertThat(directory.held).hasSize(2);
    }

    @Test
    void anApprovalIsNotHeldForHarmThatWasKeptBackWithIt() throws IOException {
        String flow = FLOW.replace("PATCH", "PUT").replace("{login}", "{id}") + "brake: {emptied: 1}\n";
        rows("1,ann,5", "2,bob,");
        bench.run(flow);
        rows("1,,", "2,,");
        long held = catchThrowableOfType(RunHeldException.class, () -> bench.run(flow))
                .receipt()
                .run();

        bench.run(flow, RunRequest.of(Mode.RUN, Trigger.command()).approving(held));

        assertThat(directory.held.values()).containsExactly("{\"id\":\"1\"}", "{\"id\":\"2\"}");
    }

    @Test
    void anExportThatHasBecomeEmptyReplacesTheLast() throws IOException {
        String export =
                "name: export\nsource: {file: in.csv, columns: [id, login], key: id}\ntarget: {file: out.csv, overwrite: true}\nbrake: {shrink: off}\n";
        bench.run(export);

        bench.run(export + "filter: login == 'nobody'\n");

        assertThat(bench.read("out.csv")).isEqualToIgnoringNewLines("id,login");
    }
}
