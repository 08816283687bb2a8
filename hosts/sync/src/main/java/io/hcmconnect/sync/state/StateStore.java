package io.hcmconnect.sync.state;

import static io.hcmconnect.spi.SupportedFor.Audience.CLIENTS;
import static io.hcmconnect.spi.SupportedFor.Audience.NOBODY;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.Orphan;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.file.PrivateFile;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.SupportedFor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * One SQLite file with the state of any number of named feeds. It holds keys, employee IDs, hashes and reasons, and no
 * records. Safe for many threads and processes; reading never waits for a run.
 */
@SupportedFor(CLIENTS)
public final class StateStore implements AutoCloseable {
    private static final String FEED = "feed = (select id from feed where name = ?)";
    private static final String TARGET = "target = (select target from feed where name = ?)";
    private static final String HELD = " where " + TARGET + " and recheck is not null and status = 'HELD'";
    private static final String PARKED = " where " + TARGET
            + " and recheck is not null and (status = 'PARKED' or status = 'IN_DOUBT' and reason <> '')";

    private final Path file;
    private final Database database;
    private final FileLocks locks;
    private final Consumer<Database> prepareLease;
    private boolean closed;

    private StateStore(Path file, Database database, FileLocks locks, Consumer<Database> prepareLease) {
        this.file = file;
        this.database = database;
        this.locks = locks;
        this.prepareLease = prepareLease;
    }

    /**
     * Makes the file if it is missing, readable by its owner alone.
     *
     * @throws ConnectorException of kind {@code INVALID} if it cannot be made, is not a state file, or is a newer one
     */
    public static StateStore open(Path path) {
        return open(path, database -> {});
    }

    /** @param prepareLease is given each lease's connection, before the lease uses it */
    static StateStore open(Path path, Consumer<Database> prepareLease) {
        try {
            PrivateFile.create(path);
            Path file = path.toRealPath();
            if (!Files.isRegularFile(file)) {
                throw StateSchema.foreign(path);
            }
            Database database = new Database(file);
            try {
                StateSchema.prepare(database, file);
                return new StateStore(
                        file,
                        database,
                        FileLocks.open(file.resolveSibling(file.getFileName() + "-lock")),
                        prepareLease);
            } catch (IOException | RuntimeException e) {
                database.close();
                throw e;
            }
        } catch (IOException e) {
            throw ConnectorException.invalid(
                    "Cannot use the state file %s: %s.".formatted(path, FileFailure.reason(e)));
        }
    }

    /** Where a host keeps the files that belong with this state. It is made by whoever first needs it. */
    @SupportedFor(NOBODY)
    public Path folder() {
        return file.resolveSibling(file.getFileName() + "-files");
    }

    /** The feeds that have run, in alphabetical order. */
    public synchronized List<String> names() {
        return database.list(
                row -> row.getString(1),
                "select name from feed where exists (select 1 from run where feed = feed.id) order by name");
    }

