package io.hcmconnect.server.alert;

import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.endpoint.FolderResolver;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Who hears of problems, and when a run is overdue.
 *
 * @param webhook for the flows that name none
 */
public record AlertSettings(Duration overdueAfter, Optional<String> webhook, Optional<MailServer> mail) {
    /** In a folder of its own, where no flow's name can clash with it and no flow can name it. */
    private static final String FILE = "settings/alerts.yaml";

    private static final Setting OVERDUE_AFTER = Setting.defaulted(
            "overdueAfter", Setting.Kind.DURATION, "1h", "How long after its time a run must have ended.");
    private static final Setting WEBHOOK =
            Setting.optional("webhook", Setting.Kind.TEXT, "The endpoint to tell, for the flows that name none.");

    /** @throws ConnectorException of kind {@code INVALID}, with every mistake in the folder's file */
    public static AlertSettings read(Path folder, Environment environment) {
        Path file = folder.resolve(FILE);
        ConnectionContext context =
                Files.exists(file) ? FolderResolver.endpoint(file, environment) : ConnectionContext.of(Map.of());
        boolean mails = context.settings().keySet().stream().anyMatch(key -> key.startsWith("email"));
        try {
            Settings settings = Settings.of(
                    Stream.concat(
                                    Stream.of(OVERDUE_AFTER, WEBHOOK),
                                    mails ? MailServer.SETTINGS.stream() : Stream.empty())
                            .toList(),
                    context);
            return new AlertSettings(
                    settings.duration(OVERDUE_AFTER),
                    settings.optional(WEBHOOK, Settings::text),
                    mails ? Optional.of(new MailServer(settings)) : Optional.empty());
        } catch (ConnectorException e) {
            throw ConnectorException.invalid(file + ": " + e.getMessage());
        }
    }

    List<Channel> channels(FlowFile flow) {
        return Stream.<Channel>concat(
                        flow.webhook().map(Located::text).or(this::webhook).map(Channel.Webhook::new).stream(),
                        mail.stream()
                                .flatMap(server -> server.recipients().stream())
                                .map(Channel.Email::new))
                .toList();
    }
}
