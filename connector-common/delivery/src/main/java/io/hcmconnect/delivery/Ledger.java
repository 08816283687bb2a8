package io.hcmconnect.delivery;

import io.hcmconnect.spi.result.Change;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** What one target has been told, key by key. A run sees its own edits at once. For one thread. */
public interface Ledger {
    /** What an entry is about: a key's record, or its announcement. */
    record Id(String key, boolean announcement) {
        public static Id of(Change change) {
            return new Id(change.key(), change.kind() == Change.Kind.ANNOUNCEMENT);
        }

        public static Id record(String key) {
            return new Id(key, false);
        }
    }

    /** Starts a key that is made from the content of a record that has none. */
    String CONTENT_KEY = "#";

    /** Starts the key of an entry about a place in the target. */
    String PLACE_KEY = "#place-";

    /** Which keys to go through. "Unread" means that the run has not stamped the entry. */
    enum Selection {
        RECORDS_TO_RECHECK,
        ANNOUNCEMENTS_TO_RECHECK,
        UNREAD,
        /** Those of the unread that the target may hold, or that claim a place there. */
        UNREAD_IN_TARGET,
        /** The entries of {@link #UNREAD_IN_TARGET} whose key is made from content. */
        UNREAD_CONTENT,
        /** Those of the unread whose delete was delivered. */
        UNREAD_DELETED
    }

    Optional<LedgerEntry> get(Id id);

    void put(LedgerEntry entry);

    /** The numbers behind the entries' field sets. The ledger stores them with the entries. */
    FieldNames fieldNames();

    /** The next few hundred keys after the given one, in order; none at the end. */
    List<String> keys(Selection selection, long run, Optional<String> after);

    /** How many records the target may hold whose fields pass a test. Counting may stop once there are enough. */
    long countInTarget(Predicate<FieldSet> test, long enough);

    /** The same for the places to which rows without a key were written, whether or not the source still has them. */
    long countPlaces(Predicate<FieldSet> test, long enough);

    /** Gives each key that has places, with those. The consumer must not use the ledger. */
    void forEachClaim(BiConsumer<String, Places> keyAndPlaces);
}
