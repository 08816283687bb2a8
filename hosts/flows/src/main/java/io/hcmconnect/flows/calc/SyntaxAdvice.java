package io.hcmconnect.flows.calc;

import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says what to write, to somebody who wrote a calculation as in SQL, a spreadsheet or a select list. */
final class SyntaxAdvice {
    private static final Pattern QUOTED =
            Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`");
    private static final Pattern SLASHED = Pattern.compile("(?<![\\w./])([A-Za-z_]\\w*+)(?:/[A-Za-z_]\\w*+)++");
    private static final Pattern QUOTED_DATE = Pattern.compile("(?<!date\\()['\"](\\d{4}-\\d\\d-\\d\\d)['\"]");

    private record Habit(Pattern pattern, String advice) {
        Habit(String pattern, String advice) {
            this(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), advice);
        }
    }

    private static final List<Habit> HABITS = List.of(
            new Habit("\\bif\\b|\\bcase\\s+when\\b", "write a choice as condition ? 'this' : 'that'"),
            new Habit("(?<![=!<>])=(?!=)|===", "write == to compare"),
            new Habit("\\sas\\s", "leave out 'as', since the field's name stands before its calculation"),
            new Habit("<>", "write != for <>"),
            new Habit("\\sand\\s", "write && for 'and'"),
            new Habit("\\sor\\s|(?<!\\|)\\|(?!\\|)", "write || for 'or'"),
            new Habit("(?<!&)&(?!&)", "write + to join text, and && for 'and'"),
            new Habit("\\sis\\s+(not\\s+)?null\\b", "write == null or != null"),
            new Habit("(?<!is )\\bnot[\\s(]", "write !(...) for 'not'"),
            new Habit("\\sin\\s*\\(", "write a list in square brackets, as in x in ['a', 'b']"),
            new Habit("\\slike\\s", "write x.startsWith('a'), x.endsWith('a') or x.contains('a') for 'like'"),
            new Habit("['\"]", "close each quote, and write \\' for an apostrophe in text"));

    /** Functions of SQL, spreadsheets and Java that go by another name here. */
    private static final List<Habit> OTHER_NAMES = List.of(
            new Habit("to_?upper(case)?|u(pper)?case", "x.upper()"),
            new Habit("to_?lower(case)?|l(ower)?case", "x.lower()"),
            new Habit("len(gth)?", "size(x)"),
            new Habit("concat(enate)?", "a + b"),
            new Habit("lpad|padStart", "x.padLeft(8, '0')"),
            new Habit("rpad|padEnd", "x.padRight(8)"),
            new Habit("nvl|ifnull|isnull", "coalesce(x, y)"),
            new Habit("replaceAll|regexp?_?replace", "x.replaceRegex('[^0-9]', '')"),
            new Habit("to_?char|text", "x.format(...)"),
            new Habit("vlookup|xlookup", "lookup('table', x).column"),
            new Habit("today|now", "today or now, without brackets"));

    private SyntaxAdvice() {}

    /** A further sentence, for a function that there is not. */
    static Optional<String> onOtherName(String function) {
        return OTHER_NAMES.stream()
                .filter(habit -> habit.pattern().matcher(function).matches())
                .map(habit -> " Write " + habit.advice() + ".")
                .findFirst();
    }

    /** For a calculation that cannot be parsed. */
    static Optional<String> onSyntax(String text) {
        String bare = QUOTED.matcher(text).replaceAll("x");
        List<String> advice = HABITS.stream()
                .filter(habit -> habit.pattern().matcher(bare).find())
                .map(Habit::advice)
                .toList();
        return Optional.of(String.join("; ", advice) + ".").filter(any -> !advice.isEmpty());
    }

    /** For a calculation that has a path with slashes, which CEL reads as a division. */
    static Optional<String> onPath(String text, Declarations names) {
        return SLASHED.matcher(QUOTED.matcher(text).replaceAll("x"))
                .results()
                .flatMap(path -> names.find(path.group(1)).stream()
                        .filter(first -> first.field().type() instanceof Structure)
                        .map(first -> "within a calculation, write %s for %s."
                                .formatted(dotted(path.group(), first.field()), path.group())))
                .findFirst();
    }

    /** For a calculation that uses quoted text as a date. */
    static Optional<String> onQuotedDate(String text) {
        Matcher date = QUOTED_DATE.matcher(text);
        return date.find()
                ? Optional.of("'%s' is text. For the date, write date('%1$s').".formatted(date.group(1)))
                : Optional.empty();
    }

    /**
     * For {@code upper(name)} in place of {@code name.upper()}, or the other way round.
     *
     * @param types as CEL spells them: {@code (string)}, or {@code string.()} for a call on a value
     */
    static String onCallStyle(String function, String types) {
        return types.startsWith("(")
                ? "write the value first, as in x.%s(...).".formatted(function)
                : "write the value in the brackets, as in %s(x).".formatted(function);
    }

    /** For example {@code emailNav.first().address} for {@code emailNav/address}. */
    private static String dotted(String path, Field first) {
        List<String> names = List.of(path.split("/"));
        StringBuilder dotted = new StringBuilder(names.get(0));
        Optional<Field> field = Optional.of(first);
        for (String name : names.subList(1, names.size())) {
            dotted.append(field.filter(Field::repeated).isPresent() ? ".first()." : ".")
                    .append(name);
            field = field.flatMap(
                    parent -> parent.type() instanceof Structure inner ? inner.field(name) : Optional.empty());
        }
        return dotted.toString();
    }
}
