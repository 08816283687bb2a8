package io.hcmconnect.flows.pgp;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bouncycastle.openpgp.PGPKeyRing;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;

/** The settings of a PGP key, and the one key that they lead to. */
final class KeyFile {
    private static final Setting FILE =
            Setting.optional("keyFile", Setting.Kind.FILE, "The key as it was exported, armoured or binary.");
    private static final Setting TEXT =
            Setting.optional("key", Setting.Kind.SECRET, "The armoured key itself, in place of keyFile.");
    private static final Setting PASSPHRASE =
            Setting.optional("passphrase", Setting.Kind.SECRET, "Unlocks a private key.");
    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern ARMOURED = Pattern.compile("(?s)-----BEGIN PGP .*?-----END PGP [A-Z ]+-----");

    private final String name;
    private final Settings settings;

    KeyFile(String name, ConnectionContext context) {
        this.name = name;
        this.settings = Settings.of(List.of(FILE, TEXT, PASSPHRASE), context);
        if (settings.has(FILE) == settings.has(TEXT)) {
            throw ConnectorException.invalid(name + " must have one of 'keyFile' and 'key'.");
        }
    }

    Optional<String> passphrase() {
        return settings.optional(PASSPHRASE, Settings::secret).map(Secret::reveal);
    }

    /** The private key, if the file has both halves. A whole key ring is refused, as a stranger could be on it. */
    PGPKeyRing ring() {
        List<PGPKeyRing> rings = new ArrayList<>();
        try {
            for (byte[] block : blocks(bytes())) {
                for (Object found : new BcPGPObjectFactory(PGPUtil.getDecoderStream(new ByteArrayInputStream(block)))) {
                    if (found instanceof PGPKeyRing ring) {
                        rings.add(ring);
                    }
                }
            }
        } catch (ConnectorException e) {
            throw e;
        } catch (IOException | RuntimeException damaged) {
            rings.clear();
        }
        long keys = rings.stream()
                .map(ring -> ring.getPublicKey().getKeyID())
                .distinct()
                .count();
        if (keys != 1) {
            throw ConnectorException.invalid(
                    keys == 0
                            ? name + " holds no PGP key, or a damaged one. Export it with gpg --armor --export."
                            : "%s holds %d keys. Export each to a file of its own.".formatted(name, keys));
        }
        return rings.stream()
                .filter(PGPSecretKeyRing.class::isInstance)
                .findFirst()
                .orElse(rings.get(rings.size() - 1));
    }

    /** Keys come in mails, with text around them. */
    private static List<byte[]> blocks(byte[] file) {
        List<byte[]> armoured = ARMOURED.matcher(new String(file, StandardCharsets.ISO_8859_1))
                .results()
                .map(block -> block.group().getBytes(StandardCharsets.ISO_8859_1))
                .toList();
        return armoured.isEmpty() ? List.of(file) : armoured;
    }

    private byte[] bytes() {
        if (settings.has(TEXT)) {
            return settings.secret(TEXT).reveal().getBytes(StandardCharsets.UTF_8);
        }
        try (InputStream in = Files.newInputStream(settings.file(FILE))) {
            byte[] bytes = in.readNBytes(MAX_BYTES);
            if (in.read() >= 0) {
                throw ConnectorException.invalid(name + " is larger than 4 MB, so it is no PGP key.");
            }
            return bytes;
        } catch (IOException e) {
            throw FileFailure.badInput(name, e);
        }
    }
}
