package io.hcmconnect.wire.auth;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.file.PemFile;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the RSA keys that sign assertions. No message quotes the file's content. */
public final class PrivateKeys {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z ]*)PRIVATE KEY-----(.*?)-----END", Pattern.DOTALL);
    /** In DER: version 0, and the algorithm rsaEncryption. */
    private static final String PKCS8_PREAMBLE = "020100300d06092a864886f70d0101010500";

    private PrivateKeys() {}

    /**
     * Takes an unencrypted key in PEM form, PKCS#8 or PKCS#1. Certificates in the same file are ignored.
     *
     * @throws ConnectorException of kind {@code INVALID}
     */
    public static PrivateKey readRsa(Path file) {
        String subject = "The private key file " + file + " ";
        Matcher block;
        try {
            block = BLOCK.matcher(PemFile.read(file));
        } catch (IOException e) {
            throw new ConnectorException(Kind.INVALID, subject + "cannot be read: " + FileFailure.reason(e) + ".", e);
        }
        if (!block.find()) {
            throw ConnectorException.invalid(subject + "holds no key in PEM form (-----BEGIN PRIVATE KEY-----).");
        }
        try {
            if (!block.group(2).contains("ENCRYPTED")) {
                byte[] der = Base64.getMimeDecoder().decode(block.group(2));
                byte[] pkcs8 = block.group(1).equals("RSA ") ? wrapPkcs1(der) : der;
                return KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
            }
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            if (!block.group(1).equals("ENCRYPTED ")) {
                throw ConnectorException.invalid(subject + "is damaged, or its key is not an RSA key.");
            }
        }
        throw ConnectorException.invalid(
                subject + "is encrypted. Convert it with: openssl pkcs8 -topk8 -nocrypt -in KEY.pem -out PLAIN.pem");
    }

    private static byte[] wrapPkcs1(byte[] key) {
        HexFormat hex = HexFormat.of();
        String content = PKCS8_PREAMBLE + "0482" + hex.toHexDigits((short) key.length) + hex.formatHex(key);
        return hex.parseHex("3082" + hex.toHexDigits((short) (content.length() / 2)) + content);
    }
}
