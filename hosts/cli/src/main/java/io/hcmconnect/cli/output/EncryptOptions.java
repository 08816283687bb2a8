package io.hcmconnect.cli.output;

import io.hcmconnect.cli.command.KeyArguments;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.flows.pgp.PgpKey;
import io.hcmconnect.flows.pgp.PgpNames;
import io.hcmconnect.flows.pgp.PgpWriter;
import io.hcmconnect.spi.ConnectorException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that encrypt and sign the output. */
final class EncryptOptions {
    @Option(
            names = "--encrypt-to",
            paramLabel = "KEY",
            order = 60,
            description = "Encrypt the output with PGP, to the public key in this file. Repeat it for each recipient.")
    private List<String> recipients = new ArrayList<>();

    @Option(
            names = "--sign-with",
            paramLabel = "KEY",
            order = 61,
            description = "Sign the output with this private key, or with YAML that has keyFile and passphrase.")
    private @Nullable String signer;

    @Option(
            names = "--armor",
            order = 62,
            description = "Write the PGP message as text. Default: only on a terminal, or if --output ends in .asc.")
    private boolean armor;

    boolean isGiven() {
        return !recipients.isEmpty() || signer != null || armor;
    }

    /**
     * Nothing for plain output.
     *
     * @param file empty for standard output
     */
    Optional<PgpWriter> writer(String file, Terminal terminal) {
        if (recipients.isEmpty() && signer == null) {
            if (armor) {
                throw ConnectorException.invalid("--armor goes with --encrypt-to or --sign-with.");
            } else if (PgpNames.promisesPgp(file)) {
                throw ConnectorException.invalid(
                        "Plain text must not go under the name %s. Add --encrypt-to KEY.".formatted(file));
            }
            return Optional.empty();
        }
        return Optional.of(new PgpWriter(
                KeyArguments.read(recipients, PgpKey.Use.ENCRYPT, terminal),
                KeyArguments.read(Stream.ofNullable(signer).toList(), PgpKey.Use.SIGN, terminal).stream()
                        .findFirst(),
                armor || PgpNames.isArmored(file) || (file.isEmpty() && terminal.outIsScreen()),
                Instant.now()));
    }
}
