package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Trigger;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileFlowTest extends OnAWorkbench {
    private static final String FLOW = """
            name: centres
            params: {company: '${COMPANY}', raise: 1.5}
            source:
              file: in.csv
              columns: {code: text, name: text, start: date, budget: decimal}
              key: code
            filter: name != 'Closed'
            map:
              id: code
              name: required(name)
              company: params.company
              until: start + months(1)
              budget: (budget * params.raise).round(2)
            target: {file: "out/{today}_{run}.csv"}
            """;
    private static final String CLEAN = "code,name,start,budget\n007,Zoë,2026-01-31,10.10\n008,Closed,2026-02-15,1\n";
    private static final String EXPECTED = "id,name,company,until,budget\n007,Zoë,ACME,2026-02-28,15.15\n";
    private static final String FIRST = "out/2026-03-10_1.csv";

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\uFEFFcode,name,start,budget\r\n007,Zoë,2026-01-31,10.10\r\n\r\n008,Closed,2026-02-15,1\r\n\r\n",
                "Cost centres;;;\n CODE ;Name;Start;Budget\n007;Zoë;31.01.2026;10,10\n;;;\n008;Closed;15.02.2026;1\n",
                "budget\tcode\tname\tstart\tremark\n10.10\t007\tZoë\t1/31/2026\tx\n1\t008\tClosed\t2/15/2026\t\n"
            })
    void givesTheSameResultHoweverTheFileWasSaved(String content) throws IOException {
        bench.write("in.csv", content);

        assertThat(Workbench.totals(bench.run(FLOW))).containsExactly(1L, 0L, 1L, 0L, 0L);
        assertThat(bench.read(FIRST)).isEqualTo(EXPECTED);
    }

    @Test
    void rejectsAnAmbiguousFileWholeUntilASettingResolvesIt() throws IOException {
        bench.write("in.csv", "code,name,start,budget\n007,A,03/04/2026,1\n");
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("dateFormat");
        Files.write(bench.file("in.csv"), CLEAN.getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("encoding");
        assertThat(bench.file("out")).doesNotExist();

        bench.run(FLOW.replace("  key: code", "  key: code\n  encoding: ISO-8859-1"));

        assertThat(bench.read("out/2026-03-10_3.csv")).isEqualTo(EXPECTED);
    }

    @Test
    void rejectsAFileInWhichAKeyRepeats() throws IOException {
        bench.write("in.csv", CLEAN + "007,Other,2026-01-31,1\n");

        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("line 4: an earlier row has the same key");
    }

    @Test
    void parksABadRowOrFailsWholeAsTheFlowSays() throws IOException {
        bench.write("in.csv", CLEAN + "009,,2026-01-31,1\n010,B,never,1\n");

        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("009");
        assertThat(bench.file("out")).doesNotExist();
        assertThat(bench.store.position("centres").watermark()).isEmpty();

        assertThat(bench.run(FLOW + "onError: park").parked()).isEqualTo(2);
        assertThat(bench.read("out/2026-03-10_2.csv")).isEqualTo(EXPECTED);
        assertThat(bench.parked.get(0)).isEqualTo("009: map.name: name is required, and is empty.");
        assertThat(bench.parked.get(1)).startsWith("010: Line 5: ");
    }

    @Test
    void neverReplacesAFileUnlessTold() throws IOException {
        bench.write("in.csv", CLEAN);
        bench.write("out.csv", "uncollected");
        String fixedName = FLOW.replace("\"out/{today}_{run}.csv\"", "out.csv");

        assertThatThrownBy(() -> bench.run(fixedName)).hasMessageContaining("already exists");
        assertThat(bench.read("out.csv")).isEqualTo("uncollected");

        bench.run(fixedName.replace("out.csv", "out.csv, overwrite: true"));
        assertThat(bench.read("out.csv")).isEqualTo(EXPECTED);
    }

    @Test
    void writesAFileForEachRecordAndKeepsValuesOutOfThePath() throws IOException {
        bench.write("in.csv", "code\n007\n../x\n");

        bench.run(
                "name: each\nsource: {file: in.csv, columns: code, key: code}\ntarget: {file: 'out/{code}.json', per: record}");

        assertThat(bench.read("out/007.json")).isEqualTo("[{\"code\":\"007\"}]");
        assertThat(bench.parked).singleElement().asString().contains("cannot be part of a file name");
    }

    @Test
    void keepsEveryMappedColumnWhateverTheRowsHold() throws IOException {
        bench.write("in.csv", "code,note\n007,\n");

        bench.run("""
                name: columns
                source: {file: in.csv, columns: [code, note]}
                map:
                  note: "code == '007' ? note : null"
                  id: {code: code}
                target: {file: out.csv}
                """);

        assertThat(bench.read("out.csv")).isEqualTo("note,id/code\n,007\n");
    }

    @Test
    void parksARecordThatXmlCannotHold() throws IOException {
        bench.write("in.json", "[{\"code\":\"a\\u0001\"},{\"code\":\"<b>\"}]");

        bench.run("name: xml\nsource: {file: in.json, columns: code}\ntarget: {file: out.xml}\nonError: park");

        assertThat(bench.read("out.xml")).contains("&lt;b");
        assertThat(bench.parked).hasSize(1);
    }

    @Test
    void previewsWithOtherParametersAndLeavesNoTrace() throws IOException {
        bench.write("in.csv", CLEAN);
        RunRequest request = RunRequest.of(Mode.RUN, Trigger.command()).withParameters(Map.of("raise", "2"));

        FlowPreview preview = bench.flow(FLOW).preview(Optional.of(bench.store), request, 10, new RunListener() {});

        assertThat(preview.writes().requests().get(0).body()).contains("2026-02-28,20.20");
        assertThat(bench.file("out")).doesNotExist();
        assertThat(bench.store.names()).isEmpty();
        assertThatThrownBy(() -> bench.flow(FLOW).check(Map.of("rais", "2")))
                .hasMessageContaining("Did you mean 'raise'?");
        assertThatThrownBy(() -> bench.flow(FLOW).check(Map.of("raise", "much")))
                .hasMessageContaining("params.raise");
    }

    @Test
    void aParkedRowThatALaterFileLacksStaysParkedUntilItIsGivenUp() throws IOException {
        String news = FLOW + "skipUnchanged: true";
        bench.write("in.csv", CLEAN + "009,,2026-01-31,1\n");
        bench.run(news);
        bench.write("in.csv", CLEAN);

        assertThat(bench.run(news).parked()).isEqualTo(1);
        assertThat(bench.parked).singleElement().asString().contains("009", "no longer has it");

        assertThat(bench.run(news, RunRequest.of(Mode.NEW_BASELINE, Trigger.command()))
                        .hasParked())
                .isFalse();
        assertThat(bench.notices).singleElement().asString().contains("009", "given up");
        assertThat(bench.run(news).parked()).isZero();
    }

    @Test
    void aRetryNeverReplacesAFullExport() throws IOException {
        String export = FLOW.replace("\"out/{today}_{run}.csv\"", "all.csv, overwrite: true") + "onError: park";
        bench.write("in.csv", CLEAN + "009,,2026-01-31,1\n");
        bench.run(export);
        bench.write("in.csv", CLEAN + "009,Mended,2026-01-31,1\n");

        assertThatThrownBy(() -> bench.run(export, RunRequest.of(Mode.RETRY, Trigger.command())))
                .hasMessageContaining("taken for the full export");
        assertThat(bench.read("all.csv")).isEqualTo(EXPECTED);
    }

    @Test
    void aReceiptNamesTheSettingAndNotTheAmount() throws IOException {
        bench.write("in.csv", "code,name,start,budget\n007,A,2026-01-31,98.765\n");
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("98765");
        Files.write(bench.file("in.csv"), CLEAN.getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> bench.run(FLOW));

        assertThat(bench.store.runs(Long.MAX_VALUE, 2).stream()
                        .flatMap(run -> run.failure().stream())
                        .toList()
                        .toString())
                .contains("'decimalMark'", "'encoding'")
                .doesNotContain("765");
    }

    @Test
    void reportsEveryMistakeAtOnceWithItsLineAndKey() {
        String wrong = """
                name: wrong
                timeZone: Europe/Berln
                schedule: "61 * * * *"
                source:
                  file: in.csv
                  columns: {code: text, start: day}
                filtre: code == 'x'
                waitUntil: code
                map:
                  id: cod
                  next: code + 1
                target:
                  file: ../out.csv
                  overwrite: perhaps
                webhook: chat.yaml
                """;

        assertThatThrownBy(() -> bench.flow(wrong))
                .hasMessageContaining("flow.yaml, line 7: filtre: there is no such key here. Did you mean 'filter'?")
                .isInstanceOfSatisfying(
                        InvalidFlowException.class,
                        e -> assertThat(e.errors())
                                .extracting(mistake -> mistake.line() + " " + mistake.key())
                                .containsExactly(
                                        "2 timeZone",
                                        "3 schedule",
                                        "6 source.columns.start",
                                        "7 filtre",
                                        "8 waitUntil",
                                        "8 waitUntil",
                                        "10 map.id",
                                        "11 map.next",
                                        "13 target.file",
                                        "14 target.overwrite",
                                        "15 webhook"));
    }

    @Test
    void refusesAFileThatMayBeCutOffUntilTheFlowSaysThatItsFilesEndSo() throws IOException {
        bench.write("in.csv", CLEAN.strip());
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContainingAll("in.csv", "cut off", "'finalLineBreak'");
        assertThat(bench.file("out")).doesNotExist();

        bench.run(FLOW.replace("  key: code", "  key: code\n  finalLineBreak: optional"));
        assertThat(bench.read("out/2026-03-10_2.csv")).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[%s]", "%s\n"})
    void onlyTheColumnsOfAJsonFileReachTheTarget(String layout) throws IOException {
        bench.write("in.json", layout.formatted("{\"ID\":\"007\",\"ssn\":\"123-45-6789\",\"pay\":{\"salary\":1}}"));
        bench.run("name: ids\nsource: {file: in.json, columns: id}\ntarget: {file: out.json}");
        assertThat(bench.read("out.json")).isEqualTo("[{\"id\":\"007\"}]");
    }

    @Test
    void datesAreCheckedWithTheFlowAndSpelledAsMeantInAPath() throws IOException {
        String wrong = FLOW.replace("  key: code", "  key: code\n  dateFormat: yyyy-dd-MM")
                .replace("{today}", "{today.format('%Y%m%d')}");
        assertThatThrownBy(() -> bench.flow(wrong).check(Map.of()))
                .hasMessageContainingAll("source.dateFormat", "dd/MM/yyyy", "target.file", "yyyy-MM-dd");
        assertThatThrownBy(
                        () -> bench.flow(FLOW.replace("{today}", "{YYYYMMDD}")).check(Map.of()))
                .hasMessageContaining("{today.format('YYYYMMDD')}");

        bench.write("in.csv", CLEAN);
        bench.run(FLOW.replace("  key: code", "  key: code\n  dateFormat: yyyy-mm-dd")
                .replace("{today}", "{today.format('YYYYmmDD')}"));
        assertThat(bench.read("out/20260310_1.csv")).isEqualTo(EXPECTED);
    }

    @Test
    void aFileThatGrowsWhileItIsFetchedIsRefused() throws IOException {
        bench.write("in.csv", CLEAN);
        OutputStream whileItGrows = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                assertThatCode(() -> bench.write("in.csv", CLEAN + "009,Late,2026-01-31,1\n"))
                        .doesNotThrowAnyException();
            }
        };
        try (RunResources opened = new RunResources(bench)) {
            FileStore files =
                    opened.files(Optional.empty(), new FlowErrors("flow")).orElseThrow();
            assertThatThrownBy(() -> files.get("in.csv", whileItGrows))
                    .hasMessageContaining("changed while it was being read");
        }
    }
}
