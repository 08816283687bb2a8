package io.hcmconnect.cli.browse;

import io.hcmconnect.cli.ConnectionName;
import io.hcmconnect.cli.Exit;
import io.hcmconnect.cli.Session;
import io.hcmconnect.cli.Subcommand;
import io.hcmconnect.engine.connection.FlatSettings;
import io.hcmconnect.flows.endpoint.FolderResources;
import io.hcmconnect.flows.endpoint.SftpCheck;
import io.hcmconnect.spi.ConnectionCheck;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code hcm check}. */
@Command(
        name = "check",
        description =
                "Test a connection or an SFTP server, and say which of host, TLS, credentials, version or permission is wrong.")
public final class CheckCommand implements Subcommand {
    @Mixin
    private ConnectionName connectionName = new ConnectionName();

    @Override
    public Exit run(Session session) {
        List<ConnectionCheck.Finding> findings = isSftpServer(session)
                ? new SftpCheck(FolderResources.endpoint(
                                Path.of(connectionName.name()),
                                session.terminal().environment()))
                        .run()
                : connectionName
                        .require(connectionName.open(session).check(), "has no check")
                        .run();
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

    private boolean isSftpServer(Session session) {
        if (!new File(connectionName.name()).isFile()) {
            return false;
        }
        Set<String> keys = FlatSettings.read(
                        Path.of(connectionName.name()), session.terminal().environment())
                .keySet();
        return keys.contains("host") && !keys.contains("connector");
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
