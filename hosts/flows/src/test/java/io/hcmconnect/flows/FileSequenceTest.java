package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.FileNumber;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FileSequenceTest extends OnAWorkbench {
    private static final String FLOW = """
            name: pay
            source: {file: in.csv, columns: [id], key: id}
            target: {file: "out/{sequence}.csv", widths: {id: 3}}
            """;

    @BeforeEach
    void start() throws IOException {
        bench.write("in.csv", "id\n1\n");
        bench.run(FLOW);
    }

    private void runFrom(int number) {
        bench.run(FLOW, RunRequest.of(Mode.RUN, Trigger.command()).withParameters(Map.of("sequence", "" + number)));
    }

    private String[] files() {
        return Objects.requireNonNull(bench.file("out").toFile().list());
    }

    /** Leaves the state file as a run does that is killed while it renames file 2. */
    private void killedWhileRenaming() {
        bench.store.noteFileNumber(
                "pay",
                new FileNumber(
                        2,
                        Optional.of(new FileNumber.Handover(
                                bench.file("draft").toString(),
                                bench.file("out/2.csv").toString()))));
    }

    @Test
    void onlyADeliveredFileTakesANumber() throws IOException {
        bench.write("in.csv", "id\ntoo long\n");
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("its width is 3");
        bench.write("in.csv", "id\n1\n");
        bench.flow(FLOW)
                .preview(Optional.of(bench.store), RunRequest.of(Mode.RUN, Trigger.command()), 1, new RunListener() {});
        bench.write("out/2.csv", "somebody else's");
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("already exists");
        Files.delete(bench.file("out/2.csv"));

        bench.run(FLOW);

        assertThat(files()).containsExactlyInAnyOrder("1.csv", "2.csv");
    }

    @Test
    void goesOnFromANumberThatIsGiven() {
        runFrom(4711);
        bench.run(FLOW);

        assertThat(files()).containsExactlyInAnyOrder("1.csv", "4711.csv", "4712.csv");
    }

    @Test
    void aDraftThatWasNeverRenamedFreesItsNumber() throws IOException {
        killedWhileRenaming();
        bench.write("draft", "");
        bench.run(FLOW);

        assertThat(files()).containsExactlyInAnyOrder("1.csv", "2.csv");
    }

    @Test
    void aFileThatArrivedKeepsItsNumber() throws IOException {
        killedWhileRenaming();
        bench.write("out/2.csv", "id\n1\n");
        bench.run(FLOW);

        assertThat(files()).containsExactlyInAnyOrder("1.csv", "2.csv", "3.csv");
    }

    @Test
    void aFileThatArrivedKeepsItsNumberInAFlowThatPicksFilesUp() throws IOException {
        killedWhileRenaming();
        bench.write("out/2.csv", "id\n1\n");
        bench.write("new.csv", "id\n2\n");

        bench.run(FLOW.replace("file: in.csv", "file: new*.csv, quietFor: 0"));

        assertThat(files()).containsExactlyInAnyOrder("1.csv", "2.csv", "3.csv");
    }

    @Test
    void asksWhereNothingShowsWhetherItArrived() {
        killedWhileRenaming();
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContainingAll("sequence=3 if it did", "sequence=2 if not");
        runFrom(3);
        bench.run(FLOW);

        assertThat(files()).containsExactlyInAnyOrder("1.csv", "3.csv", "4.csv");
    }

    @Test
    void anOldCopyOfTheStateFileRepeatsNoNumber() throws IOException {
        bench.close();
        Path copy = Files.copy(folder.resolve("state.db"), folder.resolve("copy"));
        bench = new Workbench(folder);
        bench.run(FLOW);
        bench.close();
        Files.delete(bench.file("out/2.csv"));
        Files.move(copy, folder.resolve("state.db"), StandardCopyOption.REPLACE_EXISTING);
        bench = new Workbench(folder);

        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("--param sequence=NUMBER");
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("--param sequence=NUMBER");
        runFrom(3);
        bench.run(FLOW);

        assertThat(files()).containsExactlyInAnyOrder("1.csv", "3.csv", "4.csv");
    }
}
