package io.hcmconnect.flows.calc;

import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cel.common.types.CelType;
import io.hcmconnect.engine.text.AccentFolding;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Case, accents, padding and regular expressions. Lengths count characters, so an emoji is one. */
final class TextFunctions {
    private static final int MAX_WIDTH = 10_000;

    private TextFunctions() {}

    static void addTo(FunctionTable functions) {
        Map.<String, UnaryOperator<String>>of(
                        "upper", text -> text.toUpperCase(Locale.ROOT),
                        // Java would spell the small form of İ as an i with a second dot.
                        "lower", text -> text.replace('İ', 'i').toLowerCase(Locale.ROOT),
                        "foldAccents", AccentFolding::fold)
                .forEach((name, body) -> {
                    functions.method(name, STRING, STRING);
                    functions.passing(name, 1, given -> body.apply(Operands.text(given.get(0))));
                });
        for (String name : List.of("left", "right")) {
            functions.method(name, STRING, STRING, INT);
            functions.passing(
                    name, 2, given -> end(Operands.text(given.get(0)), width(given.get(1)), name.equals("left")));
        }
        for (String name : List.of("padLeft", "padRight")) {
            for (CelType padded : List.of(STRING, INT, BoxedValue.DECIMAL)) {
                functions.method(name, STRING, padded, INT);
                functions.method(name, STRING, padded, INT, STRING);
            }
            boolean left = name.equals("padLeft");
            functions.passing(name, 2, given -> pad(given.get(0), width(given.get(1)), " ", left));
            functions.passing(
                    name, 3, given -> pad(given.get(0), width(given.get(1)), Operands.text(given.get(2)), left));
        }
        functions.method("replaceRegex", STRING, STRING, STRING, STRING);
        Function<String, Pattern> patterns = FunctionTable.remembering(TextFunctions::regex);
        functions.passing(
                "replaceRegex",
                3,
                given -> replace(
                        Operands.text(given.get(0)),
                        patterns.apply(Operands.text(given.get(1))),
                        Operands.text(given.get(2))));
    }

    /** RE2 takes linear time, so no value can make a run hang. */
    static Pattern regex(String pattern) {
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw Operands.failure("'%s' is not a regular expression: %s.".formatted(pattern, e.getDescription()));
        }
    }

    private static String replace(String text, Pattern pattern, String replacement) {
        try {
            return pattern.matcher(text).replaceAll(replacement);
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw Operands.failure("the replacement names a group that the regular expression lacks.");
        }
    }

    private static String end(String text, int width, boolean left) {
        int length = text.codePointCount(0, text.length());
        int kept = Math.min(width, length);
        return left
                ? text.substring(0, text.offsetByCodePoints(0, kept))
                : text.substring(text.offsetByCodePoints(0, length - kept));
    }

    private static String pad(Object value, int width, String filler, boolean left) {
        if (filler.codePointCount(0, filler.length()) != 1) {
            throw Operands.failure("the padding must be one character.");
        }
        String text = Operands.text(value);
        String padding = filler.repeat(Math.max(0, width - text.codePointCount(0, text.length())));
        if (!left) {
            return text + padding;
        }
        // -5 is -005, and not 00-5.
        return filler.equals("0") && text.startsWith("-") && text.matches("-\\d[\\d.,]*")
                ? "-" + padding + text.substring(1)
                : padding + text;
    }

    private static int width(Object value) {
        long width = Operands.as(Long.class, value);
        if (width < 0 || width > MAX_WIDTH) {
            throw Operands.failure("a width must be from 0 to " + MAX_WIDTH + ".");
        }
        return (int) width;
    }
}
