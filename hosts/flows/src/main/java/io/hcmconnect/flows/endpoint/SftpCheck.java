package io.hcmconnect.flows.endpoint;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.sshd.sftp.common.SftpException;

/** Signs in to an SFTP server, and looks at its folder. */
public final class SftpCheck implements ConnectionCheck {
    private static final List<String> STEPS = List.of("host", "host key", "credentials", "folder");

    private final Settings settings;

    /** @throws ConnectorException of kind {@code INVALID} if the settings are wrong */
    public SftpCheck(ConnectionContext context) {
        settings = SftpLogin.settings(context);
    }

    @Override
    public List<Finding> run() {
        String folder = settings.optional(SftpLogin.FOLDER, Settings::text).orElse(".");
        try (SftpLogin login = new SftpLogin(settings)) {
            login.open().stat(folder);
            return STEPS.stream()
                    .map(step -> new Finding(step, Status.PASSED, ""))
                    .toList();
        } catch (SftpException e) {
            return failedAt("folder", "'" + folder + "' does not exist, or the account may not see it.");
        } catch (IOException e) {
            return failedAt(
                    "host",
                    "No SFTP server answers at %s, port %d."
                            .formatted(settings.text(SftpLogin.HOST), settings.integer(SftpLogin.PORT)));
        } catch (ConnectorException e) {
            return failedAt(
                    e.kind() == ConnectorException.Kind.TLS ? "host key" : "credentials",
                    String.valueOf(e.getMessage()));
        }
    }

    private static List<Finding> failedAt(String subject, String problem) {
        int failed = STEPS.indexOf(subject);
        return IntStream.range(0, STEPS.size())
                .mapToObj(step -> step == failed
                        ? new Finding(subject, Status.FAILED, problem)
                        : new Finding(STEPS.get(step), step < failed ? Status.PASSED : Status.SKIPPED, ""))
                .toList();
    }
}
