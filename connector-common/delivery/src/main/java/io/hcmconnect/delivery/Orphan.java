package io.hcmconnect.delivery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.result.Change;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a record has left at a place that it no longer has: a row that is gone from its list, or an old address. It has an
 * entry of its own in the ledger, and a {@link MappingStep} sees it as a delete.
 *
 * @param locator the {@linkplain TargetMessage#places locator} of its place
 * @param successors those of the places that the record has now
 */
public record Orphan(String locator, List<String> successors) {
    /** Starts its key. No source has such a key. */
    public static final String KEY = "#orphan-";

    private static final Pattern LEADING_ZEROS_AND_SPACES = Pattern.compile("(?<!\\d)0+|%20|\\s");

    /** The orphan that a change is about, if any. */
    public static Optional<Orphan> in(Change change) {
        return change.record()
                .filter(any -> change.key().startsWith(KEY))
                .map(JsonTrees::read)
                .map(json -> new Orphan(
                        json.path("locator").asText(),
                        json.path("successors")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList()));
    }

    static Orphan of(LedgerEntry orphan, Optional<LedgerEntry> owner) {
        return new Orphan(
                orphan.places().locators().getOrDefault(placeOf(orphan), ""),
                owner.map(LedgerEntry::places)
                        .filter(places -> !places.givenUp())
                        .map(places -> List.copyOf(places.locators().values()))
                        .orElse(List.of()));
    }

    /** Many targets take {@code users/Ann} and {@code users/ann} for one, so deleting the old would delete the new. */
    boolean looksLikeASuccessor() {
        return successors.stream().map(Orphan::withoutSpelling).anyMatch(withoutSpelling(locator)::equals);
    }

    private static String withoutSpelling(String locator) {
        return LEADING_ZEROS_AND_SPACES.matcher(locator).replaceAll("").toLowerCase(Locale.ROOT);
    }

    static Ledger.Id idOf(String place) {
        return Ledger.Id.record(KEY + place);
    }

    /** It goes by its owner's name, and has its owner's key for an address. */
    static LedgerEntry entry(LedgerEntry owner, String place, String locator) {
        return LedgerEntry.unread(
                        idOf(place), new TargetCopy(true, "", owner.state().key(), FieldSet.NONE, ""))
                .named(Optional.of(owner.state().name()))
                .claiming(new Places(Map.of(place, locator), true));
    }

    static Ledger.Id ownerOf(LedgerEntry orphan) {
        return Ledger.Id.record(orphan.copy().address());
    }

    static String placeOf(LedgerEntry orphan) {
        return orphan.state().key().substring(KEY.length());
    }

    Change asDelete(LedgerEntry orphan) {
        ObjectNode json = JsonTrees.object().put("locator", locator);
        successors.forEach(json.putArray("successors")::add);
        return new Change(
                orphan.state().key(),
                Change.Kind.DELETE,
                Optional.of(JsonTrees.write(json)),
                Optional.empty(),
                Optional.empty(),
                orphan.state().employeeId());
    }
}
