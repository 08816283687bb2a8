package io.hcmconnect.sync.state;

import io.hcmconnect.delivery.FieldNames;
import io.hcmconnect.delivery.FieldSet;
import io.hcmconnect.delivery.Ledger;
import io.hcmconnect.delivery.LedgerEntry;
import io.hcmconnect.delivery.Orphan;
import io.hcmconnect.delivery.Places;
import io.hcmconnect.delivery.TargetCopy;
import io.hcmconnect.engine.path.Selection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One target's ledger in the state file. Edits wait on the heap until there are many, or the {@link FeedLease} saves them.
 * Once {@linkplain #stage staged}, they go to a temporary table instead, and reach the file only with a commit.
 */
public final class StoredLedger implements Ledger {
    static final String VALUES = " values (?" + ", ?".repeat(17) + ")";
    static final String ONE = " where target = ? and announcement = ? and key = ?";
    private static final String NOT_STAGED = " and not exists (select 1 from staged where target = ledger.target"
            + " and announcement = ledger.announcement and key = ledger.key)";
    private static final int PAGE = 1000;
    private static final int MAX_UNSAVED = 5000;
    private static final int HASH_BITS = 23;

    /** Holds the indexes of about half a million keys. It lies outside the heap, and fills only as it is used. */
    private static final int CACHE_KILOBYTES = 64 << 10;

    /** SQLite's own 1,000 would have every large batch written twice: to the log, and at once to the file. */
    private static final int LOG_PAGES = 10_000;

    private final Database database;
    private final long target;
    private final FieldNames fieldNames;
    private final Map<Id, Optional<LedgerEntry>> edits = new LinkedHashMap<>();
    private final List<LedgerEntry> doubts = new ArrayList<>();

    /** A bit for the hash of each ID that this run has stored, so that looking for a new one takes no query. */
    private final BitSet stored = new BitSet();

    private final boolean beganEmpty;
    /** The runs by which the entries that have been put are stamped. */
    private final Set<Long> stamps = new HashSet<>();

    private final EntryReader reader;
    private Map.@Nullable Entry<Id, Optional<LedgerEntry>> lastRead;
    private int storedFieldNames;
    private boolean staged;
    private Optional<Runnable> save = Optional.empty();

    StoredLedger(Database database, long target) {
        this.database = database;
        this.target = target;
        this.reader = new EntryReader(database, target);
        database.update("pragma cache_size = -" + CACHE_KILOBYTES);
        database.number("pragma wal_autocheckpoint = " + LOG_PAGES);
        beganEmpty = database.number("select exists (select 1 from ledger where target = ?)", target) == 0;
        fieldNames =
                new FieldNames(database
                        .list(
                                row -> RowMapper.paths(row.getString(1)),
                                "select fields from target where id = ?",
                                target)
                        .stream()
                        .flatMap(List::stream)
                        .toList());
        storedFieldNames = fieldNames.paths().size();
    }

    /** Makes edits reach the file only through this save, so that no entry is stored without the warning about it. */
    public void saveBy(Runnable withReceipt) {
        save = Optional.of(withReceipt);
    }

    /** From now on, keeps edits out of the file until the commit. */
    public void stage() {
        database.update("create temp table staged " + StateSchema.ENTRIES);
        database.update("create temp table doubted " + StateSchema.ENTRIES);
        database.update("pragma temp.cache_size = -" + CACHE_KILOBYTES);
        database.list(row -> row.getString(1), "pragma temp.journal_mode = memory");
        staged = true;
    }

    @Override
    public Optional<LedgerEntry> get(Id id) {
        Optional<LedgerEntry> edited = edits.get(id);
        if (edited != null) {
            return edited;
        }
        if (lastRead == null || !lastRead.getKey().equals(id)) {
            lastRead = Map.entry(id, read(id));
        }
        return lastRead.getValue();
    }

    @Override
    public void put(LedgerEntry entry) {
        edits.put(entry.id(), Optional.of(entry));
        stamps.add(entry.state().run());
        if (edits.size() >= MAX_UNSAVED) {
            spill();
        }
    }

    @Override
    public FieldNames fieldNames() {
        return fieldNames;
    }

    /** Durably forgets what each record was last sent as. Call it before any edit. A mark of doubt stays. */
    public void forgetContent() {
        database.transaction(() -> database.update(
                "update ledger set hash = '', digest = '' where target = ? and not announcement and hash <> ?",
                target,
                TargetCopy.IN_DOUBT));
    }

    /** Takes back a mark of doubt, for a record that turned out not to have been sent. */
    public void restore(Id id, Optional<LedgerEntry> before) {
        edits.put(id, before);
    }

    /** Notes what a key's entry must be while the target commits, beside its staged one. The first for a key counts. */
    public void stageDoubt(LedgerEntry entry) {
        doubts.add(entry);
    }

    /** Makes the staged doubts durable. */
    public void publishDoubts() {
        database.transaction(() -> {
            write();
            copyToLedger("doubted");
        });
    }

    @Override
    public List<String> keys(Selection selection, long run, Optional<String> after) {
        spill();
        String inTarget = "(present or places <> '') and run <> " + run;
        String condition = switch (selection) {
            case RECORDS_TO_RECHECK -> "announcement = 0 and recheck is not null";
            case ANNOUNCEMENTS_TO_RECHECK -> "announcement = 1 and recheck is not null";
            case UNREAD -> "announcement = 0 and run <> " + run;
            case UNREAD_DELETED -> "announcement = 0 and status = 'DELETED' and run <> " + run;
            case UNREAD_IN_TARGET -> "announcement = 0 and " + inTarget;
            case UNREAD_CONTENT -> "announcement = 0 and key glob '" + CONTENT_KEY + "*' and " + inTarget;
        };
        boolean rechecks = selection == Selection.RECORDS_TO_RECHECK || selection == Selection.ANNOUNCEMENTS_TO_RECHECK;
        if (!rechecks && beganEmpty && Set.of(run).containsAll(stamps)) {
            // A first run has read all that is there, and looking would visit each row.
            return List.of();
        }
        String where = " where target = ?1 and key " + (after.isPresent() ? ">" : ">=") + " ?2 and " + condition;
        return database.list(
                row -> row.getString(1),
                "select key from ledger" + (rechecks ? RecheckIndex.forPages(database, target) : "") + where
                        + (staged ? NOT_STAGED + " union select key from staged" + where : "")
                        + " order by key limit " + PAGE,
                target,
                after.orElse(""));
    }

    /** Staged edits do not count: the target has not seen them. */
    @Override
    public long countInTarget(Predicate<FieldSet> test, long enough) {
        return countPresent("announcement = 0", test, enough);
    }

    @Override
    public long countPlaces(Predicate<FieldSet> test, long enough) {
        return countPresent("announcement = 1 and key glob '" + PLACE_KEY + "*'", test, enough);
    }

    private long countPresent(String condition, Predicate<FieldSet> test, long enough) {
        spill();
        long[] count = {0};
        database.scan(
                row -> (count[0] += test.test(FieldSet.parse(row.getString(1))) ? 1 : 0) < enough,
                "select fields from ledger where target = ? and present and " + condition,
                target);
        return count[0];
    }

    @Override
    public void forEachClaim(BiConsumer<String, Places> keyAndPlaces) {
        spill();
        String where = " where target = ?1 and places <> ''";
        database.scan(
                row -> {
                    keyAndPlaces.accept(row.getString(1), Places.parse(row.getString(2)));
                    return true;
                },
                "select key, places from ledger" + where
                        + (staged ? NOT_STAGED + " union all select key, places from staged" + where : ""),
                target);
    }

    /** The records of an employee, as of the last save. */
    public List<String> keysOf(String employeeId) {
        return database.list(
                row -> row.getString(1),
                "select key from ledger indexed by ledger_employee where target = ? and employee = ? and not announcement"
                        + " and key not glob '" + Orphan.KEY + "*'",
                target,
                employeeId);
    }

    /** Moves edits off the heap. Staged ones do not hold up the file's other writers. */
    private void spill() {
        if (edits.isEmpty()) {
            return;
        } else if (staged) {
            database.update("begin");
            write();
            database.update("commit");
        } else {
            save.ifPresentOrElse(Runnable::run, () -> database.transaction(this::write));
        }
    }

    private Optional<LedgerEntry> read(Id id) {
        boolean maybeStored = stored.get(bit(id));
        Optional<LedgerEntry> found = staged && maybeStored ? readStaged(id) : Optional.empty();
        return found.isEmpty() && (maybeStored || !beganEmpty) ? reader.read(id) : found;
    }

    /** The multiplier spreads keys that differ in a digit, whose own hashes lie close together. */
    private static int bit(Id id) {
        return (id.key().hashCode() * 0x9E3779B9) >>> (Integer.SIZE - HASH_BITS);
    }

    private Optional<LedgerEntry> readStaged(Id id) {
        List<LedgerEntry> found =
                database.list(RowMapper::entry, "select * from staged" + ONE, target, id.announcement(), id.key());
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    void write() {
        String table = staged ? "staged" : "ledger";
        forgetReads();
        edits.keySet().forEach(id -> stored.set(bit(id)));
        List<Object[]> rows = new ArrayList<>();
        edits.forEach((id, entry) -> entry.ifPresentOrElse(
                present -> rows.add(RowMapper.values(target, present)),
                () -> database.update("delete from " + table + ONE, target, id.announcement(), id.key())));
        database.updateAll("insert into " + table + VALUES + StateSchema.OR_UPDATE, rows);
        if (staged) {
            database.updateAll(
                    "insert or ignore into doubted" + VALUES,
                    doubts.stream()
                            .map(entry -> RowMapper.values(target, entry))
                            .toList());
        } else {
            writeFieldNames();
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
        database.update("insert into ledger select * from " + table + " where true" + StateSchema.OR_UPDATE);
        writeFieldNames();
    }

    private void forgetReads() {
        lastRead = null;
        reader.forget();
    }

    private void writeFieldNames() {
        if (fieldNames.paths().size() > storedFieldNames) {
            database.update("update target set fields = ? where id = ?", RowMapper.json(fieldNames.paths()), target);
            storedFieldNames = fieldNames.paths().size();
        }
    }

    /** The cursor has caught up with what the run delivered. */
    void settle(long run) {
        forgetReads();
        database.update(
                "update ledger" + RecheckIndex.USE + " set recheck = null"
                        + " where target = ? and recheck is not null and recheck = 'UNLESS_CHECKPOINT' and run = ?",
                target,
                run);
    }
}
