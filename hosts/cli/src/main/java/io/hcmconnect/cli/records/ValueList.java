package io.hcmconnect.cli.records;

import io.hcmconnect.spi.ConnectorException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads a file of one value a line, as editors and spreadsheets save it. A value that is misread would match nothing,
 * and its record would silently be missing, so a doubtful line is refused.
 */
final class ValueList {
    private static final Pattern MARGINS =
            Pattern.compile("^[\\h\\p{Cf},;|]+|(?<![\\h\\p{Cf},;|])[\\h\\p{Cf},;|\\x1A]+$");
    private static final Pattern QUOTED = Pattern.compile("=?\"((?:[^\"]++|\"\")*+)\"|['‘“]([^'‘’“”]*)['’”]|'([^']+)");
    private static final Pattern SEVERAL = Pattern.compile("[,;\t|]|^[\"“]");
    private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+E\\+\\d+");

    private ValueList() {}

    /** @param headers a first line that spells one of these, in any case or spacing, is a heading */
    static List<String> parse(String name, String text, Set<String> headers) {
        Set<String> headings = headers.stream().map(ValueList::letters).collect(Collectors.toSet());
        List<String> values = new ArrayList<>();
        int number = 0;
        for (String written : (Iterable<String>) text.lines()::iterator) {
            number++;
            String line = MARGINS.matcher(written).replaceAll("");
            if (line.isEmpty() || (number == 1 && line.equals("sep="))) {
                continue;
            }
            String value = value(name + ", line " + number, line);
            if (!value.isEmpty() && !(values.isEmpty() && headings.contains(letters(value)))) {
                values.add(value);
            }
        }
        return values;
    }

    private static String value(String place, String line) {
        Matcher quoted = QUOTED.matcher(line);
        if (quoted.matches()
                && (quoted.group(3) == null || !SEVERAL.matcher(line).find())) {
            return quoted.group(1) != null
                    ? quoted.group(1).replace("\"\"", "\"")
                    : Objects.requireNonNullElse(quoted.group(2), quoted.group(3));
        } else if (ROUNDED.matcher(line).matches()) {
            throw ConnectorException.invalid(
                    "%s: a spreadsheet has rounded this value to %s. Format the column as text, and export it again."
                            .formatted(place, line));
        } else if (SEVERAL.matcher(line).find()) {
            throw ConnectorException.invalid(
                    place
                            + ": this is not one value. Give one a line, in double quotes if it holds a comma, semicolon, bar or tab.");
        }
        return line;
    }

    private static String letters(String text) {
        return text.replaceAll("[\\s_-]", "").toLowerCase(Locale.ROOT);
    }
}
