package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.demo.DemoEndpoints;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PGP on the command line, out and in. */
class PgpCommandsIT {
    private static Path ours;
    private static Path theirs;

    @TempDir
    private Path folder;

    @BeforeAll
    static void makeKeys(@TempDir Path keys) throws IOException {
        try (DemoEndpoints demo = new DemoEndpoints(arrival -> {})) {
            ours = Files.writeString(
                    keys.resolve("ours.asc"),
                    demo.endpoint("demo:our-key").settings().get("key"));
            theirs = Files.writeString(
                    keys.resolve("theirs.asc"),
                    demo.endpoint("demo:vendor-key").settings().get("key"));
        }
    }

    private static Run users(String command, Object... options) {
        return Run.hcm(Stream.concat(Stream.of(command, "demo:successfactors", "User"), Stream.of(options))
                .toArray());
    }

    private Path sealed(String name, String select) {
        Path file = folder.resolve(name);
        users("query", "--select", select, "--limit", 3, "-o", file, "--encrypt-to", ours, "--sign-with", theirs)
                .exits(0);
        return file;
    }

    private static Run update(Path file, Object... options) {
        return users(
                "write",
                Stream.concat(Stream.of("--action", "update", "--input", file), Stream.of(options))
                        .toArray());
    }

    @Test
    void whatAQueryEncryptsServesAsRowsAndAsAList() {
        for (String name : new String[] {"a.csv.pgp", "a.xlsx.gpg", "a.csv.asc"}) {
            Path file = sealed(name, "userId,firstName");

            assertThat(update(file, "--decrypt-with", ours, "--verify-with", theirs)
                            .exits(0)
                            .err())
                    .contains("3 applied");
            assertThat(users("query", "--where", "userId in :ids", "--param", "ids=@" + file, "--decrypt-with", ours)
                            .exits(0)
                            .records())
                    .hasSize(3);
            update(file).failsWith(2, "is a PGP message", "--decrypt-with");
            users("query", "--where", "userId in :ids", "--param", "ids=@" + file)
                    .failsWith(2, "is a PGP message");
        }
    }

    @Test
    void plainTextNeverGetsAnEncryptedFilesName() {
        users("query", "-o", folder.resolve("a.csv.pgp")).failsWith(2, "--encrypt-to");

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void changesOnStandardOutputAreEncryptedToo() {
        Run run = users(
                "changes", "--state", folder.resolve("s.db"), "--select", "userId", "--encrypt-to", ours, "--armor");

        assertThat(run.exits(0).out())
                .startsWith("-----BEGIN PGP MESSAGE")
                .endsWith("MESSAGE-----" + System.lineSeparator());
    }

    @Test
    void nothingOfAFileThatFailsItsChecksIsWritten() throws IOException {
        Path file = sealed("a.csv.pgp", "userId,firstName");
        update(file, "--decrypt-with", ours, "--verify-with", ours).failsWith(1, "Nothing of it was loaded");

        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 5));
        update(file, "--decrypt-with", ours).failsWith(1, "Nothing of it was loaded");
    }

    @Test
    void theRejectedRowsOfAnEncryptedFileAreEncrypted() throws IOException {
        // Nobody has a first name for an ID.
        Path file = sealed("a.csv.pgp", "firstName as userId,lastName");

        update(file, "--decrypt-with", ours).exits(3);

        Path rejected = folder.resolve("a.rejected.csv.pgp");
        assertThat(Files.readString(rejected, StandardCharsets.ISO_8859_1)).doesNotContain("userId");
        assertThat(update(rejected, "--decrypt-with", ours).exits(3).err()).contains("3 rows to load again");
    }

    @Test
    void keysWithoutAFileToOpenAreAMistake() {
        users("query", "--verify-with", theirs).failsWith(2, "@FILE");
    }
}
