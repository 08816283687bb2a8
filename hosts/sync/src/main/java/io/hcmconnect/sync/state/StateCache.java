package io.hcmconnect.sync.state;

import io.hcmconnect.delivery.BrakeState;
import io.hcmconnect.delivery.Ledger;
import io.hcmconnect.delivery.LedgerEntry;
import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.engine.spill.ScratchFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A temporary state file for one feed and one target, whose state lives elsewhere. The host loads it from there, and each
 * commit of a run reaches the {@link StateMirror} before the run goes on. For one thread.
 */
public final class StateCache implements AutoCloseable {
    /** The feed's name in the {@link #store}. */
    public static final String FEED = "feed";

    private static final int PAGE = 1000;
    private static final String NO_SYNC = "pragma synchronous = off";

    private final ScratchFolder folder = new ScratchFolder();
    private final StateMirror mirror;
    private final StateStore store;
    private final Database database;

    public StateCache(StateMirror mirror) {
        this.mirror = mirror;
        Path file = folder.path().resolve("state.db");
        try {
            store = StateStore.open(file, this::watch);
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
        database = new Database(file);
        database.update(NO_SYNC);
        database.update("insert into feed (id, name, target) values (1, ?, 1)", FEED);
        database.update("insert into target (id, feed) values (1, 1)");
    }

    public StateStore store() {
        return store;
    }

    /** Applies edits that the mirror has already, in their order. */
    public void load(List<StateMirror.Edit> edits) {
        database.transaction(() -> edits.forEach(edit -> edit.entry()
                .ifPresentOrElse(
                        entry -> database.update(
                                "insert into ledger" + StoredLedger.VALUES + StateSchema.OR_UPDATE,
                                RowMapper.values(1, entry)),
                        () -> database.update(
                                "delete from ledger" + StoredLedger.ONE,
                                1,
                                edit.id().announcement(),
                                edit.id().key()))));
    }

    /** Takes a state that the mirror has already. Of its runs, only the numbers are known. */
    public void load(FeedState state) {
        database.transaction(() -> {
            RowMapper.write(database, 1, state.position(), state.keyedState());
            database.update("update target set fields = ?", RowMapper.json(state.fieldNames()));
            Instant time = state.position().watermark().orElse(Instant.EPOCH);
            RowMapper.write(database, 1, state.lastRun(), receipt(Receipt.Status.COMPLETE, time));
            state.heldRuns().forEach(run -> RowMapper.write(database, 1, run, receipt(Receipt.Status.HELD, time)));
        });
        store.noteLatestRun(FEED, state.lastRun());
    }

    public Optional<LedgerEntry> entry(Ledger.Id id) {
        return database
                .list(RowMapper::entry, "select * from ledger" + StoredLedger.ONE, 1, id.announcement(), id.key())
                .stream()
                .findFirst();
    }

    /** Triggers see every edit of a run, however it is made. A new stamp alone matters only within its run. */
    private void watch(Database lease) {
        String differs = lease.list(row -> row.getString(1), "select name from pragma_table_info('ledger')").stream()
                .filter(column -> !column.equals("run") && !column.equals("time"))
                .map(column -> "new.%1$s is not old.%1$s".formatted(column))
                .collect(Collectors.joining(" or ", "when new.status = 'IN_DOUBT' or ", ""));
        String trigger = "create temp trigger on_%1$s after %1$s on ledger %2$s"
                + " begin insert into edited values (%3$s.announcement, %3$s.key); end";
        lease.update(NO_SYNC);
        lease.update("create temp table edited (announcement integer, key text)");
        lease.update(trigger.formatted("insert", "", "new"));
        lease.update(trigger.formatted("update", differs, "new"));
        lease.update(trigger.formatted("delete", "", "old"));
        lease.afterEachCommit(() -> {
            mirror.write(edits(lease), state());
            lease.update("delete from edited");
        });
    }

    private static Stream<StateMirror.Edit> edits(Database lease) {
        long count = lease.number("select count(*) from edited");
        return Stream.iterate(0L, after -> after < count, after -> after + PAGE)
                .flatMap(after -> lease
                        .list(
                                row -> new StateMirror.Edit(
                                        new Ledger.Id(row.getString("edited_key"), row.getBoolean("edited_kind")),
                                        row.getString("key") == null
                                                ? Optional.empty()
                                                : Optional.of(RowMapper.entry(row))),
                                "select edited.key edited_key, edited.announcement edited_kind, ledger.* from edited"
                                        + " left join ledger on target = 1 and ledger.announcement = edited.announcement"
                                        + " and ledger.key = edited.key where edited.rowid > ? and edited.rowid <= ?",
                                after,
                                after + PAGE)
                        .stream());
    }

    private FeedState state() {
        FeedPosition position = store.position(FEED);
        Map<String, String> keyedState = database.list(row -> RowMapper.map(row.getString(1)), "select keyed from feed")
                .get(0);
        long heldSince = position.brake().holds().stream()
                .mapToLong(BrakeState.Hold::since)
                .min()
                .orElse(Long.MAX_VALUE);
        return new FeedState(
                position,
                keyedState,
                database.list(row -> RowMapper.paths(row.getString(1)), "select fields from target")
                        .get(0),
                database.number("select coalesce(max(id), 0) from run"),
                database.list(
                        row -> row.getLong(1),
                        "select id from run where id >= ? and status = 'HELD' order by id",
                        heldSince));
    }

    private static Receipt receipt(Receipt.Status status, Instant time) {
        return new Receipt(
                0,
                FEED,
                Receipt.Kind.CHANGES,
                Trigger.schedule(),
                status,
                time,
                Duration.ZERO,
                Optional.empty(),
                Optional.empty(),
                RunCounts.NONE,
                0,
                List.of(),
                Optional.empty());
    }

    @Override
    public void close() {
        try (folder;
                store) {
            database.close();
        }
    }
}
