package io.hcmconnect.cli.records;

import io.hcmconnect.cli.command.KeyArguments;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.flows.pgp.PgpKey;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.spi.ConnectorException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that decrypt and verify the file that a command reads: its rows, or a list of values. */
public final class DecryptOptions {
    @Option(
            names = "--decrypt-with",
            paramLabel = "KEY",
            order = 19,
            description =
                    "Decrypt --input or @FILE with this private PGP key, or with YAML that has keyFile and passphrase.")
    private List<String> ownKeys = new ArrayList<>();

    @Option(
            names = "--verify-with",
            paramLabel = "KEY",
            order = 19,
            description = "Refuse that file unless this public PGP key has signed it. Repeat it for each sender.")
    private List<String> signers = new ArrayList<>();

    /** Nothing for a plain file. */
    public Optional<PgpReader> reader(Terminal terminal) {
        return isGiven()
                ? Optional.of(new PgpReader(
                        KeyArguments.read(ownKeys, PgpKey.Use.DECRYPT, terminal),
                        KeyArguments.read(signers, PgpKey.Use.VERIFY, terminal)))
                : Optional.empty();
    }

    /** For a command that was given no file, where a user could believe that something else is verified. */
    public void refuseWithout(String fileOption) {
        if (isGiven()) {
            throw ConnectorException.invalid("--decrypt-with and --verify-with go with " + fileOption + ".");
        }
    }

    private boolean isGiven() {
        return !ownKeys.isEmpty() || !signers.isEmpty();
    }
}
