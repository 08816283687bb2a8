package io.hcmconnect.kafka;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.delivery.ContentHash;
import io.hcmconnect.delivery.FieldNames;
import io.hcmconnect.delivery.KeyEvents;
import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.LedgerEntry;
import io.hcmconnect.delivery.Places;
import io.hcmconnect.delivery.TargetCopy;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Feed;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Fills a ledger from what the topic of records holds, so that what no longer belongs there gets its tombstone. */
final class LedgerSeed {
    private final LedgerTopic ledger;
    private final Feed feed;
    private final SourceDefinition source;
    private final Instant doubtedFrom;
    private final FieldNames fieldNames;
    private final List<LedgerEntry> page = new ArrayList<>();
    private boolean allReadable = true;

    /** @param doubtedFrom records from then on are of a run that did not finish, so the change log may lack them */
    LedgerSeed(LedgerTopic ledger, Feed feed, SourceDefinition source, Instant doubtedFrom) {
        this.source = source;
        this.ledger = ledger;
        this.feed = feed;
        this.doubtedFrom = doubtedFrom;
        this.fieldNames = new FieldNames(ledger.state().fieldNames());
    }

    /** Says whether the ledger now knows of everything that was ever sent to the topic. */
    boolean read(Broker broker) {
        boolean complete = broker.read(source.topic(), record -> {
            if (record.key() != null && !isKnown(unconverted(record.key()))) {
                entry(record).ifPresentOrElse(page::add, () -> allReadable = false);
            }
            if (page.size() == LedgerTopic.PAGE) {
                store();
            }
        });
        store();
        return complete && allReadable;
    }

    /**
     * Whether to keep the ledger's entry and ignore the topic's record. An entry that a run wrote is more reliable: a
     * tombstone in the topic may never have reached the change log. A feed that filters by event keeps no entry, so
     * that it can send its events again.
     */
    private boolean isKnown(String key) {
        return source.mirrors()
                && ledger.entry(key)
                        .filter(entry -> entry.state().run() > 0 && entry.copy().present())
                        .isPresent();
    }

    private void store() {
        ledger.write(page, ledger.state().withFieldNames(fieldNames.paths()));
        page.clear();
    }

    private Optional<LedgerEntry> entry(ConsumerRecord<String, String> record) {
        Optional<String> value = Optional.ofNullable(record.value()).map(LedgerSeed::unconverted);
        String key = unconverted(record.key());
        boolean binary = key.chars().anyMatch(Character::isISOControl);
        if (binary || value.filter(text -> !parse(text).isObject()).isPresent()) {
            return Optional.empty();
        }
        Instant time = Instant.ofEpochMilli(record.timestamp());
        boolean doubted = !time.isBefore(doubtedFrom);
        KeyState state = new KeyState(
                key,
                false,
                Optional.ofNullable(record.headers().lastHeader(TopicWriter.EMPLOYEE_ID))
                        .map(header -> new String(header.value(), StandardCharsets.UTF_8)),
                value.isPresent() ? KeyState.Status.DELIVERED : KeyState.Status.DELETED,
                "",
                time,
                0,
                Optional.of(time));
        return Optional.of(
                doubted
                        ? new LedgerEntry(
                                state, TargetCopy.UNKNOWN, Places.NONE, LedgerEntry.Recheck.NEXT_RUN, KeyEvents.NONE)
                        : new LedgerEntry(
                                state,
                                value.map(Json::of).map(this::copy).orElse(TargetCopy.ABSENT),
                                Places.NONE,
                                LedgerEntry.Recheck.NEVER,
                                KeyEvents.NONE));
    }

    private TargetCopy copy(Json record) {
        List<Json> rows = List.of(record);
        return new TargetCopy(
                true,
                ContentHash.of(rows),
                "",
                fieldNames.filledIn(rows),
                feed.digest(record).orElse(""));
    }

    /** A task is not told its worker's converters. Kafka's JsonConverter quotes text, and may put it beside a schema. */
    private static String unconverted(String stored) {
        if (!stored.startsWith("\"") && !stored.startsWith("{\"schema\":")) {
            return stored;
        }
        JsonNode json = parse(stored);
        JsonNode text = json.isObject() ? json.path("payload") : json;
        return text.isTextual() ? text.textValue() : stored;
    }

    private static JsonNode parse(String text) {
        try {
            return JsonTrees.mapper().readTree(text);
        } catch (JsonProcessingException notJson) {
            return JsonTrees.mapper().missingNode();
        }
    }
}
