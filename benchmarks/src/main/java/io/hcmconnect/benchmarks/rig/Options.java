package io.hcmconnect.benchmarks.rig;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The command line of {@code benchmarks/run}.
 *
 * @param patterns none for everything
 */
public record Options(List<String> patterns, Set<String> flags, OptionalInt records, OptionalInt rounds) {
    private static final Set<String> FLAGS = Set.of("--quick", "--list", "--keep", "--no-build");
    private static final String RECORDS = "--records=";
    private static final String ROUNDS = "--rounds=";

    /** An unknown option passes for a pattern, which then matches nothing. */
    public static Options parse(List<String> words) {
        Predicate<String> isSize = word -> word.matches(RECORDS + "[1-9]\\d{0,4}000");
        Predicate<String> isRounds = word -> word.matches(ROUNDS + "[1-9]\\d?");
        return new Options(
                words.stream()
                        .filter(isSize.or(isRounds).or(FLAGS::contains).negate())
                        .toList(),
                words.stream().filter(FLAGS::contains).collect(Collectors.toUnmodifiableSet()),
                number(words, isSize),
                number(words, isRounds));
    }

    private static OptionalInt number(List<String> words, Predicate<String> isOption) {
        return words.stream()
                .filter(isOption)
                .mapToInt(word -> Integer.parseInt(word.substring(word.indexOf('=') + 1)))
                .findFirst();
    }

    public boolean has(String flag) {
        return flags.contains(flag);
    }

    public boolean wants(String row) {
        return patterns.isEmpty() || patterns.stream().anyMatch(row::contains);
    }
}
