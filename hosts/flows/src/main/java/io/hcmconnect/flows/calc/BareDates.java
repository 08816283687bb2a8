package io.hcmconnect.flows.calc;

import io.hcmconnect.spi.ConnectorException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and codes without quotes, which CEL would work out as sums: {@code 9999-12-31} would be 9956. */
final class BareDates {
    private static final String YEAR = "(?:1[6-9]\\d\\d|2[0-2]\\d\\d|2999|4712|9999)";
    private static final Pattern QUOTED =
            Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`");
    private static final Pattern ISO = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern DATE = Pattern.compile("(?<![\\w.])(?:" + ISO + "|" + YEAR
            + "([-/.])\\d\\d?\\1\\d\\d?|\\d\\d?([-/.])\\d\\d?\\2" + YEAR + ")(?![\\d.])");
    private static final Pattern CODE = Pattern.compile("\\d++(?:-\\d++)++|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d?/" + YEAR);

    private BareDates() {}

    /**
     * The calculation as CEL must see it. A date that stands alone is that date.
     *
     * @throws ConnectorException of kind {@code INVALID} for any other that could be a date or a code
     */
    static String spelledOut(String calculation) {
        if (ISO.matcher(calculation).matches()) {
            return "date('" + calculation + "')";
        }
        Matcher date = DATE.matcher(QUOTED.matcher(calculation).replaceAll("''"));
        if (date.find()) {
            throw ConnectorException.invalid(
                    "%s would be worked out as a sum. For a date, write date('%s'); for a sum, put spaces around its signs."
                            .formatted(
                                    date.group(), ISO.matcher(date.group()).matches() ? date.group() : "2026-12-31"));
        } else if (CODE.matcher(calculation).matches()) {
            throw ConnectorException.invalid(
                    "%s would be worked out as a sum. For text, write ('%s'); for a sum, put spaces around its signs."
                            .formatted(calculation, calculation));
        }
        return calculation;
    }
}
