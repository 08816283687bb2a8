package io.hcmconnect.delivery;

import java.util.Collections;
import java.util.List;

/**
 * Remembers which fields a record has left in a place, for the next one that is written there. Say that a contractor's
 * account is disabled with its email address, and taken over by an employee who has none. A target that merges would
 * keep that address, unless it is told to clear it.
 *
 * <p>Each place has an entry of its own in the ledger. Like an announcement's, no read of records goes through it.
 */
record PlaceMemory(Ledger ledger) {

    /** Notes what stays behind in the places that a record claims no longer, and says whether there are any. */
    boolean noteVacated(LedgerEntry before, LedgerEntry after) {
        if (before.places().equals(after.places()) || !before.copy().present()) {
            return false;
        }
        List<String> vacated = before.places().claimed().stream()
                .filter(place -> !after.places().claimed().contains(place))
                .toList();
        vacated.forEach(place -> note(place, before.copy().fields()));
        return !vacated.isEmpty();
    }

    /**
     * Notes a row without a key that is on its way. Its successor is read before anybody knows that it has gone. The row's
     * own entry lasts only while the source has the row, so one of its places stands for it in the brake's counts.
     *
     * @param arrived whether it has surely replaced what was there
     */
    void noteKeyless(LedgerEntry row, boolean arrived) {
        if (row.state().key().startsWith(Ledger.CONTENT_KEY)) {
            for (String place : row.places().claimed()) {
                if (arrived) {
                    boolean counts = place.equals(Collections.min(row.places().claimed()));
                    put(
                            place,
                            counts ? TargetCopy.UNKNOWN : TargetCopy.ABSENT,
                            row.copy().fields());
                } else {
                    note(place, row.copy().fields());
                }
            }
        }
    }

    private void note(String place, FieldSet fields) {
        TargetCopy known = ledger.get(idOf(place)).map(LedgerEntry::copy).orElse(TargetCopy.ABSENT);
        if (!fields.without(known.fields()).isEmpty()) {
            put(place, known, known.fields().union(fields));
        }
    }

    private void put(String place, TargetCopy copy, FieldSet fields) {
        ledger.put(LedgerEntry.unread(idOf(place), copy.withFields(fields)));
    }

    /** The fields that may have a value in any of the places. */
    FieldSet fieldsAt(Places places) {
        return places.hashes().stream()
                .flatMap(place -> ledger.get(idOf(place)).stream())
                .map(entry -> entry.copy().fields())
                .reduce(FieldSet.NONE, FieldSet::union);
    }

    private static Ledger.Id idOf(String place) {
        return new Ledger.Id(Ledger.PLACE_KEY + place, true);
    }
}
