package io.hcmconnect.flows.pgp;

import io.hcmconnect.spi.ConnectorException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Date;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.Deflater;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.bcpg.CompressionAlgorithmTags;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.PublicKeyAlgorithmTags;
import org.bouncycastle.bcpg.SymmetricKeyAlgorithmTags;
import org.bouncycastle.openpgp.PGPCompressedDataGenerator;
import org.bouncycastle.openpgp.PGPEncryptedDataGenerator;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPLiteralData;
import org.bouncycastle.openpgp.PGPLiteralDataGenerator;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPSignatureSubpacketGenerator;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPGPDataEncryptorBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPublicKeyKeyEncryptionMethodGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Signs, compresses and encrypts in one pass, in the form that GnuPG 1.4 and all later programs read: AES-256 with a
 * modification detection code, and armour with a checksum. A key's wish for AEAD is ignored, since GnuPG 1.4 answers such
 * a file with no output and exit status 0.
 *
 * @param recipients none to sign only
 */
public record PgpWriter(List<PgpKey> recipients, Optional<PgpKey> signer, boolean armor, Instant now) {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Takes the content. A message that is never finished has no end, so it cannot pass for a whole one. */
    public static final class Message extends OutputStream {
        private final OutputStream file;

        /** The innermost comes first. */
        private final Deque<OutputStream> layers;

        private final OutputStream literal;
        private final @Nullable PGPSignatureGenerator signature;

        private Message(
                OutputStream file,
                Deque<OutputStream> layers,
                OutputStream literal,
                @Nullable PGPSignatureGenerator signature) {
            this.file = file;
            this.layers = layers;
            this.literal = literal;
            this.signature = signature;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            literal.write(bytes, offset, length);
            if (signature != null) {
                signature.update(bytes, offset, length);
            }
        }

        /** Ends the message, and leaves the file's stream open. */
        public void finish() throws IOException {
            literal.close();
            if (signature != null) {
                try {
                    signature.generate().encode(layers.element());
                } catch (PGPException e) {
                    throw unusable(e);
                }
            }
            for (OutputStream layer : layers) {
                layer.close();
            }
            file.flush();
        }
    }

    /** @param path the file's name, from which the name inside the message is made */
    public Message open(String path, OutputStream out) throws IOException {
        Deque<OutputStream> layers = new ArrayDeque<>();
        OutputStream file = new BufferedOutputStream(out, BUFFER_BYTES);
        try {
            if (armor) {
                layers.push(ArmoredOutputStream.builder()
                        .clearHeaders()
                        .enableCRC(true)
                        .build(file));
            }
            if (!recipients.isEmpty()) {
                layers.push(encryption().open(armor ? layers.element() : file, new byte[BUFFER_BYTES]));
            }
            layers.push(new PGPCompressedDataGenerator(CompressionAlgorithmTags.ZIP, Deflater.BEST_SPEED)
                    .open(layers.isEmpty() ? file : layers.element(), new byte[BUFFER_BYTES]));
            PGPSignatureGenerator signature = signer.isPresent() ? signature(signer.get()) : null;
            if (signature != null) {
                signature.generateOnePassVersion(false).encode(layers.element());
            }
            String name = PgpNames.plain(path.replaceFirst("(?s).*[/\\\\]", ""));
            OutputStream literal = new PGPLiteralDataGenerator()
                    .open(layers.element(), PGPLiteralData.BINARY, name, Date.from(now), new byte[BUFFER_BYTES]);
            return new Message(file, layers, literal, signature);
        } catch (PGPException e) {
            throw unusable(e);
        }
    }

    private static ConnectorException unusable(PGPException cause) {
        return ConnectorException.invalid("Cannot use the PGP keys: %s.".formatted(cause.getMessage()));
    }

    private PGPEncryptedDataGenerator encryption() {
        PGPEncryptedDataGenerator generator = new PGPEncryptedDataGenerator(
                new BcPGPDataEncryptorBuilder(SymmetricKeyAlgorithmTags.AES_256).setWithIntegrityPacket(true));
        recipients.forEach(recipient -> generator.addMethod(new BcPublicKeyKeyEncryptionMethodGenerator(
                recipient.current().findFirst().orElseThrow())));
        return generator;
    }

    private PGPSignatureGenerator signature(PgpKey owner) throws PGPException {
        PGPPublicKey key = owner.current()
                .filter(part -> owner.privateKeys().containsKey(part.getKeyID()))
                .findFirst()
                .orElseThrow();
        // The larger curves need a hash of their own size.
        int hash = key.getAlgorithm() == PublicKeyAlgorithmTags.RSA_GENERAL
                ? HashAlgorithmTags.SHA256
                : HashAlgorithmTags.SHA512;
        PGPSignatureGenerator generator =
                new PGPSignatureGenerator(new BcPGPContentSignerBuilder(key.getAlgorithm(), hash), key);
        generator.init(
                PGPSignature.BINARY_DOCUMENT,
                Objects.requireNonNull(owner.privateKeys().get(key.getKeyID())).getPrivateKey());
        PGPSignatureSubpacketGenerator terms = new PGPSignatureSubpacketGenerator();
        terms.setSignatureCreationTime(false, Date.from(now));
        // GnuPG 1.4 does not know this subpacket, and calls the signature bad if it is marked critical.
        terms.setIssuerFingerprint(false, key);
        generator.setHashedSubpackets(terms.generate());
        return generator;
    }
}
