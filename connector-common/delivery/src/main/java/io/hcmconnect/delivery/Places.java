package io.hcmconnect.delivery;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Where one record is in a target.
 *
 * @param locators by the hash of each {@linkplain TargetMessage#places place}
 * @param givenUp whether the record no longer belongs there, though the target still has it. It is then no other record's rival.
 */
public record Places(Map<String, String> locators, boolean givenUp) {
    public static final Places NONE = new Places(Map.of(), false);

    /** 64 bits tell the places of one target apart. */
    private static final int DIGITS = 16;

    private static final String GIVEN_UP = "-";

    public Places {
        locators = Map.copyOf(locators);
        givenUp &= !locators.isEmpty();
    }

    static Places of(TargetMessage message) {
        Map<String, String> locators = new HashMap<>();
        message.places()
                .forEach((place, locator) ->
                        locators.put(ContentHash.ofTexts(List.of(place)).substring(0, DIGITS), locator));
        return new Places(locators, false);
    }

    /** Reads what {@link #text} wrote. */
    public static Places parse(String text) {
        if (text.isEmpty()) {
            return NONE;
        }
        boolean givenUp = text.startsWith(GIVEN_UP);
        Map<String, String> locators = new HashMap<>();
        for (String line : text.substring(givenUp ? GIVEN_UP.length() : 0).split("\n")) {
            locators.put(line.substring(0, DIGITS), line.substring(DIGITS));
        }
        return new Places(locators, givenUp);
    }

    /** A line for each place, with its hash and then its locator. */
    public String text() {
        StringJoiner lines = new StringJoiner("\n", givenUp ? GIVEN_UP : "", "");
        new TreeMap<>(locators).forEach((hash, locator) -> lines.add(hash + locator));
        return lines.toString();
    }

    Set<String> hashes() {
        return locators.keySet();
    }

    Set<String> claimed() {
        return givenUp ? Set.of() : hashes();
    }

    public boolean isEmpty() {
        return locators.isEmpty();
    }

    Places abandoned() {
        return new Places(locators, true);
    }
}
