package io.hcmconnect.engine.text;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.spi.SupportedFor;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the name that the user probably meant. */
@SupportedFor(CONNECTORS)
public final class Spelling {
    private static final int MAX_WHOLE = 50;
    private static final int MAX_OF_MANY = 20;
    private static final int LONGEST_COMPARED = 200;

    private Spelling() {}

    /** The known name at the least distance, ignoring case and punctuation; empty if none is at all alike. */
    private static Optional<String> nearest(String name, Collection<String> known) {
        String wanted = plain(name);
        return known.stream()
                .filter(candidate -> alike(wanted, plain(candidate)))
                .min(Comparator.comparingInt((String candidate) -> distance(wanted, plain(candidate)))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** {@code " Did you mean 'x'?"}, or nothing. */
    public static String suggestion(String name, Collection<String> known) {
        return nearest(name, known).map(near -> " Did you mean '" + near + "'?").orElse("");
    }

    /** All of the names, as the one that is wanted may be the last. Of very many, the first few and how many more there are. */
    public static String list(Collection<String> names) {
        if (names.size() <= MAX_WHOLE) {
            return String.join(", ", names);
        }
        return names.stream().limit(MAX_OF_MANY).collect(Collectors.joining(", ")) + " and "
                + (names.size() - MAX_OF_MANY) + " more";
    }

    /** As {@link #list}, for an object's fields: if some are left out, it says where to find them. */
    public static String fields(Collection<String> names) {
        return list(names) + (names.size() > MAX_WHOLE ? " (see hcm describe)" : "");
    }

    private static boolean alike(String wanted, String candidate) {
        return (wanted.length() > 2 && candidate.contains(wanted))
                || distance(wanted, candidate) <= Math.max(wanted.length(), candidate.length()) / 2;
    }

    private static String plain(String name) {
        String plain =
                name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
        return plain.substring(0, Math.min(plain.length(), LONGEST_COMPARED));
    }

    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
