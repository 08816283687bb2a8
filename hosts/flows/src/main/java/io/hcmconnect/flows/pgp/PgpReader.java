package io.hcmconnect.flows.pgp;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.spill.TempFiles;
import io.hcmconnect.formats.input.ByteSource;
import io.hcmconnect.formats.input.StreamCopy;
import io.hcmconnect.spi.ConnectorException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bouncycastle.bcpg.ArmoredInputStream;
import org.bouncycastle.openpgp.PGPCompressedData;
import org.bouncycastle.openpgp.PGPEncryptedData;
import org.bouncycastle.openpgp.PGPEncryptedDataList;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPLiteralData;
import org.bouncycastle.openpgp.PGPMarker;
import org.bouncycastle.openpgp.PGPObjectFactory;
import org.bouncycastle.openpgp.PGPOnePassSignatureList;
import org.bouncycastle.openpgp.PGPPublicKeyEncryptedData;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;
import org.bouncycastle.openpgp.operator.bc.BcPublicKeyDataDecryptorFactory;
import org.jspecify.annotations.Nullable;

/**
 * Decrypts and verifies in one pass.
 *
 * @param ownKeys if there are any, a file must be encrypted to one of them
 * @param signers if there are any, a file must be signed by one of them
 */
public record PgpReader(List<PgpKey> ownKeys, List<PgpKey> signers) {
    private static final long MAX_PLAIN_BYTES = 4L << 30;
    private static final String SEVERAL = "holds more than one PGP message";

    /**
     * The content in a private temporary file, once all of it has passed. The caller closes it.
     *
     * @throws ConnectorException of kind {@code INCOMPLETE} if the file cannot be trusted
     */
    public StreamCopy plainCopy(String name, ByteSource file) {
        return StreamCopy.filledBy(plain -> {
            try (InputStream in = file.open()) {
                read(name, in, plain);
            } catch (IOException e) {
                throw FileFailure.badInput(name, e);
            }
        });
    }

    /**
     * A file's checks come at its end, so what was written must not be used unless this returns.
     *
     * @throws ConnectorException of kind {@code INCOMPLETE} if the file cannot be trusted
     */
    public void read(String name, InputStream file, OutputStream plain) {
        Message message = new Message(name, plain);
        try {
            InputStream in = PGPUtil.getDecoderStream(new BufferedInputStream(file));
            if (in instanceof ArmoredInputStream armour && armour.isClearText()) {
                throw message.refusal("is clear-signed. Have it signed with gpg --sign");
            }
            message.decrypt(new BcPGPObjectFactory(in));
            // Armour ends its stream after each block.
            if (in instanceof ArmoredInputStream && in.read() >= 0) {
                throw message.refusal(SEVERAL);
            }
        } catch (ConnectorException e) {
            throw e;
        } catch (IOException | PGPException | RuntimeException e) {
            throw message.refusal("is no PGP message, or is damaged or cut off");
        }
    }

    private final class Message {
        private final String name;
        private final OutputStream plain;

        Message(String name, OutputStream plain) {
            this.name = name;
            this.plain = plain;
        }

        void decrypt(PGPObjectFactory packets) throws IOException, PGPException {
            Object first = packets.nextObject();
            first = first instanceof PGPMarker ? packets.nextObject() : first;
            if (!(first instanceof PGPEncryptedDataList recipients)) {
                if (!ownKeys.isEmpty()) {
                    throw refusal("is not encrypted with PGP");
                }
                decompress(first, packets);
                return;
            }
            Map.Entry<PGPEncryptedData, InputStream> opened = open(recipients);
            PGPEncryptedData data = opened.getKey();
            boolean tamperProof = data.isIntegrityProtected() || data.isAEAD();
            if (!tamperProof && signers.isEmpty()) {
                throw refusal("has no integrity protection. Have it signed, and give 'verifyWith'");
            }
            PGPObjectFactory inner = new BcPGPObjectFactory(opened.getValue());
            decompress(inner.nextObject(), inner);
            if (data.isIntegrityProtected() && !data.verify()) {
                throw refusal("was altered or damaged after it was encrypted");
            }
            requireEnd(packets);
        }

        private Map.Entry<PGPEncryptedData, InputStream> open(PGPEncryptedDataList recipients) throws PGPException {
            Map<Long, PGPKeyPair> keys = new HashMap<>();
            ownKeys.forEach(key -> keys.putAll(key.privateKeys()));
            List<String> others = new ArrayList<>();
            for (PGPEncryptedData recipient : recipients) {
                if (recipient instanceof PGPPublicKeyEncryptedData data) {
                    long id = data.getKeyIdentifier().getKeyId();
                    // A hidden recipient has the ID 0, so each key is tried.
                    for (PGPKeyPair key : keys.values()) {
                        try {
                            if (id == 0 || id == key.getKeyID()) {
                                return Map.entry(data, data.getDataStream(new BcPublicKeyDataDecryptorFactory(key)));
                            }
                        } catch (PGPException | RuntimeException e) {
                            if (id != 0) {
                                throw e;
                            }
                        }
                    }
                    others.add(id == 0 ? "of a hidden recipient" : PgpKey.id(id));
                }
            }
            throw refusal(
                    others.isEmpty()
                            ? "is encrypted with a password, and not to a key"
                            : "is encrypted to the key " + String.join(", ", others) + ", which 'decryptWith' lacks");
        }

        private void decompress(@Nullable Object first, PGPObjectFactory packets) throws IOException, PGPException {
            if (first instanceof PGPCompressedData compressed) {
                PGPObjectFactory inner = new BcPGPObjectFactory(compressed.getDataStream());
                verify(inner.nextObject(), inner);
                requireEnd(packets);
            } else {
                verify(first, packets);
            }
        }

        private void verify(@Nullable Object first, PGPObjectFactory packets) throws IOException, PGPException {
            boolean signed = first instanceof PGPOnePassSignatureList || first instanceof PGPSignatureList;
            Object next = signed ? packets.nextObject() : first;
            if (!(next instanceof PGPLiteralData literal)) {
                throw new PGPException("There is no content.");
            }
            Optional<SignatureCheck> check = SignatureCheck.of(first, signers);
            if (!signers.isEmpty() && check.isEmpty()) {
                throw refusal(
                        signed
                                ? "is signed by the key " + SignatureCheck.keyIds(first)
                                        + ", which is no current key of 'verifyWith'"
                                : "is not signed");
            }
            copy(literal.getInputStream(), check);
            Object closing = first instanceof PGPOnePassSignatureList ? packets.nextObject() : first;
            if (check.isPresent() && !check.get().passes(closing)) {
                throw refusal("has a bad signature");
            }
            requireEnd(packets);
        }

        private void copy(InputStream content, Optional<SignatureCheck> check) throws IOException {
            byte[] buffer = new byte[1 << 16];
            long size = 0;
            for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
                size += count;
                if (size > MAX_PLAIN_BYTES) {
                    throw refusal("unpacks to more than the limit of 4 GB");
                } else if (check.isPresent()) {
                    check.get().update(buffer, count);
                }
                try {
                    plain.write(buffer, 0, count);
                } catch (IOException e) {
                    throw TempFiles.failure(e);
                }
            }
        }

        /** Where files were joined, the rows of all but the first would be lost. */
        private void requireEnd(PGPObjectFactory packets) throws IOException {
            if (packets.nextObject() != null) {
                throw refusal(SEVERAL);
            }
        }

        ConnectorException refusal(String why) {
            return new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE, "%s %s. Nothing of it was loaded.".formatted(name, why));
        }
    }
}
