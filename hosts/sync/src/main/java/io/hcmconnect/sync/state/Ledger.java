package io.hcmconnect.sync.state;

import io.hcmconnect.spi.result.Change;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One feed's entries, as a run sees them. Edits wait on the heap until the {@link Lease} saves them. Once {@linkplain
 * #stage staged}, they go to a temporary table instead, and reach the file only with a commit.
 */
public final class Ledger {
    private static final String VALUES = " values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    private static final String ONE = " where feed = ? and announcement = ? and key = ?";
    private static final int PAGE = 1000;
    private static final int HASH_BITS = 23;

    /** Holds the index of about half a million keys. It lies outside the heap, and fills only as it is used. */
    private static final int CACHE_KILOBYTES = 32 << 10;

    /** SQLite's own 1,000 would have every large batch written twice: to the log, and at once to the file. */
    private static final int LOG_PAGES = 10_000;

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
    private final Map<Id, Optional<Entry>> edits = new LinkedHashMap<>();
    private final List<Entry> doubts = new ArrayList<>();

    /** A bit for the hash of each ID that this run has stored, so that looking for a new one takes no query. */
    private final BitSet stored = new BitSet();

    private final boolean beganEmpty;
    private Map.@Nullable Entry<Id, Optional<Entry>> lastRead;
    private boolean staged;

    Ledger(Database database, long feed) {
        this.database = database;
        this.feed = feed;
        database.update("pragma cache_size = -" + CACHE_KILOBYTES);
        database.number("pragma wal_autocheckpoint = " + LOG_PAGES);
        this.beganEmpty = database.number("select exists (select 1 from ledger where feed = ?)", feed) == 0;
    }

    /** From now on, keeps edits out of the file until the commit. */
    public void stage() {
        database.update("create temp table staged " + Schema.ENTRIES);
        database.update("create temp table doubted " + Schema.ENTRIES);
        database.update("pragma temp.cache_size = -" + CACHE_KILOBYTES);
        database.list(row -> row.getString(1), "pragma temp.journal_mode = memory");
        staged = true;
    }

    public Optional<Entry> get(Id id) {
        Optional<Entry> edited = edits.get(id);
        if (edited != null) {
            return edited;
        }
        if (lastRead == null || !lastRead.getKey().equals(id)) {
            lastRead = Map.entry(id, read(id));
        }
        return lastRead.getValue();
    }

    public void put(Entry entry) {
        edits.put(new Id(entry.state().key(), entry.state().announcement()), Optional.of(entry));
    }

    /** Takes back a mark of doubt, for a record that turned out not to have been sent. */
    public void restore(Id id, Optional<Entry> before) {
        edits.put(id, before);
    }

    /** Notes what a key's entry must be while the target commits, beside its staged one. The first for a key counts. */
    public void stageDoubt(Entry entry) {
        doubts.add(entry);
    }

    /** Makes the staged doubts durable. */
    public void publishDoubts() {
        database.transaction(() -> {
            write();
            copyToLedger("doubted");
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
        String orStaged = " and not exists (select 1 from staged where feed = ?1 and announcement = ?2"
                + " and staged.key = ledger.key) union select key from staged" + where;
        String sql = "select key from ledger " + index + where + (staged ? orStaged : "") + " order by key limit "
                + (PAGE + 1);
        for (String first = ""; ; ) {
            List<String> keys = database.list(row -> row.getString(1), sql, feed, announcements, first);
            pages.accept(keys.subList(0, Math.min(PAGE, keys.size())));
            if (keys.size() <= PAGE) {
                return;
            }
            first = keys.get(PAGE);
        }
    }

    private Optional<Entry> read(Id id) {
        boolean maybeStored = stored.get(bit(id));
        Optional<Entry> found = staged && maybeStored ? read("staged", id) : Optional.empty();
        return found.isEmpty() && (maybeStored || !beganEmpty) ? read("ledger", id) : found;
    }

    /** The multiplier spreads keys that differ in a digit, whose own hashes lie close together. */
    private static int bit(Id id) {
        return (id.key().hashCode() * 0x9E3779B9) >>> (Integer.SIZE - HASH_BITS);
    }

    private Optional<Entry> read(String table, Id id) {
        List<Entry> found =
                database.list(Rows::entry, "select * from " + table + ONE, feed, id.announcement(), id.key());
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    void write() {
        String table = staged ? "staged" : "ledger";
        lastRead = null;
        edits.keySet().forEach(id -> stored.set(bit(id)));
        List<Object[]> rows = new ArrayList<>();
        edits.forEach((id, entry) -> entry.ifPresentOrElse(
                present -> rows.add(Rows.values(feed, present)),
                () -> database.update("delete from " + table + ONE, feed, id.announcement(), id.key())));
        database.updateAll("insert into " + table + VALUES + Schema.OR_UPDATE, rows);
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
            copyToLedger("staged");
        }
    }

    /** Without a where clause, SQLite would take the conflict clause for part of a join. */
    private void copyToLedger(String table) {
        database.update("insert into ledger select * from " + table + " where true" + Schema.OR_UPDATE);
    }

    void settle(long run) {
        lastRead = null;
        database.update(
                "update ledger indexed by ledger_recheck set recheck = null"
                        + " where feed = ? and recheck is not null and recheck = 'UNLESS_CHECKPOINT' and run = ?",
                feed,
                run);
    }
}
