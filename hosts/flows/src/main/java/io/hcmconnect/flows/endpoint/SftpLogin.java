package io.hcmconnect.flows.endpoint;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.file.PemFile;
import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.Setting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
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
    static final Setting PORT =
            Setting.defaulted("port", Setting.Kind.INTEGER, "22", "Its port.").between(1, 65_535);
    private static final Setting HOST_KEY = Setting.required(
            "hostKey",
            Setting.Kind.LIST,
            "The SHA256:... fingerprint of any of the server's keys, as ssh-keygen -l prints it.");
    private static final Setting USERNAME = Setting.required("username", Setting.Kind.TEXT, "The user name.");
    private static final Setting PASSWORD = Setting.optional("password", Setting.Kind.SECRET, "The password.");
    private static final Setting KEY = Setting.optional(
            "privateKeyFile",
            Setting.Kind.FILE,
            "An OpenSSH or PEM key, in place of a password. Export a PuTTY key first.");
    private static final Setting PASSPHRASE = Setting.optional("passphrase", Setting.Kind.SECRET, "Unlocks the key.");
    private static final Setting TIMEOUT =
            Setting.defaulted("timeout", Setting.Kind.DURATION, "60s", "How long the server may stay silent.");

    static final List<Setting> SETTINGS =
            List.of(HOST, PORT, HOST_KEY, FOLDER, USERNAME, PASSWORD, KEY, PASSPHRASE, TIMEOUT);

    private static final Pattern FINGERPRINT = Pattern.compile("SHA256:[A-Za-z0-9+/]+");

    private final Settings settings;
    private final SshClient client = SshClient.setUpDefaultClient();
    private final AtomicReference<@Nullable PublicKey> strangeKey = new AtomicReference<>();

    SftpLogin(Settings settings) {
        this.settings = settings;
    }

    static Settings settings(ConnectionContext context) {
        Settings settings = Settings.of(SETTINGS, context);
        if (!settings.has(PASSWORD) && !settings.has(KEY)) {
            throw ConnectorException.invalid("An SFTP server needs a 'password' or a 'privateKeyFile'.");
        } else if (settings.text(HOST).matches(".*[/@].*|[^:]*:\\d+")) {
            throw ConnectorException.invalid(
                    "'host' takes the server's name alone. Give the rest as 'port', 'username' and 'folder'.");
        } else if (fingerprints(settings).isEmpty()) {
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
            boolean expected = fingerprints(settings).contains(KeyUtils.getFingerPrint(key));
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
        Map<String, String> strangers = new LinkedHashMap<>();
        while (true) {
            Optional<ClientSession> session = signIn(timeout);
            if (session.isPresent()) {
                return SftpClientFactory.instance().createSftpClient(session.get());
            }
            // A server has a key of each type and shows one. The user may know it by another.
            PublicKey shown = Objects.requireNonNull(strangeKey.getAndSet(null));
            String type = KeyUtils.getKeyType(shown);
            if (strangers.put(type, "the " + type + " host key " + KeyUtils.getFingerPrint(shown)) != null) {
                throw new ConnectorException(
                        Kind.TLS,
                        "%s showed %s, which %s not in 'hostKey'. Nothing was sent. Ask its administrator for the right key."
                                .formatted(
                                        settings.text(HOST),
                                        String.join(" and ", strangers.values()),
                                        strangers.size() == 1 ? "is" : "are"));
            }
            client.setSignatureFactories(client.getSignatureFactories().stream()
                    .sorted(Comparator.comparing(
                            algorithm -> strangers.containsKey(KeyUtils.getCanonicalKeyType(algorithm.getName()))))
                    .toList());
        }
    }

    /** Nothing if the server showed a key that is not expected. It has then been told no credentials. */
    private Optional<ClientSession> signIn(Duration timeout) throws IOException {
        ClientSession session = client.connect(settings.text(USERNAME), settings.text(HOST), settings.integer(PORT))
                .verify(timeout)
                .getSession();
        try {
            session.auth().verify(timeout);
            return Optional.of(session);
        } catch (IOException e) {
            if (strangeKey.get() != null) {
                session.close(true);
                return Optional.empty();
            } else if (String.valueOf(e.getMessage()).contains("No more authentication methods")) {
                throw new ConnectorException(
                        Kind.AUTHENTICATION, settings.text(HOST) + " refused the user name, password or key.");
            }
            throw e;
        }
    }

    /** Whatever else stands in the lines that ssh and ssh-keygen print is ignored. */
    private static List<String> fingerprints(Settings settings) {
        return FINGERPRINT
                .matcher(String.join(",", settings.list(HOST_KEY)))
                .results()
                .map(MatchResult::group)
                .toList();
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
        try (InputStream in = new ByteArrayInputStream(keyText().getBytes(StandardCharsets.US_ASCII))) {
            return Optional.ofNullable(SecurityUtils.loadKeyPairIdentities(null, KEY::name, in, passphrase))
                    .orElseThrow(() -> unusable);
        } catch (IOException | GeneralSecurityException e) {
            throw unusable;
        }
    }

    private String keyText() {
        Path file = settings.file(KEY);
        String text;
        try {
            text = PemFile.read(file);
        } catch (IOException e) {
            throw FileFailure.badInput(file, e);
        }
        if (text.startsWith("PuTTY")) {
            throw ConnectorException.invalid(file + " is a PuTTY key. In PuTTYgen, export it as an OpenSSH key.");
        } else if (!text.contains("PRIVATE KEY")) {
            throw ConnectorException.invalid(file + " holds no private key. Is it the public one?");
        }
        return text;
    }
}
