package io.hcmconnect.runtime.options;

import io.hcmconnect.delivery.FeedDefinition;
import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.engine.filter.FilterExpression;
import io.hcmconnect.engine.filter.FilterParser;
import io.hcmconnect.engine.filter.QueryText;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.Setting.Kind;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * A query or a feed, from a host whose options are a flat map of text. Besides the declared ones, {@code param.NAME}
 * gives a filter's parameter, and {@code option.NAME} an option of the object.
 */
public final class RequestOptions {
    private static final String PARAM = "param.";
    public static final String OPTION = "option.";

    private static final Setting SELECT =
            Setting.optional("select", Kind.TEXT, "Paths or short names, with commas between them.");
    private static final Setting WHERE = Setting.optional("where", Kind.TEXT, "A filter.");
    private static final Setting ORDER_BY =
            Setting.optional("orderBy", Kind.TEXT, "The order of a query's records, such as 'lastName desc,userId'.");
    private static final Setting LIMIT =
            Setting.optional("limit", Kind.INTEGER, "Stop a query after this many records.");
    private static final Setting PAGE_SIZE = Setting.optional("pageSize", Kind.INTEGER, "Records in each request.");
    private static final Setting PICK_LISTS = PickListChoice.RAW.asDefault("The form of pick-list values.");
    private static final Setting JOIN = Setting.optional(
            "join", Kind.LIST, "Objects whose records to nest, each as 'CHILD on childField=parentField [as NAME]'.");
    private static final Setting TIME_ZONE =
            Setting.optional("timeZone", Kind.TEXT, "The zone of 'today' in the filter, if not the JVM's.");
    private static final Setting SINCE =
            Setting.optional("since", Kind.TEXT, "Begin a feed at this instant, without a full read.");
    private static final Setting PERIOD =
            Setting.optional("period", Kind.TEXT, "A feed's pay period, such as 2026-10-01..2026-10-31.");
    private static final Setting EVENTS = Setting.optional(
            "events",
            Kind.TEXT,
            "Only these events of a feed: hire, rehire, termination, postponed, rescinded, change.");

    public static final List<Setting> OF_QUERY =
            List.of(SELECT, WHERE, ORDER_BY, LIMIT, PAGE_SIZE, PICK_LISTS, JOIN, TIME_ZONE);
    public static final List<Setting> OF_FEED =
            List.of(SELECT, WHERE, PAGE_SIZE, PICK_LISTS, JOIN, TIME_ZONE, SINCE, PERIOD, EVENTS);

    private final Settings settings;
    private final QueryText text;
    private final Map<String, String> parameters;
    private final Clock clock;
    private final Start start;
    private final Optional<FeedRequest.PayPeriod> period;
    private final Set<Change.Event> events;

    /**
     * @param declared {@link #OF_QUERY} or {@link #OF_FEED}, and the host's own
     * @throws ConnectorException of kind {@code INVALID}, listing each option that is unknown or wrong
     */
    public RequestOptions(String object, List<Setting> declared, Map<String, String> given) {
        ValidationErrors errors = new ValidationErrors();
        settings = Settings.options(declared, without(without(given, PARAM), OPTION), errors);
        parameters = under(given, PARAM);
        text = new QueryText(
                object,
                optional(SELECT).stream().toList(),
                optional(WHERE),
                optional(ORDER_BY),
                settings.has(LIMIT) ? OptionalLong.of(settings.integer(LIMIT)) : OptionalLong.empty(),
                settings.has(PAGE_SIZE) ? OptionalInt.of(settings.integer(PAGE_SIZE)) : OptionalInt.empty(),
                under(given, OPTION),
                optional(PICK_LISTS).flatMap(PickListChoice::parse),
                settings.optional(JOIN, Settings::list).orElse(List.of()));
        clock = parsed(TIME_ZONE, RequestOptions::zone, errors)
                .map(Clock::system)
                .orElseGet(() -> Clock.system(ZoneId.systemDefault()));
        start = parsed(SINCE, FeedText::since, errors).orElse(new Start.Baseline());
        period = parsed(PERIOD, FeedText::period, errors);
        events = parsed(EVENTS, FeedText::events, errors).orElse(Set.of());
        if (given.containsKey(WHERE.name()) && text.where().isEmpty()) {
            errors.add("The option 'where' is empty. Leave it out to read every record.");
        }
        parameters.keySet().stream()
                .filter(name -> !text.uses(name))
                .forEach(name -> errors.add("param.%s is given, but 'where' does not use :%s.".formatted(name, name)));
        errors.throwIfAny();
    }

    /** The entries whose names have a prefix, without it. */
    public static Map<String, String> under(Map<String, String> given, String prefix) {
        Map<String, String> found = new TreeMap<>();
        given.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), value);
            }
        });
        return found;
    }

    /** The entries whose names lack a prefix. */
    public static Map<String, String> without(Map<String, String> given, String prefix) {
        Map<String, String> others = new TreeMap<>(given);
        others.keySet().removeIf(name -> name.startsWith(prefix));
        return others;
    }

    /** For the host's own options. */
    public Settings settings() {
        return settings;
    }

    /**
     * The query as of now.
     *
     * @param fallbacks values for the parameters that no option gives
     * @throws ConnectorException of kind {@code INVALID}, listing each mistake of syntax
     */
    public Query query(Map<String, ?> fallbacks) {
        Map<String, Object> values = new HashMap<>(fallbacks);
        values.putAll(parameters);
        ValidationErrors errors = new ValidationErrors();
        Query query = text.parse(values, clock, errors);
        errors.throwIfAny();
        return query;
    }

    /** Whether the filter uses {@code today} or {@code now}, so that time alone changes what it matches. */
    public boolean filterMovesWithTime() {
        return text.where()
                .map(FilterParser::parse)
                .filter(FilterExpression::usesClock)
                .isPresent();
    }

    /** The date that the filter's {@code today} stands for at a moment. */
    public LocalDate day(Instant moment) {
        return LocalDate.ofInstant(moment, clock.getZone());
    }

    /** The feed as of now. */
    public FeedRequest feed() {
        return new FeedRequest(query(Map.of()), period, events);
    }

    /** Where the feed's first run begins. */
    public Start start() {
        return start;
    }

    public FeedDefinition definition(TenantIdentity tenant) {
        return FeedDefinition.of(tenant, feed(), text, parameters);
    }

    /** As {@link FeedText#definitionInFirstFormat} gives it. */
    public Map<String, String> definitionInFirstFormat(TenantIdentity tenant) {
        return FeedText.definitionInFirstFormat(tenant.inFirstFormat(), feed(), text.filterAsWritten(parameters), "");
    }

    private Optional<String> optional(Setting setting) {
        return settings.optional(setting, Settings::text);
    }

    private <T> Optional<T> parsed(Setting setting, BiFunction<String, String, T> parser, ValidationErrors errors) {
        return optional(setting)
                .flatMap(value -> errors.attempt(() -> parser.apply("The option '" + setting.name() + "'", value)));
    }

    private static ZoneId zone(String option, String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw ConnectorException.invalid(
                    "%s takes a zone such as Europe/Berlin; not '%s'.".formatted(option, name));
        }
    }
}
