package io.hcmconnect.cli.browse;

import io.hcmconnect.cli.ConnectionName;
import io.hcmconnect.cli.Exit;
import io.hcmconnect.cli.Session;
import io.hcmconnect.cli.Subcommand;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code hcm check}. */
@Command(
        name = "check",
        description = "Test a connection, and say which of host, TLS, credentials, version or permission is wrong.")
public final class CheckCommand implements Subcommand {
    @Mixin
    private ConnectionName connectionName = new ConnectionName();

    @Override
    public Exit run(Session session) {
        Connection connection = connectionName.open(session);
        List<ConnectionCheck.Finding> findings =
                connectionName.require(connection.check(), "has no check").run();
        int width = findings.stream()
                .mapToInt(finding -> finding.subject().length())
                .max()
                .orElse(1);
        for (ConnectionCheck.Finding finding : findings) {
            String line = ("%-7s  %-" + width + "s  %s")
                    .formatted(word(finding.status()), finding.subject(), finding.detail());
            session.terminal().show(line.stripTrailing());
        }
        List<String> wrong = findings.stream()
                .filter(finding -> finding.status() == ConnectionCheck.Status.FAILED)
                .map(ConnectionCheck.Finding::subject)
                .toList();
        session.terminal()
                .tell(
                        wrong.isEmpty()
                                ? "The connection works."
                                : "The check failed at: " + String.join(", ", wrong) + ".");
        return wrong.isEmpty() ? Exit.COMPLETE : Exit.FAILED;
    }

    private static String word(ConnectionCheck.Status status) {
        return switch (status) {
            case PASSED -> "ok";
            case WARNING -> "warning";
            case FAILED -> "FAILED";
            case SKIPPED -> "skipped";
        };
    }
}
