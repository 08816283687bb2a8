package io.hcmconnect.kafka;

import io.hcmconnect.delivery.Brake;
import io.hcmconnect.delivery.ContentHash;
import io.hcmconnect.delivery.MappingStep;
import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.runtime.options.FeedText;
import io.hcmconnect.runtime.options.RequestOptions;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.Setting.Kind;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.sync.Fingerprint;
import io.hcmconnect.sync.Sync;
import io.hcmconnect.sync.source.QueryFeed;
import io.hcmconnect.sync.state.StateCache;
import io.hcmconnect.sync.state.StateStore;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One query or feed, as its properties describe it. */
final class SourceDefinition {
    static final String QUERY = "query";
    static final Setting MODE = Setting.defaulted(
                    "mode", Kind.TEXT, "changes", "A change feed, or a query that each run reads whole.")
            .oneOf("changes", QUERY);
    static final Setting OBJECT = Setting.required("object", Kind.TEXT, "A name that 'hcm objects' lists.");

    static final Setting TOMBSTONES = Setting.optional(
            "tombstones",
            Kind.BOOLEAN,
            "For a query: keep a ledger, and write a tombstone for each record that has gone.");

    private static final Setting TOPIC = Setting.required("topic", Kind.TEXT, "The topic of the records.");
    private static final Setting INTERVAL = Setting.optional(
            "interval", Kind.DURATION, "The time between runs. Default: 5m for a feed, and 1d for a query.");
    private static final Setting CHANGE_LOG = Setting.optional(
            "changeLog",
            Kind.BOOLEAN,
            "For a feed: also write each change, with its event or delta, to TOPIC.changes.");
    private static final Setting RECONCILE_EVERY = Setting.optional(
            "reconcileEvery",
            Kind.TEXT,
            "How often a feed compares a full read with its ledger, or never. Default: 7d.");
    private static final Setting BRAKE_DELETES = Setting.optional(
            "brake.deletes",
            Kind.TEXT,
            "How many tombstones a run may write without approval: a share, a count or off. Default: 10%.");
    private static final Setting BRAKE_EMPTIED = Setting.optional(
            "brake.emptied",
            Kind.TEXT,
            "In how many records a run may empty one field without approval. Default: 10%.");
    private static final Setting APPROVE =
            Setting.optional("approve", Kind.INTEGER, "The number of a held run whose changes may go.");
    private static final List<Setting> OF_LEDGER = List.of(BRAKE_DELETES, BRAKE_EMPTIED, APPROVE);
    private static final Pattern TOPIC_NAME = Pattern.compile("(?!.*\\.(runs|rejected|changes|ledger)$)[\\w.-]{1,240}");

    private final String name;
    private final boolean query;
    private final RequestOptions options;
    private final Duration reconcileEvery;
    private final Brake brake;

    SourceDefinition(String name, boolean query, Map<String, String> given) {
        this.name = name;
        this.query = query;
        this.options = new RequestOptions(given.getOrDefault(OBJECT.name(), "").strip(), declared(query), given);
        options.query(Map.of());
        if (options.start() instanceof Start.Now) {
            throw ConnectorException.invalid("Give 'since' an instant, such as 2026-03-01T00:00:00Z. Until Connect has"
                    + " stored an offset, each restart would move 'now', and the changes in between would be lost.");
        }
        if (!keepsLedger() && OF_LEDGER.stream().anyMatch(options.settings()::isGiven)) {
            throw ConnectorException.invalid("A query has a brake only with tombstones=true.");
        }
        reconcileEvery = options.settings()
                .optional(RECONCILE_EVERY, Settings::text)
                .map(text -> FeedText.interval("The option 'reconcileEvery'", text))
                .orElse(Sync.USUAL_RECONCILIATION);
        brake = new Brake(
                limit(BRAKE_DELETES).orElse(Brake.DEFAULT.deletes()),
                limit(BRAKE_EMPTIED).orElse(Brake.DEFAULT.emptied()),
                Brake.DEFAULT.shrink());
        if (!TOPIC_NAME.matcher(topic()).matches()) {
            throw ConnectorException.invalid(
                    "A topic's name has up to 240 letters, digits, dots, hyphens and underscores,"
                            + " and does not end in .runs, .rejected, .changes or .ledger; not '%s'."
                                    .formatted(topic()));
        }
    }

    static List<Setting> declared(boolean query) {
        return Stream.of(
                        List.of(OBJECT, TOPIC, MODE, INTERVAL),
                        query ? RequestOptions.OF_QUERY : RequestOptions.OF_FEED,
                        query ? List.of(TOMBSTONES) : List.of(CHANGE_LOG, RECONCILE_EVERY),
                        OF_LEDGER)
                .flatMap(List::stream)
                .toList();
    }

