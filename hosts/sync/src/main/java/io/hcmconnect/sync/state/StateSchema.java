package io.hcmconnect.sync.state;

import io.hcmconnect.spi.ConnectorException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The state file's tables, and the marks by which it is known. */
final class StateSchema {
    /** "HCMS". */
    private static final int APPLICATION = 0x48434D53;

    /**
     * The definition of the temporary tables that stand in for the ledger, with its columns in their order. Rows lie in
     * the order in which they first came. Ordered by key, which for Workday is random, a batch would rewrite a page for
     * each of its rows.
     */
    static final String ENTRIES = """
            (target integer, announcement integer, key text, employee text, status text, reason text, time integer,
             run integer, delivered integer, present integer, hash text, recheck text, told text, owed text,
             address text, fields text, digest text, places text, unique (target, announcement, key))""";

    /** Ends an insert into such a table, so that an entry that is there already keeps its place. */
    static final String OR_UPDATE = " on conflict (target, announcement, key) do update set "
            + Stream.of(
                            "employee status reason time run delivered present hash recheck told owed address fields digest places"
                                    .split(" "))
                    .map(column -> column + " = excluded." + column)
                    .collect(Collectors.joining(", "));

    /** The runs that can move a feed's cursor. */
    static final String ADVANCING = "kind not in ('RESEND', 'RETRY', 'ONE_OFF')";

    /** What leads to each format from the one before. A new file goes through all, so these must never change. */
    private static final List<String> MIGRATIONS = List.of("""
            create table feed (id integer primary key, name text not null unique,
              fingerprint text not null default '{}', since text, cursor text, watermark integer, period text,
              reconciled integer, requeried integer not null default 0, keyed text not null default '{}',
              source text not null default '');
            create table run (id integer primary key, feed integer not null, kind text not null, trigger text not null,
              caller text not null, status text not null, started integer not null, millis integer not null,
              window_from integer, window_through integer, delivered integer not null, unchanged integer not null,
              filtered integer not null, parked integer not null, newly_parked integer not null,
              requests integer not null, failure text);
            create index run_feed on run (feed, id);
            create index run_advancing on run (feed, id) where kind not in ('RESEND', 'RETRY');
            create table ledger (feed integer not null, announcement integer not null, key text not null, employee text,
              status text not null, reason text not null, time integer not null, run integer not null,
              delivered integer, held integer not null, hash text not null, recheck text, told text not null,
              owed text not null, unique (feed, announcement, key));
            create index ledger_recheck on ledger (feed, announcement, key) where recheck is not null;
            create index ledger_employee on ledger (feed, employee) where employee is not null""", """
            create table target (id integer primary key autoincrement, feed integer not null, identity text, source text,
              fields text not null default '[]', brake text not null default '{}');
            insert into target (id, feed) select id, id from feed;
            alter table ledger rename column feed to target;
            alter table ledger rename column held to present;
            alter table ledger add address text not null default '';
            alter table ledger add fields text not null default '';
            alter table ledger add digest text not null default '';
            alter table ledger add places text not null default '';
            alter table feed drop requeried;
            alter table feed add target integer;
            alter table feed add mapping text;
            alter table feed add file_number text not null default '{}';
            alter table feed add day text not null default '';
            alter table feed add trust text not null default 'SOUND';
            alter table feed add brake text not null default '{}';
            alter table feed add file text not null default '';
            update feed set target = id, brake = json_object('exportedRows', coalesce((select delivered from run
              where feed = feed.id and kind = 'FULL_READ' and status = 'COMPLETE' order by id desc limit 1), 0));
            alter table run add created integer not null default 0;
            alter table run add updated integer not null default 0;
            alter table run add deleted integer not null default 0;
            alter table run add waiting integer not null default 0;
            alter table run add held integer not null default 0;
            alter table run add not_found integer not null default 0;
            alter table run add warnings text not null default '[]';
            drop index ledger_recheck;
            create index ledger_recheck on ledger (target, announcement) where recheck is not null;
            drop index run_advancing;
            create index run_advancing on run (feed, id) where kind not in ('RESEND', 'RETRY', 'ONE_OFF')""");

    private StateSchema() {}

    /** Fills an empty file, or brings an older one up to date. One that is not ours, or is newer, is refused untouched. */
    static void prepare(Database database, Path file) {
        if (version(database, file) < MIGRATIONS.size()) {
            database.transaction(() -> {
                for (String script : MIGRATIONS.subList(version(database, file), MIGRATIONS.size())) {
                    Stream.of(script.split(";")).forEach(database::update);
                }
                database.update("pragma application_id = " + APPLICATION);
                database.update("pragma user_version = " + MIGRATIONS.size());
            });
        }
        database.list(row -> row.getString(1), "pragma journal_mode = wal");
    }

    static ConnectorException foreign(Path file) {
        return ConnectorException.invalid(file + " is not a state file of this program. Name another file.");
    }

    private static int version(Database database, Path file) {
        if (database.number("select count(*) from sqlite_schema") == 0) {
            return 0;
        }
        long version = database.number("pragma user_version");
        if (database.number("pragma application_id") != APPLICATION || version < 1) {
            throw foreign(file);
        } else if (version > MIGRATIONS.size()) {
            throw ConnectorException.invalid(
                    "The state file %s has version %d, and this program knows version %d. Use a newer release."
                            .formatted(file, version, MIGRATIONS.size()));
        }
        return (int) version;
    }
}
