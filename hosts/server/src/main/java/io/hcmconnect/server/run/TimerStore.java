package io.hcmconnect.server.run;

import io.hcmconnect.sync.state.Database;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The part of the agenda that says where each schedule stands, and which flows are paused. Thread-safe. */
final class TimerStore {
    static final List<String> TABLES = List.of(
            "create table if not exists timer (flow text primary key, schedule text not null, served integer not null)",
            """
            create table if not exists retry (flow text primary key, failures integer not null, due integer not null,
              last_run integer not null)""",
            "create table if not exists pause (flow text primary key, user text not null, since integer not null)");

    private final Database database;
    private final Object lock;

    /** @param lock is held by all who use the database */
    TimerStore(Database database, Object lock) {
        this.database = database;
        this.lock = lock;
    }

    /** The moment up to which a schedule's runs are done. A new or changed schedule starts now. */
    Instant served(String flow, String schedule, Instant now) {
        synchronized (lock) {
            return first(
                            row -> Instant.ofEpochMilli(row.getLong(1)),
                            "select served from timer where flow = ? and schedule = ?",
                            flow,
                            schedule)
                    .orElseGet(() -> {
                        database.update("insert or replace into timer values (?, ?, ?)", flow, schedule, now);
                        return now;
                    });
        }
    }

    /**
     * Stores the outcome of a scheduled run.
     *
     * @param served absent for a repeat, which leaves the schedule where it is
     */
    void ran(String flow, Optional<Instant> served, Optional<Retry> retry) {
        atomically(() -> {
            served.ifPresent(moment -> serve(flow, moment));
            database.update("delete from retry where flow = ?", flow);
            retry.ifPresent(owed -> database.update(
                    "insert into retry select flow, ?, ?, ? from timer where flow = ?",
                    owed.failures(),
                    owed.due(),
                    owed.lastRun(),
                    flow));
        });
    }

    Optional<Retry> retry(String flow) {
        return first(
                row -> new Retry(row.getInt(1), Instant.ofEpochMilli(row.getLong(2)), row.getLong(3)),
                "select failures, due, last_run from retry where flow = ?",
                flow);
    }

    /** The flows that have a timer. */
    List<String> flows() {
        synchronized (lock) {
            return database.list(row -> row.getString(1), "select flow from timer");
        }
    }

    /** If the flow gets a schedule again, that starts afresh. */
    void forget(String flow) {
        if (first(row -> true, "select 1 from timer where flow = ?", flow).isPresent()) {
            atomically(() -> {
                database.update("delete from timer where flow = ?", flow);
                database.update("delete from retry where flow = ?", flow);
            });
        }
    }

    Optional<Pause> pause(String flow) {
        return first(
                row -> new Pause(row.getString(1), Instant.ofEpochMilli(row.getLong(2))),
                "select user, since from pause where flow = ?",
                flow);
    }

    /** An earlier pause stands. */
    void pause(String flow, Pause pause) {
        atomically(() -> database.update("insert or ignore into pause values (?, ?, ?)", flow, pause.by(), pause.at()));
    }

    /** The times that passed during the pause are skipped. */
    void resume(String flow, Instant now) {
        atomically(() -> {
            if (pause(flow).isPresent()) {
                database.update("delete from pause where flow = ?", flow);
                database.update("delete from retry where flow = ? and due <= ?", flow, now);
                serve(flow, now);
            }
        });
    }

    private void serve(String flow, Instant moment) {
        database.update("update timer set served = max(served, ?) where flow = ?", moment, flow);
    }

    private <T> Optional<T> first(Database.RowReader<T> reader, String sql, Object... values) {
        synchronized (lock) {
            return database.list(reader, sql, values).stream().findFirst();
        }
    }

    private void atomically(Runnable work) {
        synchronized (lock) {
            database.transaction(work);
        }
    }
}
