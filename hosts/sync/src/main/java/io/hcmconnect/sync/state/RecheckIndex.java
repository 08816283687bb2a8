package io.hcmconnect.sync.state;

/**
 * The index of the entries that are to be read again. Each entry passes through it while it is sent, so it is in the order
 * of the rows. In that of the keys, which is random, each batch would rewrite a page for each of its keys.
 */
final class RecheckIndex {
    static final String USE = " indexed by ledger_recheck";

    private static final int MAX_SORTED = 10_000;

    private RecheckIndex() {}

    /**
     * The clause for reading a page of such entries by key. A few are sorted anew for each page. For many, that would cost
     * more than to go through all of the target's keys once.
     */
    static String forPages(Database database, long target) {
        long due = database.number(
                "select count(*) from (select 1 from ledger" + USE
                        + " where target = ? and recheck is not null limit ?)",
                target,
                MAX_SORTED);
        return due < MAX_SORTED ? USE : " indexed by sqlite_autoindex_ledger_1";
    }
}
