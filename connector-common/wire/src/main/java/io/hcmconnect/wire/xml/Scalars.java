package io.hcmconnect.wire.xml;

import io.hcmconnect.spi.metadata.Scalar;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Respells XML Schema's values as a record has them. Each method gives null for text that is not of its type. */
final class Scalars {
    private static final int DATE_LENGTH = "2026-03-01".length();
    /** JSON parsers refuse much longer numbers. */
    private static final int LONGEST_NUMBER = 500;

    private static final Pattern NUMBER =
            Pattern.compile("(?:\\+|(-))?(?=\\.?\\d)0*(\\d*)(?:\\.(\\d*))?([eE][+-]?\\d{1,3})?");
    private static final Pattern ZONED_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(Z|[+-]\\d\\d:\\d\\d)?");
    private static final Pattern MIDNIGHT = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT00:00:00(\\.0+)?");

    private Scalars() {}

    static @Nullable String spell(Scalar type, String text) {
        return switch (type) {
            case BOOLEAN -> bool(text);
            case INTEGER -> number(text.trim(), true);
            case DECIMAL -> number(text.trim(), false);
            case DATE -> text.length() == DATE_LENGTH ? text : datePart(ZONED_DATE, text.trim());
            case LOCAL_DATE_TIME -> datePart(MIDNIGHT, text.trim());
            case TEXT, INSTANT, TIME, BINARY -> text;
        };
    }

    /** Whether JSON writes it without quotes. */
    static boolean isBare(Scalar type) {
        return type == Scalar.BOOLEAN || type == Scalar.INTEGER || type == Scalar.DECIMAL;
    }

    static @Nullable String bool(String text) {
        return switch (text.trim()) {
            case "1", "true", "True", "TRUE" -> "true";
            case "0", "false", "False", "FALSE" -> "false";
            default -> null;
        };
    }

    private static @Nullable String number(String text, boolean whole) {
        if (text.length() > LONGEST_NUMBER) {
            return null;
        } else if (isPlainNumber(text, whole)) {
            return text;
        }
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            return null;
        }
        String fraction = Objects.toString(number.group(3), "");
        if (whole && (number.group(4) != null || !fraction.replace("0", "").isEmpty())) {
            return null;
        }
        return Objects.toString(number.group(1), "")
                + (number.group(2).isEmpty() ? "0" : number.group(2))
                + (fraction.isEmpty() ? "" : "." + fraction)
                + Objects.toString(number.group(4), "");
    }

    /** The usual case, which is JSON as it stands. */
    private static boolean isPlainNumber(String text, boolean whole) {
        int length = text.length();
        int point = whole ? -1 : text.indexOf('.');
        for (int i = 0; i < length; i++) {
            if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
                return false;
            }
        }
        int leading = point < 0 ? length : point;
        return leading > 0 && point != length - 1 && (leading == 1 || text.charAt(0) != '0');
    }

    private static @Nullable String datePart(Pattern form, String text) {
        return form.matcher(text).matches() ? text.substring(0, DATE_LENGTH) : null;
    }
}
