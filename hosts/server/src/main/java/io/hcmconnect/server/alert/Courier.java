package io.hcmconnect.server.alert;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.Webhook;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.server.run.AlertStore;
import io.hcmconnect.server.run.Backoff;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;

/** Delivers the alerts that are stored, and tries again those that did not get through. Thread-safe. */
final class Courier {
    private static final Backoff BACKOFF = new Backoff(Duration.ofMinutes(1));
    private static final Duration GIVEN_UP_AFTER = Duration.ofDays(7);

    private final AlertStore outbox;
    private final AlertSettings settings;
    private final ResourceResolver resources;
    private final Clock clock;
    private final Consumer<String> log;

    Courier(AlertStore outbox, AlertSettings settings, ResourceResolver resources, Clock clock, Consumer<String> log) {
        this.outbox = outbox;
        this.settings = settings;
        this.resources = resources;
        this.clock = clock;
        this.log = log;
    }

    synchronized void deliverDue() {
        List<AlertStore.Letter> due = outbox.due(clock.instant());
        while (!due.isEmpty() && !Thread.currentThread().isInterrupted()) {
            attempt(due.get(0));
            due = outbox.due(clock.instant());
        }
    }

    private void attempt(AlertStore.Letter letter) {
        try {
            send(letter);
        } catch (RuntimeException e) {
            boolean tooOld = letter.raised().plus(GIVEN_UP_AFTER).isBefore(clock.instant());
            log.accept("%s: An alert was not delivered, and is %s. %s"
                    .formatted(
                            letter.flow(),
                            tooOld ? "given up" : "tried again",
                            e instanceof ConnectorException
                                    ? e.getMessage()
                                    : e.getClass().getName()));
            if (!tooOld) {
                outbox.postpone(letter, clock.instant().plus(BACKOFF.after(letter.attempts() + 1)));
                return;
            }
        }
        outbox.remove(letter);
    }

    private void send(AlertStore.Letter letter) {
        JsonNode body = JsonTrees.read(Json.of(letter.body()));
        Channel channel = Channel.parse(letter.channel());
        if (channel instanceof Channel.Webhook webhook) {
            new Webhook(webhook.endpoint(), resources).post(body);
        } else if (channel instanceof Channel.Email email) {
            // Somebody who has been taken off the list gets no more.
            settings.mail()
                    .filter(server -> server.recipients().contains(email.address()))
                    .ifPresent(server -> server.send(email.address(), subject(body), text(body, letter)));
        }
    }

    private static String subject(JsonNode body) {
        String status = body.path("status").asText();
        return "[hcm] %s: %s"
                .formatted(body.path("flow").asText(), status.equals("complete") ? "needs attention" : status);
    }

    private static String text(JsonNode body, AlertStore.Letter letter) {
        StringBuilder text = new StringBuilder(body.path("text").asText()).append('\n');
        body.path("warnings").forEach(warning -> text.append("\nWarning: ").append(warning.asText()));
        body.path("parked")
                .forEach(record -> text.append("\nParked: %s: %s"
                        .formatted(
                                record.path("employeeId")
                                        .asText(record.path("key").asText()),
                                record.path("reason").asText())));
        return text.toString().strip() + "\n\nRaised at " + letter.raised().truncatedTo(ChronoUnit.SECONDS) + ".\n";
    }
}
