package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FullExportTest extends OnAWorkbench {
    private static final String FLOW = """
            name: extract
            source: {file: in.csv, columns: {id: text, pay: decimal}, key: id}
            target: {file: out.csv, overwrite: true}
            """;

    @BeforeEach
    void exportFifty() throws IOException {
        people(50, "100");
        bench.run(FLOW);
    }

    private void people(int count, String pay) throws IOException {
        bench.write(
                "in.csv",
                IntStream.rangeClosed(1, count)
                        .mapToObj(id -> id + "," + pay + "\n")
                        .collect(Collectors.joining("", "id,pay\n", "")));
    }

    private long held() {
        return catchThrowableOfType(RunHeldException.class, () -> bench.run(FLOW))
                .receipt()
                .run();
    }

    @Test
    void oneThatShrinksIsHeldUntilThatVeryOneIsApproved() throws IOException {
        people(3, "100");
        RunRequest approval =
                RunRequest.of(RunRequest.Mode.RUN, Trigger.command()).approving(held());
        assertThat(bench.store.run(2).orElseThrow().failure().orElseThrow()).contains("only 3 rows", "had 50");
        people(2, "100");
        assertThatThrownBy(() -> bench.run(FLOW, approval)).isInstanceOf(RunHeldException.class);
        assertThat(bench.read("out.csv")).hasLineCount(51);

        bench.run(FLOW, approval.approving(3));

        assertThat(bench.read("out.csv")).hasLineCount(3);
        assertThat(bench.run(FLOW).delivered()).isEqualTo(2);
        assertThat(bench.store.why("extract", "40").get(0).status()).isEqualTo(KeyState.Status.EXCLUDED);
    }

    @Test
    void oneThatShrinksALittleOrSwingsPasses() throws IOException {
        for (int count : List.of(42, 50, 42, 50, 42)) {
            people(count, "100");
            assertThat(bench.run(FLOW).delivered()).isEqualTo(count);
        }
    }

    @Test
    void oneWithAnEmptyColumnIsHeld() throws IOException {
        people(50, "");

        assertThat(bench.store.run(held()).orElseThrow().failure().orElseThrow())
                .contains("empty 'pay' in 50 of 50");
        assertThat(bench.read("out.csv")).contains("50,100");
    }

    @Test
    void oneWithABadRecordIsNotPublished() throws IOException {
        bench.write("in.csv", bench.read("in.csv").replace("\n7,100", "\n7,much"));

        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("Record 7 is bad");
        assertThat(bench.read("out.csv")).hasLineCount(51);
    }

    @Test
    void aFewRecordsNeverGoUnderItsName() throws IOException {
        RunRequest one = RunRequest.resend(List.of("7"), Trigger.command());
        assertThatThrownBy(() -> bench.run(FLOW.replace("out.csv", "\"out_{run}.csv\""), one))
                .hasMessageContaining("{runKind}");

        String telling = FLOW.replace("out.csv", "\"{runKind}.csv\"");
        bench.run(telling);
        bench.run(telling, one);

        assertThat(bench.read("partial.csv")).hasLineCount(2);
        assertThat(bench.run(telling).delivered()).isEqualTo(50);
    }

    @Test
    void aFileOfChangesThatNobodyHasCollectedIsNotReplaced() throws IOException {
        people(50, "200");

        assertThatThrownBy(() -> bench.run(FLOW + "skipUnchanged: true"))
                .hasMessageContaining("may not have been collected");

        Files.delete(folder.resolve("out.csv"));
        assertThat(bench.run(FLOW + "skipUnchanged: true").delivered()).isEqualTo(50);
    }

    @Test
    void aCopyOfTheFlowFileCannotRunUnderItsName() throws IOException {
        RunRequest run = RunRequest.of(RunRequest.Mode.RUN, Trigger.command());
        Function<String, Flow> flow = name -> Flow.read(folder.resolve(name), bench, Clock.systemUTC());
        bench.write("extract.yaml", FLOW);
        flow.apply("extract.yaml").run(bench.store, run, new RunListener() {});
        bench.write("copy.yaml", FLOW);

        assertThatThrownBy(() -> flow.apply("copy.yaml").run(bench.store, run, new RunListener() {}))
                .hasMessageContaining("extract.yaml is also called 'extract'");
        assertThat(flow.apply("extract.yaml")
                        .run(bench.store, run, new RunListener() {})
                        .receipts())
                .hasSize(1);

        Files.delete(folder.resolve("extract.yaml"));
        assertThat(flow.apply("copy.yaml")
                        .run(bench.store, run, new RunListener() {})
                        .receipts())
                .hasSize(1);
    }
}
