package io.hcmconnect.flows.definition;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The names that a calculation reads, such as {@code today}, {@code params.leadDays} and {@code change.event}. They tell
 * what its value can change with.
 */
public record ReferencedNames(Set<String> names) {
    private static final Pattern TEXT = Pattern.compile("'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"");

    /** A name with its first field, unless that is a function. */
    private static final Pattern NAME =
            Pattern.compile("(?<![\\p{L}\\p{N}_.])[\\p{L}_][\\p{L}\\p{N}_]*+(?!\\s*\\()(?:\\.\\w++(?!\\s*\\())?");

    /** Text, a path's condition, a name in backticks, or else a path without a final function. */
    private static final Pattern PATH = Pattern.compile(TEXT
            + "|\\[[\\w/]+=[^\\]]*]|record\\.`(?<column>[^`]*)`"
            + "|(?<![\\p{L}\\p{N}_.])(?:record\\.)?(?<path>%1$s(?:[./]%1$s)*+)"
                    .formatted("[\\p{L}_][\\p{L}\\p{N}_]*+(?!\\s*\\()"));

    private static final Pattern CONSTANT = Pattern.compile("true|false|null|in|params\\.\\w+");
    private static final Pattern DAILY =
            Pattern.compile("today|params\\.(effectiveDate|window\\w+Date|period(Start|End)?)");
    private static final Pattern MOMENTARY = Pattern.compile("now|params\\.window(Start|End)");
    private static final Pattern OF_THE_RUN = Pattern.compile("params\\.(run|runKind|sequence)");
    private static final Pattern OF_THE_EVENT =
            Pattern.compile("change\\.(event|effectiveDate|changed|previous|undoes)");

    private static final Predicate<String> PASSING = Pattern.compile(
                    DAILY + "|" + MOMENTARY + "|" + OF_THE_RUN + "|" + OF_THE_EVENT)
            .asMatchPredicate();

    public static ReferencedNames of(String calculation) {
        // A name in double quotes is a field's.
        String bare = calculation.strip().startsWith("\"")
                ? "record"
                : TEXT.matcher(calculation).replaceAll(" ");
        return new ReferencedNames(
                NAME.matcher(bare).results().map(MatchResult::group).collect(Collectors.toUnmodifiableSet()));
    }

    /** Each path in a calculation that may lead into the record, to its full depth. */
    public static Stream<List<String>> paths(String calculation) {
        List<List<String>> paths = new ArrayList<>();
        for (Matcher found = PATH.matcher(calculation); found.find(); ) {
            Optional.ofNullable(found.group("column")).map(List::of).ifPresent(paths::add);
            Optional.ofNullable(found.group("path"))
                    .map(path -> List.of(path.split("[./]", -1)))
                    .ifPresent(paths::add);
        }
        return paths.stream();
    }

    /**
     * Whether it only stamps a message with when or why that was sent, as {@code today} and {@code change.event} do. A new
     * stamp is no reason to send a record again. {@code endDate > today} is no stamp, since it reads the record.
     */
    public boolean isStamp() {
        return names.stream().anyMatch(PASSING) && names.stream().allMatch(PASSING.or(CONSTANT.asMatchPredicate()));
    }

    public boolean readsTheRecord() {
        return !names.stream().allMatch(CONSTANT.asMatchPredicate());
    }

    public boolean changesDaily() {
        return names.stream().anyMatch(DAILY.asMatchPredicate());
    }

    public boolean changesWithEachRun() {
        return names.stream().anyMatch(MOMENTARY.asMatchPredicate());
    }

    /** Whether it looks at what has happened, as against what the record is. */
    public boolean readsTheEvent() {
        return names.contains("change.kind") || names.stream().anyMatch(OF_THE_EVENT.asMatchPredicate());
    }

    /** Whether it reads what names a record: its key or its employee's ID. */
    public boolean readsTheIdentity() {
        return names.contains("change.key") || names.contains("change.employeeId");
    }
}
