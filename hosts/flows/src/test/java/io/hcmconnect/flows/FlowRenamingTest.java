package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FlowRenamingTest extends OnAWorkbench {
    private static final String ONCE = """
            source: {file: in.csv, columns: [id], key: id}
            once: true
            target: {file: "out_{run}.csv"}
            """;

    @BeforeEach
    void deliverUnderTheOldName() throws IOException {
        bench.write("in.csv", "id\n1\n2\n");
        bench.run(ONCE + "name: old");
        bench.write("in.csv", "id\n1\n2\n3\n");
    }

    @Test
    void aRenamedFlowStopsUntilItSaysSoAndThenKeepsItsState() {
        bench.gone.add("old");
        String renamed = ONCE + "name: new\nrenamedFrom: old";

        assertThatThrownBy(() -> bench.run(ONCE + "name: new")).hasMessageContaining("'renamedFrom: old'");
        assertThatThrownBy(() -> bench.run(ONCE + "name: new\nrenamedFrom: typo"))
                .hasMessageContaining("'old'");
        FlowPreview preview = bench.flow(renamed)
                .preview(Optional.of(bench.store), RunRequest.of(Mode.RUN, Trigger.command()), 9, new RunListener() {});
        assertThat(preview.outgoingChanges()).hasSize(1);
        assertThat(bench.store.why("old", "1")).isNotEmpty();

        assertThat(bench.run(renamed).delivered()).isEqualTo(1);
        assertThat(bench.run(renamed).delivered()).isZero();
        assertThat(bench.store.names()).containsExactly("new");
        assertThat(bench.store.runs("new", Long.MAX_VALUE, 9)).hasSize(5);
    }

    @Test
    void aFlowThatSaysItIsNewStartsAfreshAndLaterOnesAreNotAsked() {
        bench.gone.add("old");

        assertThat(bench.run(ONCE + "name: new\nrenamedFrom: none").delivered()).isEqualTo(3);
        assertThat(bench.run(ONCE + "name: third").delivered()).isEqualTo(3);
    }

    @Test
    void aCopyStartsAfreshAndCannotTakeTheOriginalsState() {
        assertThat(bench.run(ONCE + "name: copy\nrenamedFrom: old").delivered()).isEqualTo(3);
        assertThat(bench.run(ONCE + "name: old").delivered()).isEqualTo(1);
    }
}
