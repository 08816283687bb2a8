package io.hcmconnect.sync.state;

import io.hcmconnect.spi.changes.KeyedState;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The sole right to run one feed, and the writing side of its state. For one thread. */
public final class Lease implements AutoCloseable {
    private static final Duration RECEIPTS_LAST = Duration.ofDays(400);
    private static final int LATEST_RECEIPTS = 100;

    private final Database database;
    private final Locks locks;
    private final List<FileLock> held = new ArrayList<>();
    private final long feed;
    private final Ledger ledger;
    private long run;

    Lease(Path file, String name, Locks shared) {
        database = new Database(file);
        locks = shared.share();
        try {
            database.update("insert or ignore into feed (name) values (?)", name);
            feed = database.number("select id from feed where name = ?", name);
            held.add(locks.feed(feed).orElseThrow(() -> new RunInProgressException(name, file)));
            ledger = new Ledger(database, feed);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public Position position() {
        return database.list(Rows::position, "select * from feed where id = ?", feed)
                .get(0);
    }

    /** The feed's {@link KeyedState} as of its cursor. */
    public Map<String, String> keyedState() {
        return database.list(row -> Rows.map(row.getString(1)), "select keyed from feed where id = ?", feed)
                .get(0);
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Stores the first receipt of a run, and gives the run's number. */
    public long begin(Receipt receipt) {
        database.transaction(() -> {
            run = database.number("select coalesce(max(id), 0) + 1 from run");
            locks.run(run).ifPresent(held::add);
            Rows.write(database, feed, run, receipt);
            prune(receipt.started().minus(RECEIPTS_LAST));
        });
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
                  and id not in (select id from run where feed = ?1 and %s order by id desc limit 2)""".formatted(Schema.ADVANCING), feed, before, LATEST_RECEIPTS - 1);
    }

    /** Stores the receipt so far, with the ledger's edits unless those are staged. */
    public void save(Receipt receipt) {
        database.transaction(() -> {
            ledger.write();
            Rows.write(database, feed, run, receipt);
        });
    }

    /** Stores a position that no delivery has led to, such as the start of a baseline. */
    public void restart(Position position) {
        Rows.write(database, feed, position, keyedState());
    }

    /**
     * Stores, in one step, everything that was delivered and the position that it leads to.
     *
     * @param checkpoint whether the cursor has caught up with what this run delivered
     */
    public void commit(Receipt receipt, Position position, Map<String, String> keyedState, boolean checkpoint) {
        database.transaction(() -> {
            ledger.publish();
            if (checkpoint) {
                ledger.settle(run);
            }
            Rows.write(database, feed, position, keyedState);
            Rows.write(database, feed, run, receipt);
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
