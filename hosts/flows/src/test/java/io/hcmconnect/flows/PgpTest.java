package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.hcmconnect.flows.check.FlowCheck;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bouncycastle.openpgp.PGPException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One flow sends, and another receives. {@code GnuPgTest} holds both to GnuPG. */
class PgpTest extends OnAWorkbench {
    private static final String ROWS = "id,name\n007,Zoë\n008,Li\n";
    private static final String SEND = """
            name: send
            source: {file: in.csv, columns: [id, name], key: id}
            target:
              file: out/pay.csv.pgp
              pgp: {encryptTo: vendor.pub, signWith: ours.yaml}
            """;
    private static final String RECEIVE = """
            name: receive
            source:
              file: out/pay.csv.pgp
              pgp: {decryptWith: vendor.key, verifyWith: ours.pub}
              columns: [id, name]
            target: {file: got.csv, overwrite: true}
            """;
    private static TestKey vendor;
    private static TestKey ours;

    @BeforeAll
    static void makeKeys() throws PGPException {
        vendor = new TestKey("Vendor");
        ours = new TestKey("HR");
    }

    @BeforeEach
    void open() throws IOException, PGPException {
        bench.write("in.csv", ROWS);
        Files.write(bench.file("vendor.pub"), vendor.publicKey());
        Files.write(bench.file("vendor.key"), vendor.privateKey(""));
        Files.write(bench.file("ours.pub"), ours.publicKey());
        Files.write(bench.file("ours.key"), ours.privateKey("open sesame"));
        passphrase("open sesame");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pgp", "asc"})
    void whatIsSignedAndEncryptedArrivesWhole(String extension) throws IOException {
        bench.run(SEND.replace(".pgp", "." + extension));
        String sent = Files.readString(bench.file("out/pay.csv." + extension), StandardCharsets.ISO_8859_1);
        bench.run(RECEIVE.replace(".pgp", "." + extension));

        assertThat(sent).doesNotContain("id,name");
        assertThat(sent.startsWith("-----BEGIN PGP MESSAGE-----")).isEqualTo(extension.equals("asc"));
        assertThat(bench.read("got.csv")).isEqualTo(ROWS);
    }

    @Test
    void namesAnUnfitKeyBeforeTheSourceIsRead() throws IOException, PGPException {
        Files.delete(bench.file("in.csv"));
        Map<String, byte[]> unfit = Map.of(
                "of Vendor in vendor.pub expired on 2026-03-01", vendor.expiring("2026-03-01", false),
                "expired on 2026-02-01", vendor.expiring("2026-02-01", true),
                "is revoked", vendor.revoked(),
                "is a sign-only key", vendor.signOnly(),
                "holds 2 keys", Bytes.concat(vendor.publicKey(), ours.publicKey()),
                "holds no PGP key", ROWS.getBytes(StandardCharsets.UTF_8));

        for (Map.Entry<String, byte[]> key : unfit.entrySet()) {
            Files.write(bench.file("vendor.pub"), key.getValue());
            assertThatThrownBy(() -> bench.run(SEND)).hasMessageContainingAll("target.pgp.encryptTo", key.getKey());
        }
    }

    @Test
    void aCheckWarnsThirtyDaysAhead() throws IOException, PGPException {
        Files.write(bench.file("vendor.pub"), vendor.expiring("2026-04-10", true));
        assertThat(warnings()).isEmpty();

        bench.now = bench.now.plus(Duration.ofDays(1));
        assertThat(warnings()).singleElement().asString().contains("of Vendor expires on 2026-04-10");
    }

    @Test
    void aPassphraseStaysOutOfTheFlowAndOfMessages() {
        assertThatThrownBy(() -> bench.run(SEND.replace("ours.yaml", "ours.key, passphrase: open sesame")))
                .hasMessageContaining("a flow file holds no secret")
                .hasMessageNotContaining("sesame");
        assertThatThrownBy(() -> bench.run(SEND.replace("ours.yaml", "ours.pub")))
                .hasMessageContaining("is a public key");
        passphrase("open barley");
        assertThatThrownBy(() -> bench.run(SEND))
                .hasMessageContaining("does not open with this passphrase")
                .hasMessageNotContaining("barley");
    }

    @Test
    void plainTextNeverGoesUnderAnEncryptedName() {
        assertThatThrownBy(() -> bench.run(SEND.replaceFirst("  pgp:.*", ""))).hasMessageContaining("plain text");
        assertThatThrownBy(() -> bench.run(SEND.replace("encryptTo: vendor.pub", "encryptTo: []")))
                .hasMessageContaining("name a key");
        assertThat(bench.file("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "encryptTo: vendor.pub | is not signed",
                "signWith: ours.yaml | is not encrypted",
                "encryptTo: ours.pub, signWith: ours.yaml | which 'decryptWith' lacks",
                "encryptTo: vendor.pub, signWith: vendor.key | no current key of 'verifyWith'"
            })
    void loadsNothingFromAnotherSender(String pgp, String why) {
        bench.run(SEND.replaceFirst("pgp: .*", "pgp: {" + pgp + "}"));

        assertThatThrownBy(() -> bench.run(RECEIVE)).hasMessageContaining(why);
        assertThat(bench.file("got.csv")).doesNotExist();
    }

    @Test
    void loadsNothingOfAFileThatIsAlteredOrCutOff() throws IOException {
        bench.run(SEND);
        byte[] whole = Files.readAllBytes(bench.file("out/pay.csv.pgp"));
        for (int back = 1; back < whole.length - 10; back += 23) {
            byte[] altered = whole.clone();
            altered[whole.length - back] ^= 1;
            for (byte[] bad : List.of(altered, Arrays.copyOf(whole, whole.length - back))) {
                Files.write(bench.file("out/pay.csv.pgp"), bad);
                assertThatThrownBy(() -> bench.run(RECEIVE)).hasMessageContaining("Nothing of it was loaded");
            }
        }
        assertThat(bench.file("got.csv")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void refusesTwoMessagesInOneFile(String armor) throws IOException {
        bench.run(SEND.replace("ours.yaml", "ours.yaml, armor: " + armor));
        Path file = bench.file("out/pay.csv.pgp");
        Files.write(file, Files.readAllBytes(file), StandardOpenOption.APPEND);

        assertThatThrownBy(() -> bench.run(RECEIVE)).hasMessageContaining("more than one PGP message");
    }

    @Test
    void saysThatAFileIsEncryptedIfTheFlowHasNoKey() {
        bench.run(SEND);

        assertThatThrownBy(() -> bench.run(RECEIVE.replaceFirst("  pgp:.*", "")))
                .hasMessageContaining("decryptWith");
    }

    @Test
    void theKeptCopyIsEncryptedAndGoesOnlyToTheSameRecipient() throws IOException {
        String keeping = SEND + "  keep: 30d\n";
        bench.run(keeping);
        byte[] sent = Files.readAllBytes(bench.file("out/pay.csv.pgp"));
        Files.delete(bench.file("out/pay.csv.pgp"));

        assertThatThrownBy(() -> bench.flow(keeping.replace("vendor.pub", "ours.pub"))
                        .reissue(bench.store, 1, Trigger.command(), false))
                .hasMessageContaining("'encryptTo' has changed");
        bench.flow(keeping).reissue(bench.store, 1, Trigger.command(), false);

        assertThat(bench.file("out/pay.csv.pgp")).hasBinaryContent(sent);
    }

    private List<String> warnings() {
        return new FlowCheck(bench.flow(SEND), bench, Map.of())
                .run().stream()
                        .filter(finding -> finding.status() == ConnectionCheck.Status.WARNING)
                        .map(ConnectionCheck.Finding::detail)
                        .toList();
    }

    private void passphrase(String passphrase) {
        bench.endpoints.put(
                "ours.yaml", Map.of("keyFile", bench.file("ours.key").toString(), "passphrase", passphrase));
    }
}
