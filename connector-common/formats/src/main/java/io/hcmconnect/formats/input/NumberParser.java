package io.hcmconnect.formats.input;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.Place;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads numbers with either decimal mark, and with or without grouped thousands. */
final class NumberParser {
    private static final Pattern WITH_POINT = spelling("\\.", ",");
    private static final Pattern WITH_COMMA = spelling(",", "\\.");
    private static final Pattern NOT_PLAIN = Pattern.compile("[^\\d.eE+-]");

    /** Payroll systems print a negative amount as {@code 12.50-} or {@code (12.50)}. */
    private static final Pattern LEDGER_MINUS = Pattern.compile("^(?:(\\d[^-+]*+)-|\\((\\d[^-+)]*+)\\))$");

    private final Optional<Boolean> comma;

    NumberParser(Settings settings) {
        comma = settings.optional(InputSettings.DECIMAL_MARK, Settings::text).map("comma"::equals);
    }

    private static Pattern spelling(String mark, String grouping) {
        String grouped = "[1-9]\\d{0,2}(?:[" + grouping + "'\u2019\\h]\\d{3}){1,20}";
        String fraction = "(?:" + mark + "\\d+)?";
        return Pattern.compile("[+-]?(?:" + grouped + fraction + "|\\d*" + fraction + "(?:[eE][+-]?\\d+)?)");
    }

    static String withLeadingMinus(String number) {
        return LEDGER_MINUS.matcher(number.replace('\u2212', '-')).replaceFirst("-$1$2");
    }

    boolean decimalComma() {
        return comma.orElse(false);
    }

    /** The number with a point and no grouping, or the text itself if it is no number. */
    String plain(String written) throws AmbiguousValueException {
        String text = withLeadingMinus(written);
        Optional<String> byPoint = reading(WITH_POINT, text, text);
        Optional<String> byComma =
                reading(WITH_COMMA, text, text.replace(".", "").replace(',', '.'));
        if (comma.isPresent()) {
            Optional<String> chosen = comma.get() ? byComma : byPoint;
            if (chosen.isEmpty() && (byPoint.isPresent() || byComma.isPresent())) {
                throw new AmbiguousValueException(
                        Place.option(InputSettings.DECIMAL_MARK.name()),
                        "which does not fit the setting 'decimalMark'.");
            }
            return chosen.orElse(written);
        }
        if (byPoint.isPresent() && byComma.isPresent() && !byPoint.equals(byComma)) {
            throw new AmbiguousValueException(
                    Place.option(InputSettings.DECIMAL_MARK.name()),
                    "which is '%s' if 'decimalMark' is point and '%s' if it is comma. Set it."
                            .formatted(byPoint.get(), byComma.get()));
        }
        return byPoint.or(() -> byComma).orElse(written);
    }

    private static Optional<String> reading(Pattern spelling, String text, String withPoint) {
        return spelling.matcher(text).matches()
                ? Optional.of(NOT_PLAIN.matcher(withPoint).replaceAll(""))
                : Optional.empty();
    }
}
