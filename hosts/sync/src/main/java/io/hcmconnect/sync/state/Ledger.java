package io.hcmconnect.sync.state;

import io.hcmconnect.spi.result.Change;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One feed's entries, as a run sees them. Edits wait on the heap until the {@link Lease} saves them. Once {@linkplain
 * #stage staged}, they go to a temporary table instead, and reach the file only with a commit.
 */
public final class Ledger {
    private static final String VALUES = " values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    private static final String ONE = " where feed = ? and announcement = ? and key = ?";
    private static final int PAGE = 1000;

    /** What an entry is about: a key's record, or its announcement. */
    public record Id(String key, boolean announcement) {
        public static Id of(Change change) {
            return new Id(change.key(), change.kind() == Change.Kind.ANNOUNCEMENT);
        }

        public static Id record(String key) {
            return new Id(key, false);
        }
    }

    private final Database database;
    private final long feed;
    private final Map<Id, Optional<Entry>> edits = new HashMap<>();
    private final List<Entry> doubts = new ArrayList<>();
    private boolean staged;

    Ledger(Database database, long feed) {
        this.database = database;
        this.feed = feed;
    }

    /** From now on, keeps edits out of the file until the commit. */
    public void stage() {
        database.update("create temp table staged " + Schema.ENTRIES);
        database.update("create temp table doubted " + Schema.ENTRIES);
        staged = true;
    }

    public Optional<Entry> get(Id id) {
        Optional<Entry> edited = edits.get(id);
        if (edited != null) {
            return edited;
        }
        return (staged ? read("staged", id) : Optional.<Entry>empty()).or(() -> read("ledger", id));
    }

    public void put(Entry entry) {
        edits.put(new Id(entry.state().key(), entry.state().announcement()), Optional.of(entry));
    }

    /** Takes back a mark of doubt, for a record that turned out not to have been sent. */
    public void restore(Id id, Optional<Entry> before) {
        edits.put(id, before);
    }

    /** Notes what a staged key's entry must be while the target commits. The first for a key counts. */
    public void stageDoubt(Entry entry) {
        doubts.add(entry);
    }

    /** Makes the staged doubts durable. */
    public void publishDoubts() {
        database.transaction(() -> {
            write();
            database.update("insert or replace into ledger select * from doubted");
        });
    }

    /** How many edits are on the heap. */
    public int unsaved() {
        return edits.size();
    }

    /** Moves staged edits off the heap, without holding up the file's other writers. */
    public void spill() {
        database.update("begin");
        write();
        database.update("commit");
    }

    /** Pages through the keys that may have a recheck pending. The consumer may edit the ledger. */
    public void rechecks(boolean announcements, Consumer<List<String>> pages) {
        page("indexed by ledger_recheck", "recheck is not null", announcements, pages);
    }

    /** Pages through the records that the target may hold and that the run may not have read. */
    public void heldAndUnread(long run, Consumer<List<String>> pages) {
        page("", "held and run <> " + run, false, pages);
    }

    /** How many records the target may hold. */
    public long held() {
        return database.number("select count(*) from ledger where feed = ? and announcement = 0 and held", feed);
    }

    public List<String> keysOf(String employeeId) {
        return database.list(
                row -> row.getString(1),
                "select key from ledger indexed by ledger_employee where feed = ? and employee = ? and not announcement",
                feed,
                employeeId);
    }

    private void page(String index, String condition, boolean announcements, Consumer<List<String>> pages) {
        String where = " where feed = ?1 and announcement = ?2 and key >= ?3 and " + condition;
        String sql = "select key from ledger " + index + where + (staged ? " union select key from staged" + where : "")
                + " order by key limit " + (PAGE + 1);
        for (String first = ""; ; ) {
            List<String> keys = database.list(row -> row.getString(1), sql, feed, announcements, first);
            pages.accept(keys.subList(0, Math.min(PAGE, keys.size())));
            if (keys.size() <= PAGE) {
                return;
            }
            first = keys.get(PAGE);
        }
    }

    private Optional<Entry> read(String table, Id id) {
        List<Entry> found =
                database.list(Rows::entry, "select * from " + table + ONE, feed, id.announcement(), id.key());
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    void write() {
        String table = staged ? "staged" : "ledger";
        List<Object[]> rows = new ArrayList<>();
        edits.forEach((id, entry) -> entry.ifPresentOrElse(
                present -> rows.add(Rows.values(feed, present)),
                () -> database.update("delete from " + table + ONE, feed, id.announcement(), id.key())));
        database.updateAll("insert or replace into " + table + VALUES, rows);
        if (staged) {
            database.updateAll(
                    "insert or ignore into doubted" + VALUES,
                    doubts.stream().map(entry -> Rows.values(feed, entry)).toList());
        }
        edits.clear();
        doubts.clear();
    }

    void publish() {
        write();
        if (staged) {
            database.update("insert or replace into ledger select * from staged");
        }
    }

    void settle(long run) {
        database.update(
                "update ledger indexed by ledger_recheck set recheck = null"
                        + " where feed = ? and recheck is not null and recheck = 'UNLESS_CHECKPOINT' and run = ?",
                feed,
                run);
    }
}
