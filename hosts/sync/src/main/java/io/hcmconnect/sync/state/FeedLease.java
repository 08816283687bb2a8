package io.hcmconnect.sync.state;

import io.hcmconnect.delivery.BrakeState;
import io.hcmconnect.spi.changes.KeyedState;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The sole right to run one feed, and the writing side of its state. For one thread. */
public final class FeedLease implements AutoCloseable {
    private static final Duration RECEIPTS_LAST = Duration.ofDays(400);
    private static final int LATEST_RECEIPTS = 100;

    private final Database database;
    private final FileLocks locks;
    private final List<FileLock> held = new ArrayList<>();
    private final long feed;
    private final String name;
    private Optional<StoredLedger> ledger = Optional.empty();
    private long run;

    FeedLease(Path file, String name, FileLocks shared, Consumer<Database> prepare) {
        database = new Database(file);
        locks = shared.share();
        this.name = name;
        try {
            prepare.accept(database);
            database.update("insert or ignore into feed (name) values (?)", name);
            feed = database.number("select id from feed where name = ?", name);
            held.add(locks.feed(feed).orElseThrow(() -> new RunInProgressException(name, file)));
            database.transaction(this::noticeOldCopy);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private void noticeOldCopy() {
        long known = database.number("select coalesce(max(id), 0) from run where feed = ?", feed);
        Long latest = locks.latestRuns().get(FileLocks.nameHash(name));
        if (latest == null ? shouldBeInLockFile() : latest > known) {
            FeedPosition position = position();
            restart(position.with(position.compared()
                    .atBest(known == 0 ? ReconciliationState.Trust.LOST : ReconciliationState.Trust.RESTORED)));
            // Each of the feed's targets may have been told things since, and must get everything when its turn comes.
            database.update(
                    "update ledger set hash = '', digest = ''"
                            + " where not announcement and target in (select id from target where feed = ?)",
                    feed);
        }
    }

    /**
     * A state file that comes without its lock file, as a backup does on a new machine, may be of any age. A file of format
     * 1 is the exception, since its lock file was empty. It has no mapping.
     */
    private boolean shouldBeInLockFile() {
        return position().compared().mapping().isPresent()
                && database.number("select exists (select 1 from run where feed = ? and status = 'COMPLETE')", feed)
                        > 0;
    }

    public FeedPosition position() {
        return database.list(RowMapper::position, "select * from feed where id = ?", feed)
                .get(0);
    }

    /** The position for a run to this target. What the brake knows of one target says nothing of another. */
    public FeedPosition position(TargetIdentity target) {
        if (!isAnotherTarget(target)) {
            return position();
        }
        BrakeState whenLeft = find(target)
                .map(id -> database.list(
                                row -> BrakeState.parse(row.getString(1)), "select brake from target where id = ?", id)
                        .get(0))
                .orElse(BrakeState.EMPTY);
        // Its holds have lapsed. Otherwise approving a run to one target could release changes to another.
        return position().with(new BrakeState(whenLeft.recent(), List.of(), whenLeft.exportedRows()));
    }

    /** The feed's {@link KeyedState} as of its cursor. */
    public Map<String, String> keyedState() {
        return database.list(row -> RowMapper.map(row.getString(1)), "select keyed from feed where id = ?", feed)
                .get(0);
    }

    /** Whether the last run went to another target. */
    public boolean isAnotherTarget(TargetIdentity target) {
        List<Long> current = database.list(
                row -> row.getLong(1), "select target from feed where id = ? and target is not null", feed);
        return !current.isEmpty() && !find(target).equals(Optional.of(current.get(0)));
    }

    /** The ledger of a target, for a run that stores nothing. */
    public StoredLedger peek(TargetIdentity target) {
        return new StoredLedger(database, find(target).orElse(-1L));
    }

    /** Makes a target the feed's current one, in one step with the position that says so, and gives its ledger. */
    public StoredLedger open(TargetIdentity target, FeedPosition position, Map<String, String> keyedState) {
        database.transaction(() -> {
            if (find(target).isEmpty()) {
                database.update("insert into target (feed) values (?)", feed);
            }
            long id = find(target).orElseThrow();
            database.update(
                    "update target set identity = ?, source = ? where id = ?", target.target(), target.source(), id);
            database.update(
                    "update target set brake = feed.brake from feed where feed.id = ? and target.id = feed.target",
                    feed);
            database.update("update feed set target = ? where id = ?", id, feed);
            RowMapper.write(database, feed, position, keyedState);
        });
        ledger = Optional.of(peek(target));
        return ledger.get();
    }

    /** A ledger of format 1 has no identity, and belongs to the first target that asks. */
    private Optional<Long> find(TargetIdentity target) {
        return database
                .list(
                        row -> row.getLong(1),
                        "select id from target where feed = ?1 and (identity is null or identity = ?2 and (source = ?3 or not ?4))"
                                + " order by source = ?3 desc, id = (select target from feed where id = ?1) desc",
                        feed,
                        target.target(),
                        target.source(),
                        target.perSource())
                .stream()
                .findFirst();
    }

    /** Stores the first receipt of a run, and gives the run's number. */
    public long begin(Receipt receipt) {
        database.transaction(() -> {
            // A number is never used twice, even after a restore: it may be in the name of a file.
            long used = locks.latestRuns().values().stream().max(Long::compare).orElse(0L);
            run = Math.max(used, database.number("select coalesce(max(id), 0) from run")) + 1;
            locks.run(run).ifPresent(held::add);
            RowMapper.write(database, feed, run, receipt);
            prune(receipt.started().minus(RECEIPTS_LAST));
        });
        database.transaction(() -> locks.editLatestRuns(runs -> runs.put(FileLocks.nameHash(name), run)));
        return run;
    }

    /**
     * Removes old receipts. The first stays, as flows count from its date, and so does what shows the feed's health. The
     * latest stay whatever their age, so that a clock that has jumped cannot erase them.
     */
    private void prune(Instant before) {
        database.update("""
                delete from run where feed = ?1
                  and id > (select min(id) from run where feed = ?1)
                  and id < (select id from run where feed = ?1 and started >= ?2 order by id limit 1)
                  and id < (select id from run where feed = ?1 order by id desc limit 1 offset ?3)
                  and id not in (select id from run where feed = ?1 and %s order by id desc limit 2)""".formatted(StateSchema.ADVANCING), feed, before, LATEST_RECEIPTS - 1);
    }

    /** Stores the receipt and the brake's memory so far, with the ledger's edits unless those are staged. */
    public void save(Receipt receipt, BrakeState brake) {
        database.transaction(() -> {
            database.update("update feed set brake = ? where id = ?", brake.text(), feed);
            ledger.ifPresent(StoredLedger::write);
            RowMapper.write(database, feed, run, receipt);
        });
    }

    /** Stores a position that no delivery has led to, such as one that remembers what the brake holds. */
    public void restart(FeedPosition position) {
        RowMapper.write(database, feed, position, keyedState());
    }

    /** Makes the next run a new baseline. The watermark and the period stay until then, as they say which period is due. */
    public void dropCursor() {
        FeedPosition last = position();
        restart(new FeedPosition(
                last.fingerprint(),
                last.since(),
                Optional.empty(),
                last.watermark(),
                last.period(),
                last.compared().owed(),
                last.brake()));
    }

    /**
     * Stores, in one step, everything that was delivered and the position that it leads to.
     *
     * @param checkpoint whether the cursor has caught up with what this run delivered
     */
    public void commit(Receipt receipt, FeedPosition position, Map<String, String> keyedState, boolean checkpoint) {
        database.transaction(() -> {
            ledger.orElseThrow().publish();
            if (checkpoint) {
                ledger.orElseThrow().settle(run);
            }
            RowMapper.write(database, feed, position, keyedState);
            RowMapper.write(database, feed, run, receipt);
        });
    }

    @Override
    public void close() {
        try (locks;
                database) {
            held.forEach(locks::release);
        }
    }
}