    /** What each feed reads, by the feed's name, where that has been {@linkplain #noteSource noted}. */
    @SupportedFor(NOBODY)
    public synchronized Map<String, String> sources() {
        return database
                .list(
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        "select name, source from feed where source <> ''")
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Vouches for state that was loaded from elsewhere, which would otherwise look like a backup without its lock file. */
    synchronized void noteLatestRun(String name, long run) {
        database.transaction(() -> locks.editLatestRuns(runs -> runs.put(FileLocks.nameHash(name), run)));
    }

    /** @param source empty to forget it */
    @SupportedFor(NOBODY)
    public synchronized void noteSource(String name, String source) {
        database.update(
                "insert into feed (name, source) values (?1, ?2) on conflict (name) do update set source = ?2",
                name,
                source);
    }

    /**
     * Gives a feed's state another name. Of what was known under that name, only the receipts are kept.
     *
     * @throws RunInProgressException if either is being run
     */
    @SupportedFor(NOBODY)
    public synchronized void rename(String from, String to) {
        try (FeedLease ignored = lease(from);
                FeedLease alsoIgnored = lease(to)) {
            database.transaction(() -> {
                database.update("update run set " + FEED + " where " + FEED, from, to);
                // The next new feed can get the freed ID, and would take these entries for its own.
                database.update("delete from ledger where target in (select id from target where " + FEED + ")", to);
                database.update("delete from target where " + FEED, to);
                database.update("delete from feed where name = ?", to);
                database.update("update feed set name = ? where name = ?", to, from);
            });
            database.transaction(() ->
                    locks.editLatestRuns(runs -> Optional.ofNullable(runs.remove(FileLocks.nameHash(from)))
                            .ifPresent(latest -> runs.put(FileLocks.nameHash(to), latest))));
        }
    }

    @SupportedFor(NOBODY)
    public synchronized FeedPosition position(String name) {
        return database.list(RowMapper::position, "select * from feed where name = ?", name).stream()
                .findFirst()
                .orElse(FeedPosition.NONE);
    }

    /**
     * A page of one feed's receipts, newest first.
     *
     * @param before the last run of the page before, or {@link Long#MAX_VALUE} for the first page
     */
    public synchronized List<Receipt> runs(String name, long before, int limit) {
        return receipts("where name = ? and run.id < ? order by run.id desc limit ?", name, before, limit);
    }

    /** The same for all feeds together. */
    public synchronized List<Receipt> runs(long before, int limit) {
        return receipts("where run.id < ? order by run.id desc limit ?", before, limit);
    }

    public synchronized Optional<Receipt> run(long run) {
        return receipts("where run.id = ?", run).stream().findFirst();
    }

    /** The latest run that has ended and was no re-send or retry, however many of those have followed. */
    public synchronized Optional<Receipt> lastAdvance(String name) {
        return receipts("where name = ? and " + StateSchema.ADVANCING + " order by run.id desc limit 2", name).stream()
                .filter(receipt -> receipt.status() != Receipt.Status.RUNNING)
                .findFirst();
    }

    /** The latest such run that was complete. */
    @SupportedFor(NOBODY)
    public synchronized Optional<Receipt> lastSuccess(String name) {
        return receipts(
                        "where name = ? and " + StateSchema.ADVANCING
                                + " and run.status = 'COMPLETE' order by run.id desc limit 1",
                        name)
                .stream()
                .findFirst();
    }

    /** When the feed's first run began, however it ended. */
    public synchronized Optional<Instant> firstRun(String name) {
        return receipts("where name = ? order by run.id limit 1", name).stream()
                .findFirst()
                .map(Receipt::started);
    }

    /** What is known of a key, or of the keys of the employee with this ID. Empty if no run has read any. */
    public synchronized List<KeyState> why(String name, String keyOrEmployeeId) {
        return database.list(
                RowMapper::keyState,
                "select * from ledger where " + TARGET + " and announcement in (0, 1) and key = ?"
                        + " union select * from ledger indexed by ledger_employee where " + TARGET
                        + " and employee = ? order by key, announcement",
                name,
                keyOrEmployeeId,
                name,
                keyOrEmployeeId);
    }

    /**
     * A page of what is parked, or was sent with an unknown outcome: records by key, and then announcements.
     *
     * @param after the last of the page before, or empty for the first page
     */
    public synchronized List<KeyState> parked(String name, Optional<KeyState> after, int limit) {
        return page(PARKED, name, after, limit);
    }

    /** The same for what the brake holds. A file that is held whole has no such keys. */
    public synchronized List<KeyState> held(String name, Optional<KeyState> after, int limit) {
        return page(HELD, name, after, limit);
    }

    public synchronized long heldCount(String name) {
        return database.number("select count(*) from ledger" + RecheckIndex.USE + HELD, name);
    }

    /** The latest held run, for as long as the brake holds anything. */
    public synchronized Optional<Receipt> awaitingApproval(String name) {
        return position(name).brake().holds().isEmpty()
                ? Optional.empty()
                : receipts("where name = ? and run.status = 'HELD' order by run.id desc limit 1", name).stream()
                        .findFirst();
    }

    private List<KeyState> page(String selection, String name, Optional<KeyState> after, int limit) {
        long target = database.number("select coalesce(max(target), -1) from feed where name = ?", name);
        return database.list(
                RowMapper::keyState,
                "select * from ledger" + RecheckIndex.forPages(database, target) + selection
                        + " and (announcement, key) > (?, ?) order by announcement, key limit ?",
                name,
                after.map(last -> last.announcement() ? 1 : 0).orElse(-1),
                after.map(KeyState::key).orElse(""),
                limit);
    }

    /** Gives each key that a later run will read again, such as a parked one, and says how many there are. */
    @SupportedFor(NOBODY)
    public synchronized long forEachOwedKey(String name, Consumer<String> action) {
        String owed = " from ledger" + RecheckIndex.USE + " where " + TARGET
                + " and recheck is not null and key not glob '" + Orphan.KEY + "*'";
        database.scan(
                row -> {
                    action.accept(row.getString(1));
                    return true;
                },
                "select key" + owed,
                name);
        return database.number("select count(*)" + owed, name);
    }

    public synchronized long parkedCount(String name) {
        return database.number("select count(*) from ledger" + RecheckIndex.USE + PARKED, name);
    }

    /**
     * Takes the right to run a feed. It is for the delivery loop; hosts call that.
     *
     * @throws RunInProgressException if somebody has it
     */
    @SupportedFor(NOBODY)
    public FeedLease lease(String name) {
        return new FeedLease(file, name, locks, prepareLease);
    }

    /** Stores the receipt of a run that ended before it could begin, and gives it with its number. */
    @SupportedFor(NOBODY)
    public Receipt record(Receipt ended) {
        try (FeedLease lease = lease(ended.name())) {
            return ended.with(lease.begin(ended), ended.status());
        }
    }

    @SupportedFor(NOBODY)
    public synchronized FileNumber fileNumber(String name) {
        return database
                .list(row -> FileNumber.parse(row.getString(1)), "select file_number from feed where name = ?", name)
                .stream()
                .findFirst()
                .orElse(FileNumber.next(1));
    }

    /** Only for the run that holds the feed's lease. */
    @SupportedFor(NOBODY)
    public synchronized void noteFileNumber(String name, FileNumber number) {
        database.update("update feed set file_number = ? where name = ?", number.text(), name);
    }

    /** The file that defines a feed, where that has been {@linkplain #noteFile noted}. */
    @SupportedFor(NOBODY)
    public synchronized Optional<Path> file(String name) {
        return database
                .list(row -> row.getString(1), "select file from feed where name = ? and file <> ''", name)
                .stream()
                .findFirst()
                .map(file::resolveSibling);
    }

    /** It is kept relative to the state file, so that a folder can be moved or copied with its state. */
    @SupportedFor(NOBODY)
    public synchronized void noteFile(String name, Path realPath) {
        Path folder = Objects.requireNonNull(file.getParent());
        Path kept = Objects.equals(folder.getRoot(), realPath.getRoot()) ? folder.relativize(realPath) : realPath;
        database.update(
                "insert into feed (name, file) values (?1, ?2) on conflict (name) do update set file = ?2",
                name,
                kept.toString());
    }

    private List<Receipt> receipts(String clauses, Object... values) {
        return database.list(RowMapper::receipt, RowMapper.RECEIPTS + clauses, values).stream()
                .map(receipt -> receipt.status() == Receipt.Status.RUNNING && !locks.isAlive(receipt.run())
                        ? ended(receipt.run())
                        : receipt)
                .toList();
    }

    /** Reads it again, as the run may have ended in good order a moment ago. */
    private Receipt ended(long run) {
        Receipt last = database.list(RowMapper::receipt, RowMapper.RECEIPTS + "where run.id = ?", run)
                .get(0);
        return last.status() != Receipt.Status.RUNNING ? last : last.with(run, Receipt.Status.DIED);
    }

    /** Runs that are under way go on. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            try (locks) {
                database.close();
            }
        }
    }
}
