package io.hcmconnect.flows.endpoint;

import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.jspecify.annotations.Nullable;

/** One SSH session with a server whose host key is the expected one. Nothing is taken from {@code ~/.ssh}. */
final class SftpLogin implements AutoCloseable {
    static final Setting HOST = Setting.required("host", Setting.Kind.TEXT, "The server's name.");
    static final Setting FOLDER =
            Setting.optional("folder", Setting.Kind.TEXT, "Paths start from it, and stay below it.");
    private static final Setting PORT =
            Setting.defaulted("port", Setting.Kind.INTEGER, "22", "Its port.").between(1, 65_535);
    private static final Setting HOST_KEY =
            Setting.required("hostKey", Setting.Kind.LIST, "The SHA256:... fingerprints of the server's keys.");
    private static final Setting USERNAME = Setting.required("username", Setting.Kind.TEXT, "The user name.");
    private static final Setting PASSWORD = Setting.optional("password", Setting.Kind.SECRET, "The password.");
    private static final Setting KEY = Setting.optional("privateKeyFile", Setting.Kind.FILE, "An OpenSSH or PEM key.");
    private static final Setting PASSPHRASE = Setting.optional("passphrase", Setting.Kind.SECRET, "Unlocks the key.");
    private static final Setting TIMEOUT =
            Setting.defaulted("timeout", Setting.Kind.DURATION, "60s", "How long the server may stay silent.");

    private final Settings settings;
    private final SshClient client = SshClient.setUpDefaultClient();
    private final AtomicReference<@Nullable PublicKey> strangeKey = new AtomicReference<>();

    SftpLogin(Settings settings) {
        this.settings = settings;
    }

    static Settings settings(ConnectionContext context) {
        Settings settings = Settings.of(
                List.of(HOST, FOLDER, PORT, HOST_KEY, USERNAME, PASSWORD, KEY, PASSPHRASE, TIMEOUT), context);
        if (!settings.has(PASSWORD) && !settings.has(KEY)) {
            throw ConnectorException.invalid("An SFTP server needs a 'password' or a 'privateKeyFile'.");
        } else if (!settings.list(HOST_KEY).stream().allMatch(key -> key.startsWith("SHA256:"))) {
            throw ConnectorException.invalid(
                    "'hostKey' takes fingerprints that start with SHA256:, as ssh-keygen -l prints them.");
        }
        return settings;
    }

    SftpClient open() throws IOException {
        Duration timeout = settings.duration(TIMEOUT);
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.wrapKeyPairs(keys()));
        client.setServerKeyVerifier((session, address, key) -> {
            boolean expected = settings.list(HOST_KEY).contains(KeyUtils.getFingerPrint(key));
            strangeKey.set(expected ? null : key);
            return expected;
        });
        // One iterator for every method, so that a wrong password counts once against the account.
        Iterator<String> password = settings.optional(PASSWORD, Settings::secret).map(Secret::reveal).stream()
                .iterator();
        client.setPasswordIdentityProvider(session -> () -> password);
        client.setUserAuthFactories(List.of(
                UserAuthPublicKeyFactory.INSTANCE,
                UserAuthPasswordFactory.INSTANCE,
                UserAuthKeyboardInteractiveFactory.INSTANCE));
        CoreModuleProperties.IDLE_TIMEOUT.set(client, timeout);
        client.start();
        ClientSession session = client.connect(settings.text(USERNAME), settings.text(HOST), settings.integer(PORT))
                .verify(timeout)
                .getSession();
        try {
            session.auth().verify(timeout);
        } catch (IOException e) {
            PublicKey presented = strangeKey.get();
            if (presented != null) {
                throw new ConnectorException(
                        Kind.TLS,
                        "%s showed the %s host key %s, which is not in 'hostKey'. Nothing was sent. Ask its administrator whether that key is right."
                                .formatted(
                                        settings.text(HOST),
                                        KeyUtils.getKeyType(presented),
                                        KeyUtils.getFingerPrint(presented)));
            } else if (String.valueOf(e.getMessage()).contains("No more authentication methods")) {
                throw new ConnectorException(
                        Kind.AUTHENTICATION, settings.text(HOST) + " refused the user name, password or key.");
            }
            throw e;
        }
        return SftpClientFactory.instance().createSftpClient(session);
    }

    @Override
    public void close() {
        client.stop();
    }

    private Iterable<KeyPair> keys() {
        if (!settings.has(KEY)) {
            return List.of();
        }
        FilePasswordProvider passphrase = settings.optional(PASSPHRASE, Settings::secret)
                .map(secret -> FilePasswordProvider.of(secret.reveal()))
                .orElse(FilePasswordProvider.EMPTY);
        ConnectorException unusable = ConnectorException.invalid(
                settings.file(KEY) + " is not a private key that can be read, or its 'passphrase' is wrong.");
        try (InputStream in = Files.newInputStream(settings.file(KEY))) {
            return Optional.ofNullable(SecurityUtils.loadKeyPairIdentities(null, KEY::name, in, passphrase))
                    .orElseThrow(() -> unusable);
        } catch (IOException | GeneralSecurityException e) {
            throw unusable;
        }
    }
}
