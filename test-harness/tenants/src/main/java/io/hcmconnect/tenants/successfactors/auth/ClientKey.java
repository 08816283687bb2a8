package io.hcmconnect.tenants.successfactors.auth;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The registered OAuth client's key pair, and the private file from which a connector reads it. */
public final class ClientKey implements AutoCloseable {
    private @Nullable Path file;

    /** Making a key is slow, so one is made on first use and serves every tenant in the process. */
    private static final class Generated {
        static final KeyPair PAIR = generate();

        private static KeyPair generate() {
            try {
                var generator = KeyPairGenerator.getInstance("RSA");
                generator.initialize(2048);
                return generator.generateKeyPair();
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static PublicKey publicKey() {
        return Generated.PAIR.getPublic();
    }

    /** The private key as PKCS#8 PEM, in a temporary file that only its owner can read. */
    public synchronized Path file() {
        if (file == null) {
            String body = Base64.getMimeEncoder(64, new byte[] {'\n'})
                    .encodeToString(Generated.PAIR.getPrivate().getEncoded());
            try {
                file = Files.createTempFile("simulated-successfactors-", ".pem");
                Files.writeString(file, "-----BEGIN PRIVATE KEY-----\n" + body + "\n-----END PRIVATE KEY-----\n");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return file;
    }

    /** Deletes the file. */
    @Override
    public synchronized void close() {
        try {
            if (file != null) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
