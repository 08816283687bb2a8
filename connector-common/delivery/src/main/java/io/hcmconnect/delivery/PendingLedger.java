package io.hcmconnect.delivery;

import io.hcmconnect.engine.path.Selection;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * A ledger of only the keys that must be read again, small enough to live in a cursor. It cannot tell what the target
 * holds, so it goes with {@link DeliveryPolicy.Rule#PARTIAL_LEDGER}.
 */
public final class PendingLedger implements Ledger {
    private final NavigableMap<String, LedgerEntry> entries = new TreeMap<>();
    private final FieldNames fieldNames = FieldNames.untracked();

    public PendingLedger(Collection<LedgerEntry> pending) {
        pending.forEach(this::put);
    }

    /** Without their reasons, which the caller has been told. */
    public List<LedgerEntry> entries(DeliveryPolicy policy) {
        return entries.values().stream()
                .map(entry -> entry.stamped(entry.status(), "", policy))
                .toList();
    }

    @Override
    public Optional<LedgerEntry> get(Id id) {
        return Optional.ofNullable(id.announcement() ? null : entries.get(id.key()));
    }

    /** The entries are stored with the cursor or not at all, so none can be ahead of it. */
    @Override
    public void put(LedgerEntry entry) {
        if (entry.state().announcement()) {
            return;
        } else if (entry.recheck() == LedgerEntry.Recheck.NEVER
                || entry.recheck() == LedgerEntry.Recheck.UNLESS_CHECKPOINT) {
            entries.remove(entry.state().key());
        } else {
            entries.put(entry.state().key(), entry);
        }
    }

    @Override
    public FieldNames fieldNames() {
        return fieldNames;
    }

    @Override
    public List<String> keys(Selection selection, long run, Optional<String> after) {
        return selection == Selection.RECORDS_TO_RECHECK
                ? List.copyOf(after.map(key -> entries.tailMap(key, false))
                        .orElse(entries)
                        .keySet())
                : List.of();
    }

    @Override
    public long countInTarget(Predicate<FieldSet> test, long enough) {
        return 0;
    }

    @Override
    public long countPlaces(Predicate<FieldSet> test, long enough) {
        return 0;
    }

    @Override
    public void forEachClaim(BiConsumer<String, Places> keyAndPlaces) {
        entries.forEach((key, entry) -> keyAndPlaces.accept(key, entry.places()));
    }
}
