package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.flows.endpoint.SftpCheck;
import io.hcmconnect.flows.pgp.PgpKey;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyEncryptionContext;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.bouncycastle.openpgp.PGPException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SftpTest extends OnAWorkbench {
    private static final String UPLOAD = """
            name: upload
            source: {file: in.csv, columns: [id, name], key: id}
            skipUnchanged: true
            target: {sftp: server, path: pay.csv}
            """;
    private static final String SMALL = "id,name\n1,Ada\n";

    private final AtomicBoolean cutting = new AtomicBoolean();
    private final AtomicBoolean refusingRenames = new AtomicBoolean();
    private final AtomicBoolean cuttingAfterRename = new AtomicBoolean();
    private final AtomicInteger passwordsSeen = new AtomicInteger();
    private final Map<String, String> settings = new HashMap<>();
    private final SshServer server = SshServer.setUpDefaultServer();
    private Path remote;

    @BeforeEach
    void start() throws IOException, GeneralSecurityException {
        remote = Files.createDirectory(folder.resolve("remote"));
        KeyPair hostKey = KeyUtils.generateKeyPair("ssh-ed25519", 256);
        SftpSubsystemFactory sftp = new SftpSubsystemFactory();
        sftp.addSftpEventListener(new SftpEventListener() {
            @Override
            public void moved(
                    ServerSession session,
                    Path from,
                    Path to,
                    Collection<CopyOption> options,
                    @Nullable Throwable failure) {
                if (cuttingAfterRename.getAndSet(false)) {
                    session.close(true);
                }
            }

            @Override
            public void moving(ServerSession session, Path from, Path to, Collection<CopyOption> options)
                    throws IOException {
                if (refusingRenames.get()) {
                    throw new AccessDeniedException(to.toString());
                }
            }

            @Override
            public void writing(
                    ServerSession session, String id, FileHandle file, long offset, byte[] data, int from, int length) {
                if (offset > 100_000 && cutting.getAndSet(false)) {
                    session.close(true);
                }
            }
        });
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
        server.setPasswordAuthenticator(
                (user, password, session) -> passwordsSeen.incrementAndGet() > 0 && password.equals("s3cret"));
        server.setFileSystemFactory(new VirtualFileSystemFactory(remote));
        server.setSubsystemFactories(List.of(sftp));
        server.start();
        settings.putAll(Map.of(
                "host", "127.0.0.1",
                "port", Integer.toString(server.getPort()),
                "hostKey", KeyUtils.getFingerPrint(hostKey.getPublic()),
                "username", "payroll",
                "password", "s3cret"));
        bench.endpoints.put("server", settings);
        bench.write("in.csv", SMALL);
    }

    @Test
    void theBenefitsExampleGivesTheVendorsBytes() throws IOException, PGPException {
        Path key = Files.write(bench.file("key"), new TestKey("Both").privateKey(""));
        ConnectionContext keySettings = ConnectionContext.of(Map.of("keyFile", key.toString()));
        Files.createDirectory(remote.resolve("in"));

        BenefitsExample.run(bench, settings, key, keySettings.settings());

        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        new PgpReader(
                        List.of(PgpKey.read("key", keySettings, PgpKey.Use.DECRYPT, bench.now)),
                        List.of(PgpKey.read("key", keySettings, PgpKey.Use.VERIFY, bench.now)))
                .read(
                        "sent",
                        new ByteArrayInputStream(Files.readAllBytes(remote.resolve(BenefitsExample.NAME))),
                        plain);
        assertThat(plain.toByteArray()).isEqualTo(BenefitsExample.expected());
    }

    @Test
    void aRenameWhoseReplyIsLostTakesItsSequenceNumber() {
        String numbered = UPLOAD.replace("pay.csv", "'pay_{sequence}.csv'");
        cuttingAfterRename.set(true);
        assertThatThrownBy(() -> bench.run(numbered)).hasMessageContaining("Cannot write pay_1.csv");

        bench.run(numbered);

        assertThat(remote.toFile().list()).containsExactlyInAnyOrder("pay_1.csv", "pay_2.csv");
    }

    @Test
    void aRenameThatTheServerRefusesTakesNoSequenceNumber() {
        String numbered = UPLOAD.replace("pay.csv", "'pay_{sequence}.csv'");
        refusingRenames.set(true);
        assertThatThrownBy(() -> bench.run(numbered)).hasMessageContaining("Cannot write pay_1.csv");
        refusingRenames.set(false);

        bench.run(numbered);

        assertThat(remote.toFile().list()).containsExactly("pay_1.csv");
    }

    @AfterEach
    void stop() throws IOException {
        server.stop(true);
    }

    @Test
    void takesEachFileOfAFolderOnceAndArchivesIt() throws IOException {
        String download = """
        name: download
        source: {sftp: server, path: "*.csv", archive: done/2026, columns: [id, name], key: id}
        target: {file: "got_{run}.csv"}
        """;
        Files.setLastModifiedTime(
                Files.writeString(remote.resolve("a.csv"), SMALL), FileTime.from(bench.now.minusSeconds(90)));
        Files.setLastModifiedTime(Files.writeString(remote.resolve("b.csv"), SMALL), FileTime.from(bench.now));

        bench.run(download);
        bench.run(download);

        assertThat(bench.read("got_1.csv")).isEqualTo(SMALL);
        assertThat(bench.file("got_2.csv")).doesNotExist();
        assertThat(remote.resolve("done/2026/1_a.csv")).hasContent(SMALL);
        assertThat(remote.resolve("a.csv")).doesNotExist();
        assertThat(remote.resolve("b.csv")).exists();
    }

    @Test
    void aCutInMidUploadLeavesNoFileAndTheNextRunDeliversAll() throws IOException {
        String large = IntStream.range(0, 1000)
                .mapToObj(id -> id + "," + "x".repeat(1000) + "\n")
                .collect(Collectors.joining("", "id,name\n", ""));
        bench.write("in.csv", large);
        cutting.set(true);

        assertThatThrownBy(() -> bench.run(UPLOAD)).hasMessageContaining("Cannot write pay.csv on 127.0.0.1");

        assertThat(cutting).isFalse();
        assertThat(remote).isEmptyDirectory();
        assertThat(bench.store.position("upload").watermark()).isEmpty();
        assertThat(bench.run(UPLOAD).delivered()).isEqualTo(1000);
        assertThat(remote.resolve("pay.csv")).hasContent(large);
    }

    @Test
    void neverReplacesAFileUnlessTold() throws IOException {
        Files.writeString(remote.resolve("pay.csv"), "uncollected");

        assertThatThrownBy(() -> bench.run(UPLOAD)).hasMessageContaining("already exists");
        assertThat(remote.resolve("pay.csv")).hasContent("uncollected");

        bench.run(UPLOAD.replace("pay.csv", "pay.csv, overwrite: true").replace("skipUnchanged: true\n", ""));
        assertThat(remote.resolve("pay.csv")).hasContent(SMALL);
    }

    @Test
    void keepsThePasswordFromAServerWithAnotherHostKey() {
        String real = settings.put("hostKey", "SHA256:another");

        assertThatThrownBy(() -> bench.run(UPLOAD)).hasMessageContaining(real + ", which is not in 'hostKey'");

        assertThat(passwordsSeen).hasValue(0);
    }

    @Test
    void knowsAServerByAnyOneOfItsKeysAsSshKeygenPrintsIt() throws GeneralSecurityException {
        List<KeyPair> keys = List.of(
                KeyUtils.generateKeyPair("ecdsa-sha2-nistp256", 256),
                KeyUtils.generateKeyPair("ssh-ed25519", 256),
                KeyUtils.generateKeyPair("ssh-rsa", 2048));
        server.setKeyPairProvider(KeyPairProvider.wrap(keys));
        List<String> fingerprints = keys.stream()
                .map(key -> KeyUtils.getFingerPrint(key.getPublic()))
                .toList();

        assertThatThrownBy(() -> bench.run(UPLOAD)).hasMessageContainingAll(fingerprints.toArray(String[]::new));
        assertThat(passwordsSeen).hasValue(0);
        for (String fingerprint : fingerprints) {
            settings.put("hostKey", "256 " + fingerprint + " sftp.example.com (KEY)");
            assertThat(failedSteps()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"hostKey, SHA256:another, host key", "password, wrong, credentials", "folder, missing, folder"})
    void aCheckNamesTheStepThatFails(String setting, String value, String step) {
        settings.put(setting, value);

        assertThat(failedSteps()).containsExactly(step);
    }

    private List<String> failedSteps() {
        return new SftpCheck(bench.endpoint("server"))
                .run().stream()
                        .filter(finding -> finding.status() == ConnectionCheck.Status.FAILED)
                        .map(ConnectionCheck.Finding::subject)
                        .toList();
    }

    @ParameterizedTest
    @CsvSource({"PuTTY-User-Key-File-3: ssh-rsa, PuTTYgen", "ssh-ed25519 AAAA, the public one"})
    void namesTheWrongKindOfKey(String content, String message) throws IOException {
        bench.write("key", content);
        settings.put("privateKeyFile", bench.file("key").toString());

        assertThatThrownBy(() -> bench.run(UPLOAD)).hasMessageContaining(message);
    }

    @Test
    void refusesAWindowsPathAndAnAddressForAHost() {
        assertThatThrownBy(() -> bench.run(UPLOAD.replace("pay.csv", "in\\pay.csv")))
                .hasMessageContaining("backslash");
        settings.put("host", "sftp://127.0.0.1");
        assertThatThrownBy(() -> bench.run(UPLOAD)).hasMessageContaining("name alone");
    }

    @ParameterizedTest
    @CsvSource({"../pay.csv", "/pay.csv", "in/../../pay.csv", "..\\pay.csv"})
    void refusesAPathThatLeavesTheFolder(String path) {
        settings.put("folder", "drop");

        assertThatThrownBy(() -> bench.run(UPLOAD.replace("pay.csv", path)))
                .hasMessageContainingAll("target.path", "stay below");

        assertThat(passwordsSeen).hasValue(0);
    }

    @Test
    void pathsStartFromTheFolder() throws IOException {
        Files.createDirectory(remote.resolve("drop"));
        settings.put("folder", "/drop/");

        bench.run(UPLOAD);

        assertThat(remote.resolve("drop/pay.csv")).hasContent(SMALL);
    }

    @Test
    void triesAWrongPasswordOnce() {
        settings.put("password", "wrong");

        assertThatThrownBy(() -> bench.run(UPLOAD))
                .hasFieldOrPropertyWithValue("kind", ConnectorException.Kind.AUTHENTICATION);

        assertThat(passwordsSeen).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"ssh-ed25519, 256", "ssh-rsa, 2048"})
    void readsAFileWithAnEncryptedKey(String type, int bits) throws IOException, GeneralSecurityException {
        KeyPair key = KeyUtils.generateKeyPair(type, bits);
        OpenSSHKeyEncryptionContext encryption = new OpenSSHKeyEncryptionContext();
        encryption.setPassword("phrase");
        encryption.setCipherType("256");
        try (OutputStream out = Files.newOutputStream(bench.file("key"))) {
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(key, "", encryption, out);
        }
        Files.writeString(bench.file("key"), bench.read("key").replace("\n", "\r\n"), StandardCharsets.UTF_16);
        server.setPublickeyAuthenticator((user, offered, session) -> KeyUtils.compareKeys(offered, key.getPublic()));
        settings.remove("password");
        settings.putAll(Map.of("privateKeyFile", bench.file("key").toString(), "passphrase", "phrase"));
        Files.writeString(remote.resolve("staff.csv"), SMALL);

        bench.run(
                "name: download\nsource: {sftp: server, path: staff.csv, columns: [id, name]}\ntarget: {file: out.csv}");

        assertThat(bench.read("out.csv")).isEqualTo(SMALL);
    }
}
