package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.acceptance.KillingSftp.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kills {@code hcm run} with SIGKILL at each step from an inbound file to a numbered one, and at each step of a re-issue. */
@Tag("slow")
class FileKillsIT {
    private static final int KILLED = 128 + 9;
    private static final String JANUARY = "id,amount\n1,10\n2,20\n";
    private static final String FEBRUARY = "id,amount\n1,11\n";

    @TempDir
    private Path folder;

    @TempDir
    private Path remote;

    private KillingSftp server;
    private Path flow;

    @BeforeEach
    void start() throws Exception {
        server = new KillingSftp(remote);
        Files.createDirectory(remote.resolve("in"));
        Files.createDirectory(remote.resolve("out"));
        Files.writeString(folder.resolve("vendor.yaml"), server.settings());
        flow = Files.writeString(folder.resolve("flow.yaml"), """
                name: deductions
                source: {sftp: vendor.yaml, path: in/*.csv, quietFor: 0, columns: [id, amount], key: id}
                target: {sftp: vendor.yaml, path: "out/{sequence}.csv", keep: 1d}
                """);
        Files.writeString(remote.resolve("in/a.csv"), JANUARY);
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @EnumSource
    void eachInboundFileIsSentOnceAndNoNumberIsSkipped(Step step) throws Exception {
        server.killAt(step, "run", flow).exits(KILLED);
        Files.writeString(remote.resolve("in/b.csv"), FEBRUARY);

        Run.hcm("run", flow).exits(0);
        Run.hcm("run", flow).exits(0);

        assertThat(files("out")).isEqualTo(Map.of("1.csv", JANUARY, "2.csv", FEBRUARY));
        assertThat(files("in")).isEmpty();
        assertThat(files("in/archive").values()).containsExactly(JANUARY, FEBRUARY);
    }

    @Test
    void killsInARowSendTheFileOnce() throws Exception {
        for (Step step : List.of(Step.BEFORE_RENAME, Step.AFTER_RENAME, Step.READING, Step.BEFORE_ARCHIVING)) {
            server.killAt(step, "run", flow).exits(KILLED);
        }

        Run.hcm("run", flow).exits(0);

        assertThat(files("out")).isEqualTo(Map.of("1.csv", JANUARY));
        assertThat(files("in")).isEmpty();
    }

    @Test
    void aFileThatWasCollectedAtOnceIsNotSentAgainOnceTheVendorConfirmsIt() throws Exception {
        server.killAt(Step.AFTER_RENAME, "run", flow).exits(KILLED);
        Files.delete(remote.resolve("out/1.csv"));
        Files.writeString(remote.resolve("in/b.csv"), FEBRUARY);

        assertThat(Run.hcm("run", flow).exits(1).err()).contains("sequence=2 if it did");
        Run.hcm("run", flow, "--param", "sequence=2").exits(0);

        assertThat(files("out")).isEqualTo(Map.of("2.csv", FEBRUARY));
    }

    @Test
    void aKilledReissueCanBeRepeatedAndTakesNoNumber() throws Exception {
        Run.hcm("run", flow).exits(0);
        Files.delete(remote.resolve("out/1.csv"));
        for (Step step : List.of(Step.WRITING, Step.BEFORE_RENAME)) {
            server.killAt(step, "run", flow, "--reissue", 1).exits(KILLED);
            assertThat(files("out")).isEmpty();
        }
        server.killAt(Step.AFTER_RENAME, "run", flow, "--reissue", 1).exits(KILLED);

        assertThat(Run.hcm("run", flow, "--reissue", 1).exits(0).out()).contains("is still there");
        Files.writeString(remote.resolve("in/b.csv"), FEBRUARY);
        Run.hcm("run", flow).exits(0);

        assertThat(files("out")).isEqualTo(Map.of("1.csv", JANUARY, "2.csv", FEBRUARY));
    }

    /** What the vendor sees: the content by name, without drafts. */
    private Map<String, String> files(String name) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.list(remote.resolve(name))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        contents.keySet().removeIf(file -> file.startsWith(".hcm-"));
        return contents;
    }
}
