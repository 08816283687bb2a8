package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.servers.OpenSshServer;
import io.hcmconnect.servers.Program;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bouncycastle.openpgp.PGPException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** GnuPG 2 makes the keys. It and GnuPG 1 read what flows write, and write what flows read. */
@Tag("gnupg")
class GnuPgTest extends OnAWorkbench {
    private static final String PASSPHRASE = "open sesame";
    private static final String ROWS = "id,name\n007,Zoë\n008,Li\n";
    private static final String RECEIVE = """
            name: receive
            source:
              file: rows.pgp
              pgp: {decryptWith: [ours.yaml, curve.key], verifyWith: [vendor.asc, curve.asc]}
              columns: [id, name]
            target: {file: got.csv}
            """;

    @TempDir
    static Path keys;

    @BeforeAll
    static void makeKeys() throws IOException, InterruptedException {
        Files.createDirectory(keys.resolve("gpg"));
        Files.createDirectory(keys.resolve("gpg1"));
        Files.writeString(keys.resolve("gpg/gpg-agent.conf"), "s2k-count 65536\n");
        generate("ours", "default", "never", PASSPHRASE);
        generate("vendor", "default", "never", "");
        generate("curve", "future-default", "never", "");
        generate("expired", "future-default", "1d", "");
        generate("signonly", "ed25519", "never", "");
        generate("revoked", "future-default", "never", "");
        String fingerprint =
                run("gpg", "--with-colons --list-keys revoked@hr.test").replaceFirst("(?s).*?fpr:+(\\w+):.*", "$1");
        Path revocation = keys.resolve("gpg/openpgp-revocs.d/" + fingerprint + ".rev");
        run(
                "gpg",
                "--import",
                Files.writeString(revocation, Files.readString(revocation).replace(":-----", "-----")));
        run("gpg", "--armor --output", keys.resolve("revoked.asc"), "--export", "revoked@hr.test");
        run("gpg1", "--import", keys.resolve("vendor.key"), keys.resolve("ours.asc"));
    }

    @AfterAll
    static void stopAgent() throws IOException, InterruptedException {
        Program.output("gpgconf", "--homedir", keys.resolve("gpg"), "--kill", "all");
    }

    @BeforeEach
    void open() throws IOException {
        for (String name :
                List.of("vendor.asc", "curve.asc", "curve.key", "expired.asc", "signonly.asc", "revoked.asc")) {
            Files.copy(keys.resolve(name), bench.file(name));
        }
        bench.endpoints.put("ours.yaml", ourKey());
        bench.write("rows.csv", ROWS);
    }

    @Test
    void openSshTakesTheBenefitsFileAndBothVersionsVerifyIt(@TempDir Path remote)
            throws IOException, InterruptedException {
        Files.createDirectory(remote.resolve("in"));
        try (OpenSshServer server = new OpenSshServer(keys, remote, "")) {
            BenefitsExample.run(bench, server.settings(), keys.resolve("vendor.asc"), ourKey());
        }

        for (String program : List.of("gpg", "gpg1")) {
            assertThat(verified(program, remote.resolve(BenefitsExample.NAME)))
                    .hasBinaryContent(BenefitsExample.expected());
        }
    }

    @Test
    void openSshGivesAnEncryptedFileOnceAndArchivesIt(@TempDir Path remote) throws IOException, InterruptedException {
        Path file = Files.createDirectory(remote.resolve("out")).resolve("rows.csv.pgp");
        run("gpg", "--sign --encrypt -u vendor@hr.test -r ours@hr.test --output", file, bench.file("rows.csv"));
        try (OpenSshServer server = new OpenSshServer(keys, remote, "")) {
            bench.endpoints.put("server", server.settings());
            String flow = RECEIVE.replace("file: rows.pgp", "sftp: server\n  path: out/*.pgp\n  quietFor: 0");
            bench.run(flow);
            assertThat(bench.run(flow).read()).isZero();
        }

        assertThat(bench.read("got.csv")).isEqualTo(ROWS);
        assertThat(file).doesNotExist();
        assertThat(remote.resolve("out/archive/1_rows.csv.pgp")).exists();
    }

