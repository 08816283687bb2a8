package io.hcmconnect.sync.state;

import io.hcmconnect.delivery.Ledger;
import io.hcmconnect.delivery.LedgerEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads one target's entries by key. A query costs several times as much as a row, and a source mostly gives its records
 * in the same order each time, which is that of the rows. So each query also takes the rows that follow, and takes more of
 * them for as long as they turn out to be wanted.
 */
final class EntryReader {
    private static final int MAX_ROWS = 256;

    /** The plus keeps SQLite from going through all of the target's rows by its index. */
    private static final String WITH_FOLLOWING = """
            select following.* from ledger asked cross join ledger following
            where asked.target = ?1 and asked.announcement = ?2 and asked.key = ?3
              and following.rowid between asked.rowid and asked.rowid + ?4 - 1 and +following.target = ?1""";

    private final Database database;
    private final long target;
    private final Map<Ledger.Id, LedgerEntry> ahead = new HashMap<>();
    private int used;

    EntryReader(Database database, long target) {
        this.database = database;
        this.target = target;
    }

    Optional<LedgerEntry> read(Ledger.Id id) {
        if (!ahead.containsKey(id)) {
            int rows = Math.min(MAX_ROWS, 2 * Math.max(used, 1));
            List<LedgerEntry> found =
                    database.list(RowMapper::entry, WITH_FOLLOWING, target, id.announcement(), id.key(), rows);
            if (found.isEmpty()) {
                return Optional.empty();
            }
            forget();
            found.forEach(entry -> ahead.put(entry.id(), entry));
            used = 0;
        }
        used++;
        return Optional.ofNullable(ahead.remove(id));
    }

    /** To be called whenever the table changes. */
    void forget() {
        ahead.clear();
    }
}
