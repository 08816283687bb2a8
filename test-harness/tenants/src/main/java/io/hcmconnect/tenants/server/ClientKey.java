package io.hcmconnect.tenants.server;

import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.util.Base64;

/** The registered OAuth client's key. Making one is slow, so it is made on first use and serves every tenant. */
public final class ClientKey {
    private static final KeyPair PAIR = generate();

    private ClientKey() {}

    public static PublicKey publicKey() {
        return PAIR.getPublic();
    }

    public static PrivateKey privateKey() {
        return PAIR.getPrivate();
    }

    /** The private key as PKCS #8 PEM. */
    public static String pem() {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'})
                .encodeToString(privateKey().getEncoded());
        return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted("PRIVATE KEY", body);
    }

    private static KeyPair generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