    String name() {
        return name;
    }

    boolean isQuery() {
        return query;
    }

    boolean keepsLedger() {
        return !query || options.settings().flag(TOMBSTONES);
    }

    /** Whether the topic is to equal the source. A feed of chosen events makes no such claim. */
    boolean mirrors() {
        return options.feed().events().isEmpty();
    }

    /** Under what Connect stores the source's offset. */
    Map<String, String> partition() {
        return Map.of("source", name);
    }

    String ledgerTopic() {
        return topic() + ".ledger";
    }

    Optional<Long> approvedRun() {
        return options.settings().optional(APPROVE, Settings::integer).map(Long::valueOf);
    }

    String topic() {
        return options.settings().text(TOPIC);
    }

    boolean logsChanges() {
        return options.settings().flag(CHANGE_LOG);
    }

    Duration interval() {
        return options.settings()
                .optional(INTERVAL, Settings::duration)
                .orElse(query ? Duration.ofDays(1) : Duration.ofMinutes(5));
    }

    Start start() {
        return options.start();
    }

    Query query() {
        return options.query(Map.of());
    }

    /** For a source with a ledger, as of now. It checks the request against the tenant's metadata. */
    Feed feed(Connection connection, Clock clock) {
        if (query) {
            if (connection.browser().describe(query().object()).keys().isEmpty()) {
                throw ConnectorException.invalid(
                        "%s has no key, so its records cannot have tombstones.".formatted(query().object()));
            }
            return QueryFeed.of(connection, query(), clock);
        }
        Feed feed = connection
                .changes()
                .orElseThrow(() -> ConnectorException.invalid("This connector has no change feeds. Set mode to query."))
                .open(options.feed());
        return feed.givesDeltas() ? new WholeRecordFeed(feed, logsChanges()) : feed;
    }

    /**
     * The delivery core as the properties set it up. If the filter depends on the date, the feed reconciles daily,
     * because a record can enter it without being edited.
     */
    Sync sync(StateStore store, Feed feed, TenantIdentity tenant, Clock clock) {
        MappingStep plain = query().select().isEmpty() ? MappingStep.NONE : MappingStep.selecting(feed.shape());
        Sync sync = Sync.of(store, StateCache.FEED, feed, fingerprint(tenant))
                .step(new TopicStep(plain, logsChanges()))
                .mappedBy(
                        mapping(),
                        options.filterMovesWithTime()
                                ? options.day(clock.instant()).toString()
                                : "")
                .clock(clock)
                .brake(brake);
        return query
                ? sync.sendingUnchanged()
                : sync.watching(options.feed()).startingAt(start()).reconcilingEvery(reconcileEvery);
    }

    /** What decides where a record goes. After an edit of it, the next run compares everything. */
    Fingerprint mapping() {
        return Fingerprint.EMPTY.with(CHANGE_LOG.name(), logsChanges() ? "true" : "");
    }

    /** What must stay the same for the cursor to fit. A query has no cursor, and may change freely. */
    Fingerprint fingerprint(TenantIdentity tenant) {
        return query
                ? Fingerprint.EMPTY
                : new Fingerprint(options.definition(tenant).hashes(), Optional.empty());
    }

    /** One hash of all that decides what the topic gets. */
    String definition(TenantIdentity tenant) {
        Map<String, String> parts = new TreeMap<>(options.definition(tenant).hashes());
        parts.putAll(ownParts());
        parts.put(TOMBSTONES.name(), String.valueOf(keepsLedger()));
        return ContentHash.ofTexts(parts.entrySet().stream()
                .flatMap(part -> Stream.of(part.getKey(), part.getValue()))
                .toList());
    }

    /** The texts that a {@link FirstFormatOffset} has hashes of. */
    Map<String, String> definitionInFirstFormat(TenantIdentity tenant) {
        Map<String, String> parts = new HashMap<>(options.definitionInFirstFormat(tenant));
        parts.putAll(ownParts());
        return parts;
    }

    private Map<String, String> ownParts() {
        return Map.of(TOPIC.name(), topic(), MODE.name(), options.settings().text(MODE));
    }

    private Optional<Brake.Limit> limit(Setting setting) {
        try {
            return options.settings().optional(setting, Settings::text).map(Brake.Limit::parse);
        } catch (ConnectorException e) {
            throw ConnectorException.invalid("In '%s', %s".formatted(setting.name(), e.getMessage()));
        }
    }
}
