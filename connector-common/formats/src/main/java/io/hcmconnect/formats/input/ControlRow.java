package io.hcmconnect.formats.input;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.ValidationProblem.Code;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A first or last row that a sender adds to show what the file is and that it is whole, such as {@code TRL,{count}}. */
record ControlRow(Setting setting, String written, Pattern pattern) {
    private static final Pattern PART = Pattern.compile("\\{[^{}]*}|\\*+|\\?|[^{*?]+|\\{");
    private static final Pattern NUMBER = Pattern.compile("\\{(count|lines)(?::([1-9]|1[0-8]))?}");

    /** Nothing unless the setting spells a record. */
    static Optional<ControlRow> header(Settings settings) {
        return settings.optional(InputSettings.HEADER, Settings::text)
                .filter(text -> !text.matches("(?i)true|false"))
                .map(text -> parse(InputSettings.HEADER, text));
    }

    static Optional<ControlRow> trailer(Settings settings) {
        return settings.optional(InputSettings.TRAILER, Settings::text).map(text -> parse(InputSettings.TRAILER, text));
    }

    private static ControlRow parse(Setting setting, String written) {
        if (!NUMBER.matcher(written).replaceFirst("").matches("[^{}]*")) {
            throw ConnectorException.invalid(
                    Code.BAD_VALUE,
                    Place.option(setting.name()),
                    "'%s' is a row with one {count} or {lines} in it at most, such as TRL,{count}. * stands for any text."
                            .formatted(setting.name()));
        }
        String regex =
                PART.matcher(withCommas(written)).replaceAll(part -> Matcher.quoteReplacement(regex(part.group())));
        return new ControlRow(setting, written, Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL));
    }

    private static String regex(String part) {
        Matcher number = NUMBER.matcher(part);
        if (number.matches()) {
            return number.group(2) == null
                    ? " *(?<number>\\d{1,18})"
                    : "(?<number>(?= *\\d)[ \\d]{1,%s}+)".formatted(number.group(2));
        }
        return switch (part.charAt(0)) {
            case '*' -> ".*?";
            case '?' -> ".";
            default -> Pattern.quote(part);
        };
    }

    /**
     * @param row absent if the file has none that could be this one
     * @param records how many rows stand between the header and the trailer
     * @param lines the number of the file's last line
     */
    void check(InputText text, @Nullable CellRow row, long records, long lines) {
        Matcher found = row == null ? null : matcher(row);
        if (row == null || found == null || !found.matches()) {
            throw text.error(
                    row == null ? Math.max(1, lines) : row.line(),
                    (setting.equals(InputSettings.HEADER)
                                    ? "the file does not start with the header %s."
                                    : "the file ends without the trailer %s, so it may be cut off.")
                            .formatted(written));
        }
        Matcher number = NUMBER.matcher(written);
        if (number.find()) {
            boolean countsLines = number.group(1).equals("lines");
            String said = found.group("number").strip().replaceFirst("^0+(?=\\d)", "");
            long actual = countsLines ? lines : records;
            if (!said.equals(Long.toString(actual))) {
                throw text.error(
                        row.line(),
                        "the %s counts %s %s, and the file has %d."
                                .formatted(setting.name(), said, countsLines ? "lines" : "records", actual));
            }
        }
    }

    private Matcher matcher(CellRow row) {
        return pattern.matcher(withCommas(String.join(",", row.cells())));
    }

    /** So that one setting serves every separator, and a workbook. */
    private static String withCommas(String row) {
        return row.replaceAll("[;|\t]", ",").replaceFirst("(?<![, ])[, ]++$", "");
    }
}
