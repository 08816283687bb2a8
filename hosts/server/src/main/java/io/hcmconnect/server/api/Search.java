package io.hcmconnect.server.api;

import io.hcmconnect.server.http.HttpCall;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** A page of what matches the words that a call searches for. */
record Search(String text, long offset, int limit) {
    static Search of(HttpCall call) {
        return new Search(
                call.parameter("search").orElse("").strip().toLowerCase(Locale.ROOT),
                call.number("offset", 0, Integer.MAX_VALUE, 0),
                call.limit());
    }

    /**
     * @param words an item's name, and then its other texts
     * @param page makes the answer from the items on this page and the number of all that match
     */
    <T, P> P page(List<T> items, Function<T, List<String>> words, BiFunction<Stream<T>, Integer, P> page) {
        List<String> wanted = List.of(text.split("\\s+"));
        List<T> found = text.isEmpty()
                ? items
                : items.stream()
                        .filter(item -> wanted.stream()
                                .allMatch(String.join(" ", words.apply(item)).toLowerCase(Locale.ROOT)::contains))
                        .sorted(Comparator.comparingInt(
                                item -> rank(words.apply(item).get(0).toLowerCase(Locale.ROOT))))
                        .toList();
        return page.apply(found.stream().skip(offset).limit(limit), found.size());
    }

    /** Whether any of its words is in one of the texts. */
    boolean touches(String... texts) {
        return Stream.of(text.split(" +")).anyMatch(String.join(" ", texts).toLowerCase(Locale.ROOT)::contains);
    }

    private int rank(String name) {
        if (name.equals(text)) {
            return 0;
        } else if (name.startsWith(text)) {
            return 1;
        }
        return name.contains(text) ? 2 : 3;
    }
}