    /** Armour without a checksum fails at one length in three, so many lengths are tried. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gpg1 | encryptTo: vendor.asc, signWith: ours.yaml, armor: true",
                "gpg1 | encryptTo: [curve.asc, vendor.asc], signWith: ours.yaml",
                "gpg1 | signWith: ours.yaml",
                "gpg | encryptTo: curve.asc, signWith: curve.key, armor: true"
            })
    void gnuPgReadsWhatAFlowWrites(String program, String pgp) throws IOException, InterruptedException {
        for (int length = 0; length < 6; length++) {
            String rows = ROWS + "009,x" + "abcdef".substring(0, length) + "\n";
            bench.write("rows.csv", rows);
            bench.run(sending(pgp));

            assertThat(verified(program, bench.file("sent.csv.pgp")))
                    .usingCharset(StandardCharsets.UTF_8)
                    .hasContent(rows);
        }
    }

    @Test
    void gnuPg1ReadsAFileForAKeyThatAsksForAead() throws IOException, InterruptedException, PGPException {
        TestKey modern = new TestKey("Modern");
        run("gpg1", "--import", Files.write(bench.file("modern.key"), modern.privateKey("")));
        bench.run(sending("encryptTo: modern.key, signWith: ours.yaml"));

        assertThat(verified("gpg1", bench.file("sent.csv.pgp")))
                .usingCharset(StandardCharsets.UTF_8)
                .hasContent(ROWS);
    }

    @ParameterizedTest
    @CsvSource({
        "gpg, -u vendor@hr.test -r ours@hr.test",
        "gpg, -u curve@hr.test -r curve@hr.test --armor",
        "gpg, -u signonly@hr.test -u vendor@hr.test -r vendor@hr.test -r ours@hr.test --textmode",
        "gpg, -u vendor@hr.test -R curve@hr.test --compress-algo bzip2",
        "gpg, -u vendor@hr.test -r ours@hr.test --compress-algo none",
        "gpg1, -u vendor@hr.test -r ours@hr.test --armor",
        "gpg1, -u vendor@hr.test -r ours@hr.test --disable-mdc --cipher-algo 3DES --digest-algo SHA1"
    })
    void aFlowLoadsWhatGnuPgWrites(String program, String options) throws IOException, InterruptedException {
        run(program, "--sign --encrypt " + options + " --output", bench.file("rows.pgp"), bench.file("rows.csv"));
        bench.run(RECEIVE);

        assertThat(bench.read("got.csv")).isEqualTo(ROWS);
    }

    @Test
    void refusesAFileThatNothingProtectsFromChange() throws IOException, InterruptedException {
        run(
                "gpg1",
                "--encrypt -r ours@hr.test --disable-mdc --cipher-algo 3DES --output",
                bench.file("rows.pgp"),
                bench.file("rows.csv"));

        assertThatThrownBy(() -> bench.run(RECEIVE.replaceFirst(", verifyWith.*]", "")))
                .hasMessageContaining("no integrity protection");
    }

    @Test
    void refusesSignedTextThatWasEdited() throws IOException, InterruptedException {
        Path file = bench.file("rows.pgp");
        run("gpg", "--sign -u vendor@hr.test --compress-algo none --output", file, bench.file("rows.csv"));
        Files.writeString(
                file,
                Files.readString(file, StandardCharsets.ISO_8859_1).replace("008,Li", "009,Li"),
                StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> bench.run(RECEIVE.replaceFirst("decryptWith.*?], ", "")))
                .hasMessageContaining("has a bad signature");
        assertThat(bench.file("got.csv")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"expired, expired on 2020-01-02", "revoked, is revoked", "signonly, is a sign-only key"})
    void namesAnUnfitKey(String key, String why) {
        assertThatThrownBy(() -> bench.run(sending("encryptTo: " + key + ".asc")))
                .hasMessageContaining(why);
    }

    private static String sending(String pgp) {
        return """
                name: send
                source: {file: rows.csv, columns: [id, name], key: id}
                target: {file: sent.csv.pgp, overwrite: true, pgp: {%s}}
                """.formatted(pgp);
    }

    /** GnuPG 1 can exit with 0 and write nothing, so the caller compares the content too. */
    private Path verified(String program, Path file) throws IOException, InterruptedException {
        Path plain = bench.file("plain");
        Files.deleteIfExists(plain);
        assertThat(run(program, "--status-fd 1 --output", plain, "--decrypt", file))
                .contains("[GNUPG:] VALIDSIG");
        return plain;
    }

    private static Map<String, String> ourKey() {
        return Map.of("keyFile", keys.resolve("ours.key").toString(), "passphrase", PASSPHRASE);
    }

    private static void generate(String name, String algorithm, String lifetime, String passphrase)
            throws IOException, InterruptedException {
        String user = name + "@hr.test";
        run(
                "gpg",
                "--faked-system-time 20200101T000000 --passphrase",
                passphrase,
                "--quick-gen-key",
                user,
                algorithm,
                "default",
                lifetime);
        run("gpg", "--armor --output", keys.resolve(name + ".asc"), "--export", user);
        run("gpg", "--passphrase", passphrase, "--output", keys.resolve(name + ".key"), "--export-secret-keys", user);
    }

    /** The bench's clock may be ahead of this machine's, or behind it. */
    private static String run(String program, String options, Object... more) throws IOException, InterruptedException {
        String usual = "--batch --yes --trust-model always --ignore-time-conflict "
                + (program.equals("gpg") ? "--pinentry-mode loopback " : "");
        return Program.output(Stream.of(
                        new Object[] {program, "--homedir", keys.resolve(program)}, (usual + options).split(" "), more)
                .flatMap(Stream::of)
                .toArray());
    }
}
