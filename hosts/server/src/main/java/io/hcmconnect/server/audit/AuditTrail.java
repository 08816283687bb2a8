package io.hcmconnect.server.audit;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.sync.state.Database;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Who did what, in a SQLite file beside the state file. Thread-safe. */
public final class AuditTrail implements AutoCloseable {
    private static final Duration KEPT = Duration.ofDays(400);

    /** So many stay whatever their age, so that a clock that has jumped cannot erase them. */
    private static final int LATEST = 10_000;

    private final Database database;
    private final Clock clock;

    private AuditTrail(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    public static AuditTrail beside(Path stateFile, Clock clock) {
        Database database = Database.exclusive(
                stateFile.resolveSibling(stateFile.getFileName() + "-audit"),
                "Another server is using " + stateFile + ". Stop it, or give this one its own state file.");
        try {
            database.update("""
                    create table if not exists entry (id integer primary key, time integer not null, user text not null,
                      address text not null, operation text not null, flow text, details text not null, status integer)""");
            database.update("create index if not exists entry_time on entry (time)");
            return new AuditTrail(database, clock);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /** Stores an entry without an outcome, and gives its ID. */
    public synchronized long begin(
            String user, String address, String operation, Optional<String> flow, Map<String, String> details) {
        Instant now = clock.instant();
        database.transaction(() -> {
            database.update(
                    "delete from entry where time < ? and id <= (select max(id) from entry) - ?",
                    now.minus(KEPT),
                    LATEST);
            database.update(
                    "insert into entry (time, user, address, operation, flow, details) values (?, ?, ?, ?, ?, ?)",
                    now,
                    user,
                    address,
                    operation,
                    flow,
                    json(details));
        });
        return database.number("select max(id) from entry");
    }

    public synchronized void end(long id, Map<String, String> details, int status) {
        database.update("update entry set details = ?, status = ? where id = ?", json(details), status, id);
    }

    /**
     * A page, newest first.
     *
     * @param search a part of a user's name, a flow's ID or a detail, in any letter case; empty for all
     */
    public synchronized List<AuditEntry> entries(String search, long before, int limit) {
        return database.list(AuditTrail::entry, """
                select * from entry where id < ?1 and (instr(lower(user), lower(?2)) or instr(lower(flow), lower(?2))
                  or exists (select 1 from json_each(details) where instr(lower(value), lower(?2))))
                order by id desc limit ?3""", before, search, limit);
    }

    private static String json(Map<String, String> details) {
        return JsonTrees.mapper().valueToTree(details).toString();
    }

    private static AuditEntry entry(ResultSet row) throws SQLException {
        Map<String, String> details = new LinkedHashMap<>();
        JsonTrees.read(Json.of(row.getString("details")))
                .forEachEntry((name, value) -> details.put(name, value.asText()));
        return new AuditEntry(
                row.getLong("id"),
                Instant.ofEpochMilli(row.getLong("time")),
                row.getString("user"),
                row.getString("address"),
                row.getString("operation"),
                Database.text(row, "flow"),
                details,
                Database.text(row, "status").map(Integer::valueOf));
    }

    @Override
    public synchronized void close() {
        database.close();
    }
}
