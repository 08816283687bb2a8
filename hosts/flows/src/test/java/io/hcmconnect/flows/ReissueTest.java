package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ReissueTest extends OnAWorkbench {
    private static final String FLOW = """
            name: pay
            source: {file: in.csv, columns: [id, pay], key: id}
            target: {file: "out/pay_{run}.csv", keep: 30d}
            """;
    private static final String FIRST = "id,pay\n1,100\n";

    @BeforeEach
    void send() throws IOException {
        bench.write("in.csv", FIRST);
        bench.run(FLOW);
    }

    @Test
    void sendsTheOldBytesWhateverTheSourceSaysNow() throws IOException {
        bench.write("in.csv", "id,pay\n1,999\n");
        bench.run(FLOW);
        Files.delete(bench.file("out/pay_1.csv"));

        assertThat(bench.flow(FLOW).reissue(bench.store, 1, Trigger.command(), true))
                .hasSize(1);
        assertThat(bench.file("out/pay_1.csv")).doesNotExist();
        assertThat(reissue(FLOW, 1)).containsExactly("Sent out/pay_1.csv again.");

        assertThat(bench.read("out/pay_1.csv")).isEqualTo(FIRST);
        assertThat(bench.store.run(3).orElseThrow().warnings()).containsExactly("Re-issued 1 of the 1 files of run 1.");
    }

    @Test
    void replacesNoFileThatIsThere() throws IOException {
        assertThat(reissue(FLOW, 1)).singleElement().asString().contains("is still there");

        bench.write("out/pay_1.csv", "newer");
        assertThatThrownBy(() -> reissue(FLOW, 1)).hasMessageContaining("Another file is there");
        assertThat(bench.read("out/pay_1.csv")).isEqualTo("newer");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aCopyIsPrivate() throws IOException {
        assertThat(Files.getPosixFilePermissions(bench.store.folder()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(Files.getPosixFilePermissions(kept().get(0)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aCopyGoesWhenItsTimeIsUpThoughTheFlowNoLongerKeepsAny() throws IOException {
        bench.now = bench.now.plus(Duration.ofDays(30));

        assertThatThrownBy(() -> reissue(FLOW, 1)).hasMessageContaining("No file of run 1 is kept");
        bench.run(FLOW.replace(", keep: 30d", ""));
        assertThat(kept()).isEmpty();
    }

    @Test
    void refusesADamagedCopyAndAnotherFlowsRun() throws IOException {
        Files.delete(bench.file("out/pay_1.csv"));
        assertThatThrownBy(() -> reissue(FLOW.replace("name: pay", "name: other"), 1))
                .hasMessageContaining("other has no run 1");

        Files.writeString(kept().get(0), "id,pay\n1,101\n");
        assertThatThrownBy(() -> reissue(FLOW, 1)).hasMessageContaining("is damaged");
        assertThat(bench.file("out")).isEmptyDirectory();
    }

    @Test
    void aFileThatWasNotDeliveredCannotBeIssued() throws IOException {
        bench.write("out/pay_2.csv", "in the way");
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("already exists");

        assertThatThrownBy(() -> reissue(FLOW, 2)).hasMessageContaining("No file of run 2 is kept");
    }

    private List<String> reissue(String flow, long run) {
        return bench.flow(flow).reissue(bench.store, run, Trigger.command(), false);
    }

    private List<Path> kept() throws IOException {
        try (Stream<Path> files = Files.walk(bench.store.folder())) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
