package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InboxTest extends OnAWorkbench {
    private static final String FLOW = """
            name: pay
            source: {file: in/pay_*.csv, columns: [id, pay], key: id}
            target: {file: "out/{run}.csv"}
            """;
    private static final RunRequest RUN = RunRequest.of(Mode.RUN, Trigger.schedule());

    @BeforeEach
    void open() throws IOException {
        Files.createDirectory(bench.file("in"));
    }

    @Test
    void takesEachFileOnceOldestFirstAndArchivesIt() throws IOException {
        arrive("pay_a.csv", 10, "1,200");
        arrive("PAY_B.CSV", 20, "1,100");
        arrive("other.csv", 30, "1,0");

        assertThat(bench.run(FLOW, RUN).receipts()).hasSize(2);
        assertThat(bench.run(FLOW).read()).isZero();

        assertThat(sent()).containsExactly("1,100", "1,200");
        assertThat(names("in")).containsExactly("archive", "other.csv");
        assertThat(names("in/archive")).containsExactly("1_PAY_B.CSV", "2_pay_a.csv");
    }

    @Test
    void leavesAFileThatIsStillBeingWritten() throws IOException {
        String all = FLOW.replace("pay_*.csv", "*");
        arrive("pay_a.csv", 0, "1,1");
        for (String name : List.of("pay_b.csv.filepart", ".pay_c.csv", "~$pay_d.csv")) {
            arrive(name, 10, "2,2");
        }
        bench.run(all);
        assertThat(bench.file("out")).doesNotExist();
        assertThat(bench.notices).anyMatch(notice -> notice.contains("may still be being written"));

        arrive("pay_a.csv", 0, "1,100");
        bench.now = bench.now.plusSeconds(60);
        bench.run(all);
        assertThat(sent()).containsExactly("1,100");
    }

    @Test
    void aFileThatFailsStaysAndHoldsUpTheLaterOnes() throws IOException {
        String counted = FLOW.replace("key: id", "key: id, trailer: 'END,{count}'");
        arrive("pay_a.csv", 20, "1,100\nEND,2");
        arrive("pay_b.csv", 10, "1,200\nEND,1");

        assertThatThrownBy(() -> bench.run(counted))
                .hasMessageContaining("pay_a.csv, line 3: the trailer counts 2 records");
        assertThat(names("in")).containsExactly("pay_a.csv", "pay_b.csv");

        arrive("pay_a.csv", 20, "1,100\n2,50\nEND,2");
        bench.run(counted);
        assertThat(sent()).containsExactly("1,100", "2,50", "1,200");
    }

    @Test
    void aFileThatCouldNotBeArchivedIsNotLoadedTwice() throws IOException {
        arrive("pay_a.csv", 10, "1,100");
        bench.write("in/archive", "in the way");
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("Cannot move in/pay_a.csv");

        Files.delete(bench.file("in/archive"));
        bench.run(FLOW);

        assertThat(sent()).containsExactly("1,100");
        assertThat(names("in/archive")).containsExactly("1_pay_a.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"done", "false"})
    void aNameThatComesAgainIsANewFile(String archive) throws IOException {
        String flow = FLOW.replace("pay_*.csv", "pay.csv, archive: " + archive);
        List<String> days = List.of("1,100", "1,200", "1,100");
        for (String row : days) {
            arrive("pay.csv", 10, row);
            bench.run(flow);
            bench.run(flow);
            bench.now = bench.now.plus(Duration.ofDays(1));
        }

        assertThat(sent()).isEqualTo(days);
        assertThat(Files.exists(bench.file("in/pay.csv"))).isEqualTo(archive.equals("false"));
    }

    @Test
    void aParkedRowIsTriedAgainFromTheNewestArchivedFileThatHasIt() throws IOException {
        String strict = FLOW + "map: {id: id, pay: \"required(pay.startsWith('9') ? '' : pay)\"}\n";
        arrive("pay_a.csv", 30, "1,900\n2,901");
        arrive("pay_b.csv", 20, "1,950");
        arrive("pay_c.csv", 10, "3,300");
        bench.run(strict, RUN);
        assertThat(sent()).containsExactly("3,300");
        assertThat(bench.store.parkedCount("pay")).isEqualTo(2);

        bench.run(FLOW, RUN);

        assertThat(sent()).containsExactlyInAnyOrder("3,300", "1,950", "2,901");
        assertThat(bench.store.parkedCount("pay")).isZero();
    }

    @Test
    void aBadRowWithoutAKeyKeepsItsFileFromTheArchive() throws IOException {
        arrive("pay_a.csv", 10, "1,100\n2,much");

        assertThatThrownBy(() -> bench.run(FLOW.replace("[id, pay], key: id", "{id: text, pay: decimal}")))
                .hasMessageContaining("Line 3");
        assertThat(names("in")).containsExactly("pay_a.csv");
    }

    @Test
    void aSequenceNumberThatIsGivenWhileNoFileIsReadyIsKept() throws IOException {
        String numbered = FLOW.replace("{run}", "{sequence}");
        bench.run(numbered, RUN.withParameters(Map.of("sequence", "4711")));
        arrive("pay_a.csv", 10, "1,100");

        bench.run(numbered);

        assertThat(names("out")).containsExactly("4711.csv");
    }

    @Test
    void aFileThatIsPutBackIsSentAgain() throws IOException {
        arrive("pay_a.csv", 10, "1,100");
        bench.run(FLOW);
        Files.move(bench.file("in/archive/1_pay_a.csv"), bench.file("in/pay_a.csv"));

        bench.run(FLOW);

        assertThat(sent()).containsExactly("1,100", "1,100");
    }

    @Test
    void readsFixedWidthWithTheWidthsThatWriteIt() throws IOException {
        bench.write("in/pay_a.csv", "**7 0001250\n");

        bench.run(
                FLOW.replace(
                        "key: id",
                        "quietFor: 0, widths: {id: {width: 3, pad: '*', align: right}, gap: 1, pay: {width: 7, pad: '0', impliedDecimals: 2}}"));

        assertThat(sent()).containsExactly("7,12.50");
    }

    @Test
    void aSourceThatNamesItsFormatIsToldWhatToGive() {
        assertThatThrownBy(() -> bench.run(FLOW.replace("key: id", "format: fixed")))
                .hasMessageContaining("For fixed width, give 'widths'");
    }

    @Test
    void noFileDeletesNobody() throws IOException {
        String whole = FLOW + "onDelete: {map: {id: change.key, pay: \"'gone'\"}}\nmap: {id: id, pay: pay}\n";
        arrive("pay_a.csv", 10, "1,100\n2,200");
        bench.run(whole);
        bench.run(whole);
        assertThat(sent()).containsExactly("1,100", "2,200");

        arrive("pay_b.csv", 5, "1,100");
        bench.run(whole);
        assertThat(sent()).endsWith("2,gone");
    }

    @Test
    void aDryRunMovesAndNotesNothing() throws IOException {
        arrive("pay_a.csv", 10, "1,100");

        List<String> remarks = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void remark(String line) {
                remarks.add(line);
            }
        };

        assertThat(bench.flow(FLOW)
                        .preview(Optional.of(bench.store), RUN, 10, listener)
                        .outgoingChanges())
                .hasSize(1);
        assertThat(remarks).singleElement().asString().startsWith("Reading");
        bench.run(FLOW);
        assertThat(sent()).containsExactly("1,100");
    }

    @Test
    void refusesWhatCouldNeverWork() {
        assertThatThrownBy(() -> bench.run(FLOW.replace("key: id", "archive: in/")))
                .hasMessageContaining("another folder");
        assertThatThrownBy(() -> bench.run(FLOW.replace("in/", "a*/"))).hasMessageContaining("not in a folder's");
        assertThatThrownBy(() -> bench.run(FLOW.replace("in/", "lost/"))).hasMessageContaining("Cannot read");
    }

    private void arrive(String name, int minutesAgo, String rows) throws IOException {
        bench.write("in/" + name, "id,pay\n" + rows + "\n");
        Files.setLastModifiedTime(bench.file("in/" + name), FileTime.from(bench.now.minusSeconds(60L * minutesAgo)));
    }

    private List<String> names(String folder) throws IOException {
        try (Stream<Path> files = Files.list(bench.file(folder))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private List<String> sent() throws IOException {
        List<String> rows = new ArrayList<>();
        for (String name : names("out")) {
            bench.read("out/" + name).lines().skip(1).forEach(rows::add);
        }
        return rows;
    }
}
