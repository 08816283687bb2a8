package io.hcmconnect.cli.changes;

import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.settings.SettingText;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.Reconciling;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what a feed watches, from when, and how it reconciles. */
final class FeedOptions {
    @Option(
            names = "--since",
            paramLabel = "INSTANT|now",
            order = 20,
            description = "Begin with the changes from this moment on, and not with a full read.")
    private @Nullable String since;

    @Option(
            names = "--period",
            paramLabel = "FROM..TO",
            order = 21,
            description = "The pay period, such as 2026-10-01..2026-10-31.")
    private @Nullable String period;

    @Option(
            names = "--events",
            paramLabel = "EVENTS",
            order = 22,
            description = "Only these: hire, rehire, termination, postponed, rescinded, change.")
    private @Nullable String events;

    @Option(
            names = "--reconcile-every",
            paramLabel = "DURATION",
            order = 23,
            description = "Reconcile once the last time is this long ago, or never. Default: 7d.")
    private @Nullable String every;

    @Option(
            names = "--max-deletes",
            paramLabel = "PERCENT",
            order = 24,
            description = "Stop a reconciliation that would delete a larger share of the records. Default: 10.")
    private @Nullable String maxDeletes;

    /** The limit is left out: it counts what is delivered, not what is read. */
    FeedRequest request(Query query) {
        Query unlimited = new Query(
                query.object(),
                query.select(),
                query.filter(),
                query.orderBy(),
                OptionalLong.empty(),
                query.pageSize(),
                query.options(),
                query.pickLists(),
                query.joins());
        return new FeedRequest(
                unlimited,
                Optional.ofNullable(period).map(FeedOptions::payPeriod),
                events == null
                        ? Set.of()
                        : Stream.of(events.split(",", -1))
                                .map(FeedOptions::event)
                                .collect(Collectors.toSet()));
    }

    Start start() {
        if (since == null) {
            return new Start.Baseline();
        }
        try {
            return since.equalsIgnoreCase("now")
                    ? new Start.Now()
                    : new Start.Since(OffsetDateTime.parse(since).toInstant());
        } catch (DateTimeParseException e) {
            throw wrong("--since", "now, or an instant with its offset such as 2026-03-01T00:00:00Z", since);
        }
    }

    Reconciling reconciling() {
        return new Reconciling(
                every == null ? Reconciling.DEFAULT.every() : duration(every),
                maxDeletes == null ? Reconciling.DEFAULT.maxDeletePercent() : percent(maxDeletes));
    }

    private static Duration duration(String text) {
        try {
            return text.equalsIgnoreCase("never") ? Duration.ZERO : SettingText.duration(text);
        } catch (IllegalArgumentException e) {
            throw wrong("--reconcile-every", "never, or " + e.getMessage(), text);
        }
    }

    private static int percent(String text) {
        if (!text.matches("(\\d\\d?|100)%?")) {
            throw wrong("--max-deletes", "a percentage from 0 to 100", text);
        }
        return Integer.parseInt(text.replace("%", ""));
    }

    private static FeedRequest.PayPeriod payPeriod(String text) {
        String expected = "a first and a last day, such as 2026-10-01..2026-10-31";
        try {
            List<LocalDate> days = Stream.of(text.split("\\.\\.", -1))
                    .map(day -> LocalDate.parse(day.strip()))
                    .toList();
            if (days.size() != 2 || days.get(0).isAfter(days.get(1))) {
                throw wrong("--period", expected, text);
            }
            return new FeedRequest.PayPeriod(days.get(0), days.get(1));
        } catch (DateTimeParseException e) {
            throw wrong("--period", expected, text);
        }
    }

    private static Change.Event event(String text) {
        return Stream.of(Change.Event.values())
                .filter(event -> event.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> wrong(
                        "--events",
                        Stream.of(Change.Event.values()).map(ChangeJson::label).collect(Collectors.joining(", ")),
                        text));
    }

    private static ConnectorException wrong(String option, String expected, String given) {
        return ConnectorException.invalid("%s takes %s; not '%s'.".formatted(option, expected, given));
    }
}
