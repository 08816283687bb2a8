package io.hcmconnect.sync.state;

import io.hcmconnect.spi.ConnectorException;
import java.nio.file.Path;
import java.util.List;

/** The state file's tables, and the marks by which it is known. */
final class Schema {
    /** "HCMS". */
    private static final int APPLICATION = 0x48434D53;

    private static final int VERSION = 1;

    /**
     * The definition of the ledger, and of the temporary tables that stand in for it. Rows lie in the order in which
     * they first came. Ordered by key, which for Workday is random, a batch would rewrite a page for each of its rows.
     */
    static final String ENTRIES = """
            (feed integer not null, announcement integer not null, key text not null, employee text,
             status text not null, reason text not null, time integer not null, run integer not null,
             delivered integer, held integer not null, hash text not null, recheck text,
             told text not null, owed text not null,
             unique (feed, announcement, key))""";

    /** Ends an insert into such a table, so that an entry that is there already keeps its place. */
    static final String OR_UPDATE = """
             on conflict (feed, announcement, key) do update set
              employee = excluded.employee, status = excluded.status, reason = excluded.reason, time = excluded.time,
              run = excluded.run, delivered = excluded.delivered, held = excluded.held, hash = excluded.hash,
              recheck = excluded.recheck, told = excluded.told, owed = excluded.owed\
            """;

    /** The runs that can move a feed's cursor. */
    static final String ADVANCING = "kind not in ('RESEND', 'RETRY')";

    private static final List<String> STATEMENTS = List.of(
            """
            create table feed (id integer primary key, name text not null unique,
              fingerprint text not null default '{}', since text, cursor text, watermark integer, period text,
              reconciled integer, requeried integer not null default 0, keyed text not null default '{}',
              source text not null default '')""",
            """
            create table run (id integer primary key, feed integer not null, kind text not null,
              trigger text not null, caller text not null, status text not null, started integer not null,
              millis integer not null, window_from integer, window_through integer, delivered integer not null,
              unchanged integer not null, filtered integer not null, parked integer not null,
              newly_parked integer not null, requests integer not null, failure text)""",
            "create index run_feed on run (feed, id)",
            "create index run_advancing on run (feed, id) where " + ADVANCING,
            "create table ledger " + ENTRIES,
            "create index ledger_recheck on ledger (feed, announcement, key) where recheck is not null",
            "create index ledger_employee on ledger (feed, employee) where employee is not null",
            "pragma application_id = " + APPLICATION,
            "pragma user_version = " + VERSION);

    private Schema() {}

    /** Fills an empty file. One that is not ours, or is newer, is refused untouched. */
    static void prepare(Database database, Path file) {
        if (isEmpty(database)) {
            database.transaction(() -> {
                if (isEmpty(database)) {
                    STATEMENTS.forEach(database::update);
                }
            });
        }
        if (database.number("pragma application_id") != APPLICATION) {
            throw foreign(file);
        }
        long version = database.number("pragma user_version");
        if (version != VERSION) {
            throw ConnectorException.invalid(
                    "The state file %s has version %d, and this program knows version %d. Use a newer release."
                            .formatted(file, version, VERSION));
        }
        database.list(row -> row.getString(1), "pragma journal_mode = wal");
    }

    static ConnectorException foreign(Path file) {
        return ConnectorException.invalid(file + " is not a state file of this program. Name another file.");
    }

    private static boolean isEmpty(Database database) {
        return database.number("select count(*) from sqlite_schema") == 0;
    }
}
