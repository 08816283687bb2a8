package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.FeedLease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Re-issuing a file, and the keys that it may be encrypted to. */
class SentFileTest extends Served {
    private static final String TO_FILE = FLOW.replaceFirst("target: .*\n", "");
    private static final String RUNS = "/api/flows/staff/runs";
    private static final String REISSUE = "/api/flows/staff/reissue";
    private static final String RULE = "a PGP key is in the folder keys/";

    private final List<String> keysOpened = new CopyOnWriteArrayList<>();

    @Override
    public ConnectionContext pgpKey(String name) {
        keysOpened.add(name);
        throw ConnectorException.invalid("this is no key.");
    }

    @Test
    void aReissueSendsTheOldBytesAndNamesItsCaller() throws IOException {
        write("staff.yaml", TO_FILE + "target: {file: out/staff.csv, keep: 30d}\n");
        operator.post(RUNS, "").is(200);
        Path file = folder.resolve("out/staff.csv");
        Path collected = Files.move(file, folder.resolve("collected.csv"));
        staff.people.put("001", "Ada King");

        assertThat(operator.get("/api/runs/1/files").each("/files", "")).containsExactly("out/staff.csv");
        sender.post(REISSUE, "{'run':1}").is(403);
        assertThat(operator.post(REISSUE, "{}").is(400).text()).contains("Name in 'run'");
        assertThat(operator.post(REISSUE, "{'run':7}").is(400).text()).contains("has no run 7");
        try (FeedLease ignored = server().api().store().lease("staff")) {
            operator.post(REISSUE, "{'run':1}").is(409);
        }
        assertThat(operator.post(REISSUE, "{'run':1,'dryRun':true}").at("/files/0"))
                .startsWith("Would send");
        assertThat(file).doesNotExist();

        assertThat(operator.post(REISSUE, "{'run':1}").is(200).at("/files/0")).isEqualTo("Sent out/staff.csv again.");
        assertThat(file).hasSameBinaryContentAs(collected);
        assertThat(operator.get(RUNS).at("/runs/0/caller")).isEqualTo("operator");
        assertThat(operator.get("/api/audit").at("/entries/0/details/run")).isEqualTo("1");

        pass(Duration.ofDays(31));
        assertThat(operator.get("/api/runs/1/files").json().get("files")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"vendor.asc", "in/vendor.asc", "hr.yaml", "keys/../in/vendor.asc", "keys/.old", "keys2/a"})
    void aKeyOutsideTheKeysFolderIsNeitherOpenedNorSaved(String key) throws IOException {
        String text = encryptedTo(key);
        assertThat(builder.send(
                                "PUT",
                                "/api/flows/other/definition",
                                JsonTrees.object().put("text", text.replace("name: staff", "name: other")))
                        .is(400)
                        .text())
                .contains(RULE);

        write("staff.yaml", text);
        assertThat(operator.post(RUNS, "").is(400).text()).contains(RULE);
        assertThat(keysOpened).isEmpty();
        assertThat(folder.resolve("out/staff.csv.pgp")).doesNotExist();
    }

    @Test
    void aKeyInTheKeysFolderIsOpenedAndNoFlowCanReplaceIt() throws IOException {
        write("staff.yaml", encryptedTo("./keys/vendor.asc"));
        assertThat(operator.post(RUNS, "").text()).contains("this is no key").doesNotContain(RULE);
        assertThat(keysOpened).containsOnly("keys/vendor.asc");

        write("staff.yaml", TO_FILE + "target: {file: keys/vendor.csv}\n");
        assertThat(operator.post(RUNS, "").is(400).text()).contains("in/ or out/");
        assertThat(folder.resolve("keys")).doesNotExist();
    }

    private static String encryptedTo(String key) {
        return TO_FILE + "target: {file: out/staff.csv.pgp, pgp: {encryptTo: " + key + "}}\n";
    }
}
