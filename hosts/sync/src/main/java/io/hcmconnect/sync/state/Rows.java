package io.hcmconnect.sync.state;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Between the tables' rows and their records. */
final class Rows {
    static final String RECEIPTS = "select run.*, feed.name from run join feed on feed.id = run.feed ";

    private Rows() {}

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

    static Entry entry(ResultSet row) throws SQLException {
        return new Entry(
                keyState(row),
                row.getBoolean("held"),
                row.getString("hash"),
                Database.text(row, "recheck").map(Entry.Recheck::valueOf).orElse(Entry.Recheck.NEVER),
                new Events(Events.parse(row.getString("told")), Events.parse(row.getString("owed"))));
    }

    static Object[] values(long feed, Entry entry) {
        KeyState state = entry.state();
        return new Object[] {
            feed,
            state.announcement(),
            state.key(),
            state.employeeId(),
            state.status(),
            state.reason(),
            state.time(),
            state.run(),
            state.lastDelivered(),
            entry.held(),
            entry.hash(),
            Optional.of(entry.recheck()).filter(when -> when != Entry.Recheck.NEVER),
            Events.text(entry.events().told()),
            Events.text(entry.events().owed())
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
                new Counts(
                        row.getLong("delivered"),
                        row.getLong("unchanged"),
                        row.getLong("filtered"),
                        row.getLong("parked"),
                        row.getLong("newly_parked")),
                row.getLong("requests"),
                Database.text(row, "failure"));
    }

    static void write(Database database, long feed, long run, Receipt receipt) {
        Counts counts = receipt.counts();
        database.update(
                "insert or replace into run values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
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
                receipt.failure());
    }

    static Position position(ResultSet row) throws SQLException {
        return new Position(
                map(row.getString("fingerprint")),
                Database.text(row, "since"),
                Database.text(row, "cursor").map(Rows::map),
                Database.instant(row, "watermark"),
                Database.text(row, "period").map(LocalDate::parse),
                Database.instant(row, "reconciled"),
                row.getBoolean("requeried"));
    }

    static void write(Database database, long feed, Position position, Map<String, String> keyed) {
        database.update(
                """
                update feed set fingerprint = ?, since = ?, cursor = ?, watermark = ?, period = ?, reconciled = ?,
                  requeried = ?, keyed = ? where id = ?""",
                json(position.fingerprint()),
                position.since(),
                position.cursor().map(Rows::json),
                position.watermark(),
                position.period(),
                position.reconciled(),
                position.requeried(),
                json(keyed),
                feed);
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
