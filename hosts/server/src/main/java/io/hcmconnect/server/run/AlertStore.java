package io.hcmconnect.server.run;

import io.hcmconnect.sync.state.Database;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The part of the agenda that says which problems people know of, and which alerts have yet to go. Thread-safe. */
public final class AlertStore {
    static final List<String> TABLES = List.of("""
            create table if not exists problem (flow text not null, kind text not null, subject text not null,
              last_run integer not null, primary key (flow, kind, subject))""", """
            create table if not exists outbox (id integer primary key, flow text not null, channel text not null,
              body text not null, raised integer not null, attempts integer not null default 0, due integer not null)""");

    /**
     * An alert on its way to one recipient.
     *
     * @param channel says where it goes, and holds no secret
     */
    public record Letter(long id, String flow, String channel, String body, Instant raised, int attempts) {}

    private final Database database;
    private final Object lock;

    /** @param lock is held by all who use the database */
    AlertStore(Database database, Object lock) {
        this.database = database;
        this.lock = lock;
    }

    /** Stores all of the changes or none, so that a problem is never marked as told without its alert. */
    public void atomically(Runnable changes) {
        synchronized (lock) {
            database.transaction(changes);
        }
    }

    /** The kinds of problem that are open, each with the flow's newest receipt when it was last seen. */
    public Map<String, Long> problems(String flow) {
        return list(
                        row -> Map.entry(row.getString(1), row.getLong(2)),
                        "select kind, max(last_run) from problem where flow = ? group by kind",
                        flow)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public Set<String> subjects(String flow, String kind) {
        return Set.copyOf(
                list(row -> row.getString(1), "select subject from problem where flow = ? and kind = ?", flow, kind));
    }

    public void open(String flow, String kind, Collection<String> subjects, long lastRun) {
        subjects.forEach(
                subject -> update("insert or replace into problem values (?, ?, ?, ?)", flow, kind, subject, lastRun));
    }

    public void close(String flow, String kind, Collection<String> subjects) {
        subjects.forEach(subject ->
                update("delete from problem where flow = ? and kind = ? and subject = ?", flow, kind, subject));
    }

    public void post(String flow, String channel, String body, Instant now) {
        update(
                "insert into outbox (flow, channel, body, raised, due) values (?, ?, ?, ?, ?)",
                flow,
                channel,
                body,
                now,
                now);
    }

    /** Only the oldest of each flow and channel, so that a recovery never overtakes its alert. */
    public List<Letter> due(Instant now) {
        return list(
                row -> new Letter(
                        row.getLong("id"),
                        row.getString("flow"),
                        row.getString("channel"),
                        row.getString("body"),
                        Instant.ofEpochMilli(row.getLong("raised")),
                        row.getInt("attempts")),
                "select * from outbox where id in (select min(id) from outbox group by flow, channel) and due <= ? order by id",
                now);
    }

    public void postpone(Letter letter, Instant due) {
        update("update outbox set attempts = attempts + 1, due = ? where id = ?", due, letter.id());
    }

    public void remove(Letter letter) {
        update("delete from outbox where id = ?", letter.id());
    }

    public long undelivered() {
        return list(row -> row.getLong(1), "select count(*) from outbox").get(0);
    }

    private void update(String sql, Object... values) {
        synchronized (lock) {
            database.update(sql, values);
        }
    }

    private <T> List<T> list(Database.RowReader<T> reader, String sql, Object... values) {
        synchronized (lock) {
            return database.list(reader, sql, values);
        }
    }
}
