package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A preview and a dry run show what a run then writes. */
class RehearsalTest extends OnAWorkbench {
    private static final RunRequest RUN = RunRequest.of(RunRequest.Mode.RUN, Trigger.command());
    private static final RunListener DEAF = new RunListener() {};
    private static final String FLOW = """
            name: pay
            source: {file: in.csv, columns: {id: text, name: text, pay: decimal}, key: id}
            map: {id: id, name: required(name), pay: pay, code: 007}
            """;
    private static final String FIXED = """
            target:
              file: out
              format: fixed
              encoding: windows-1252
              widths: {id: 3, name: 9, pay: 6, code: 3, kind: 1, run: 2, count: 3, sum: 8}
              header: {kind: "'H'", run: params.run, count: count}
              trailer: {kind: "'T'", sum: sums.pay}
            """;

    @BeforeEach
    void open() throws IOException {
        people(30);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "target: {file: out, format: csv}",
                "target: {file: out, format: jsonl}",
                "target: {file: out, format: json}",
                "target: {file: out, format: xml}",
                FIXED
            })
    void theTextIsThatOfTheFile(String target) throws IOException {
        Rehearsal rehearsal = rehearsal(FLOW + target);
        String previewed = body(rehearsal.firstRecords(50, DEAF));
        String tried = body(rehearsal.dryRun(50, DEAF));
        assertThat(bench.file("out")).doesNotExist();

        bench.run(FLOW + target);

        Charset charset = Charset.forName(target.equals(FIXED) ? "windows-1252" : "UTF-8");
        assertThat(Files.readString(bench.file("out"), charset).replace("\r\n", "\n"))
                .contains("Zoë, 29", "007")
                .isEqualToIgnoringNewLines(tried);
        assertThat(previewed).isEqualTo(tried);
    }

    @Test
    void theFirstRowsComeWithTheTotalsOfAll() {
        String shown = body(rehearsal(FLOW + FIXED).firstRecords(2, DEAF));

        assertThat(shown.lines().map(line -> line.replaceAll(" +", " ").strip()))
                .containsExactly(
                        "H1 30",
                        "0 Zoë, 0 1.50 007",
                        "1 Zoë, 1 1.50 007",
                        "[27 more lines]",
                        "29 Zoë, 29 1.50 007",
                        "T45.00");
    }

    @Test
    void aWorkbookIsShownAsItsCells() {
        FlowPreview preview = rehearsal(FLOW + "target: {file: out.xlsx}").firstRecords(1, DEAF);

        assertThat(preview.excerpt().table())
                .containsExactly(List.of("id", "name", "pay", "code"), List.of("0", "Zoë, 0", "1.50", "007"));
        assertThat(preview.limited()).isTrue();
    }

    @Test
    void aDryRunFindsEveryBadRecordBeyondThoseItShows() throws IOException {
        bench.write("in.csv", bench.read("in.csv") + "98,,1\n99,,1\n");

        FlowPreview preview = rehearsal(FLOW + "target: {file: out.csv}").dryRun(2, DEAF);

        assertThat(preview.outgoingChanges()).hasSize(2);
        assertThat(preview.obstacles()).singleElement().asString().contains("2 records are bad", "98");
    }

    @Test
    void aDryRunFindsARecordsFileThatIsInTheWay() throws IOException {
        bench.write("p29.json", "");

        assertThat(rehearsal(FLOW + "target: {file: 'p{id}.json', per: record}")
                        .dryRun(2, DEAF)
                        .obstacles())
                .singleElement()
                .asString()
                .contains("p29.json already exists");
    }

    @ParameterizedTest
    @CsvSource({
        "/api/v2, /api/v2/people/0?x=1",
        "/catch/ab12cd/v42.0, /catch/********/v42.0/people/0?x=1",
        "/api/v2/, /api/v2/people/0?x=1",
        "/hooks/T0AB12CD34EF56GH?key=s3cret, /hooks/********/people/0?key=********&x=1"
    })
    void anAddressIsWholeSaveForTheEndpointsKeys(String own, String shown) {
        bench.endpoints.put("crm", Map.of("url", "http://localhost:1" + own));

        FlowPreview preview =
                rehearsal(FLOW + "target: {rest: crm, path: 'people/{id}?x=1'}").firstRecords(1, DEAF);

        assertThat(preview.writes().requests().get(0).line()).isEqualTo("POST http://localhost:1" + shown);
    }

    private void people(int count) throws IOException {
        bench.write(
                "in.csv",
                IntStream.range(0, count)
                        .mapToObj("%1$d,\"Zoë, %1$d\",1.50\n"::formatted)
                        .collect(Collectors.joining("", "id,name,pay\n", "")));
    }

    private Rehearsal rehearsal(String flow) {
        return bench.flow(flow).rehearsal(Optional.of(bench.store), RUN);
    }

    private static String body(FlowPreview preview) {
        return preview.writes().requests().get(0).body();
    }
}
