package io.hcmconnect.sync.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.delivery.BrakeState;
import io.hcmconnect.delivery.FieldSet;
import io.hcmconnect.delivery.KeyEvents;
import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.LedgerEntry;
import io.hcmconnect.delivery.Places;
import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.delivery.TargetCopy;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Between the tables' rows and their records. */
final class RowMapper {
    static final String RECEIPTS = "select run.*, feed.name from run join feed on feed.id = run.feed ";

    private RowMapper() {}

    static KeyState keyState(ResultSet row) throws SQLException {
        return new KeyState(
                row.getString("key"),
                row.getBoolean("announcement"),
                Database.text(row, "employee"),
                KeyState.Status.valueOf(row.getString("status")),
                row.getString("reason"),
                Instant.ofEpochMilli(row.getLong("time")),
                row.getLong("run"),
                Database.instant(row, "delivered"));
    }

    static LedgerEntry entry(ResultSet row) throws SQLException {
        return new LedgerEntry(
                keyState(row),
                new TargetCopy(
                        row.getBoolean("present"),
                        row.getString("hash"),
                        row.getString("address"),
                        FieldSet.parse(row.getString("fields")),
                        row.getString("digest")),
                Places.parse(row.getString("places")),
                Database.text(row, "recheck").map(LedgerEntry.Recheck::valueOf).orElse(LedgerEntry.Recheck.NEVER),
                new KeyEvents(KeyEvents.parse(row.getString("told")), KeyEvents.parse(row.getString("owed"))));
    }

    static Object[] values(long target, LedgerEntry entry) {
        TargetCopy copy = entry.copy();
        KeyState state = entry.state();
        return new Object[] {
            target,
            state.announcement(),
            state.key(),
            state.employeeId(),
            state.status(),
            state.reason(),
            state.time(),
            state.run(),
            state.lastDelivered(),
            copy.present(),
            copy.hash(),
            Optional.of(entry.recheck()).filter(when -> when != LedgerEntry.Recheck.NEVER),
            KeyEvents.text(entry.events().delivered()),
            KeyEvents.text(entry.events().owed()),
            copy.address(),
            copy.fields().text(),
            copy.digest(),
            entry.places().text()
        };
    }

    static Receipt receipt(ResultSet row) throws SQLException {
        return new Receipt(
                row.getLong("id"),
                row.getString("name"),
                Receipt.Kind.valueOf(row.getString("kind")),
                new Trigger(row.getString("trigger"), row.getString("caller")),
                Receipt.Status.valueOf(row.getString("status")),
                Instant.ofEpochMilli(row.getLong("started")),
                Duration.ofMillis(row.getLong("millis")),
                Database.instant(row, "window_from"),
                Database.instant(row, "window_through"),
                new RunCounts(
                        row.getLong("delivered"),
                        row.getLong("created"),
                        row.getLong("updated"),
                        row.getLong("deleted"),
                        row.getLong("unchanged"),
                        row.getLong("filtered"),
                        row.getLong("waiting"),
                        row.getLong("held"),
                        row.getLong("not_found"),
                        row.getLong("parked"),
                        row.getLong("newly_parked")),
                row.getLong("requests"),
                texts(JsonTrees.read(Json.of(row.getString("warnings")))),
                Database.text(row, "failure"));
    }

    static void write(Database database, long feed, long run, Receipt receipt) {
        RunCounts counts = receipt.counts();
        database.update(
                "insert or replace into run values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                run,
                feed,
                receipt.kind(),
                receipt.trigger().kind(),
                receipt.trigger().caller(),
                receipt.status(),
                receipt.started(),
                receipt.elapsed().toMillis(),
                receipt.from(),
                receipt.through(),
                counts.delivered(),
                counts.unchanged(),
                counts.filtered(),
                counts.parked(),
                counts.newlyParked(),
                receipt.requests(),
                receipt.failure(),
                counts.created(),
                counts.updated(),
                counts.deleted(),
                counts.waiting(),
                counts.held(),
                counts.notFound(),
                JsonTrees.write(array(receipt.warnings())).toString());
    }

    static FeedPosition position(ResultSet row) throws SQLException {
        return new FeedPosition(
                map(row.getString("fingerprint")),
                Database.text(row, "since"),
                Database.text(row, "cursor").map(RowMapper::map),
                Database.instant(row, "watermark"),
                Database.text(row, "period").map(LocalDate::parse),
                new ReconciliationState(
                        Database.instant(row, "reconciled"),
                        Database.text(row, "mapping").map(RowMapper::map),
                        row.getString("day"),
                        ReconciliationState.Trust.valueOf(row.getString("trust"))),
                BrakeState.parse(row.getString("brake")));
    }

    static void write(Database database, long feed, FeedPosition position, Map<String, String> keyed) {
        database.update(
                """
                update feed set fingerprint = ?, since = ?, cursor = ?, watermark = ?, period = ?, reconciled = ?,
                  mapping = ?, day = ?, trust = ?, brake = ?, keyed = ? where id = ?""",
                json(position.fingerprint()),
                position.since(),
                position.cursor().map(RowMapper::json),
                position.watermark(),
                position.period(),
                position.compared().time(),
                position.compared().mapping().map(RowMapper::json),
                position.compared().day(),
                position.compared().trust(),
                position.brake().text(),
                json(keyed),
                feed);
    }

    static List<List<String>> paths(String json) {
        return JsonTrees.read(Json.of(json)).valueStream().map(RowMapper::texts).toList();
    }

    static String json(List<List<String>> paths) {
        return JsonTrees.write(JsonNodeFactory.instance
                        .arrayNode()
                        .addAll(paths.stream().map(RowMapper::array).toList()))
                .toString();
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    private static JsonNode array(List<String> texts) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        texts.forEach(array::add);
        return array;
    }

    static Map<String, String> map(String json) {
        Map<String, String> map = new HashMap<>();
        JsonTrees.read(Json.of(json))
                .properties()
                .forEach(member -> map.put(member.getKey(), member.getValue().asText()));
        return Map.copyOf(map);
    }

    private static String json(Map<String, String> map) {
        ObjectNode object = JsonTrees.object();
        map.forEach(object::put);
        return JsonTrees.write(object).toString();
    }
}
