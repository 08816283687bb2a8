package io.hcmconnect.sql;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Which values a column holds exactly. Both databases would round or cut many of the others without a word: 1.005 becomes
 * 1.01 in PostgreSQL's {@code numeric(5,2)}, and the text 007 becomes 7 in SQLite's {@code STRING}.
 */
@FunctionalInterface
interface Capacity {
    Capacity ANY = value -> Optional.empty();

    /** The drivers would send a question mark for half of a surrogate pair. */
    Capacity UNICODE = holding(Capacity::hasWholeCharacters, "it has half of a character");

    Capacity BASE64 = holding(Capacity::isBase64, "it is not base64");

    Capacity FLOAT = holding(
            value -> {
                float rounded = Float.parseFloat(value);
                return Float.isFinite(rounded) && same(value, shortest(rounded));
            },
            "it would be rounded to about 7 digits");

    Capacity DOUBLE = holding(
            value -> {
                double rounded = Double.parseDouble(value);
                return Double.isFinite(rounded) && same(value, shortest(rounded));
            },
            "it would be rounded to about 16 digits");

    /**
     * Why the value does not fit.
     *
     * @param value of the column's type, spelt as in records
     */
    Optional<String> shortfall(String value);

    default Capacity and(Capacity other) {
        return value -> shortfall(value).or(() -> other.shortfall(value));
    }

    static Capacity holding(Predicate<String> fits, String otherwise) {
        return value -> fits.test(value) ? Optional.empty() : Optional.of(otherwise);
    }

    static Capacity characters(int most) {
        return value -> {
            int length = value.codePointCount(0, value.length());
            return length <= most ? Optional.empty() : Optional.of("it has " + length + " characters");
        };
    }

    static Capacity bits(int most) {
        return holding(value -> new BigDecimal(value).toBigInteger().bitLength() < most, "it is too large");
    }

    static Capacity digits(int precision, int scale) {
        BigDecimal limit = BigDecimal.ONE.scaleByPowerOfTen(precision - scale);
        return value -> {
            BigDecimal number = new BigDecimal(value);
            if (number.abs().compareTo(limit) >= 0) {
                return Optional.of("it is too large");
            }
            boolean rounded =
                    number.signum() != 0 && number.stripTrailingZeros().scale() > scale;
            return rounded ? Optional.of("it would be rounded") : Optional.empty();
        };
    }

    /** The capacity of a column for times, with or without a date and a zone. */
    static Capacity fractionalSeconds(int digits) {
        Pattern finer = Pattern.compile("\\.\\d{" + digits + "}0*[1-9]");
        return holding(value -> !finer.matcher(value).find(), "its seconds would be rounded");
    }

    /** The decimal with the fewest digits that stands for this double. Java 17's own conversion can give more. */
    static BigDecimal shortest(double number) {
        return new BigDecimal(NumberOutput.toString(number, true));
    }

    static BigDecimal shortest(float number) {
        return new BigDecimal(NumberOutput.toString(number, true));
    }

    private static boolean same(String value, BigDecimal stored) {
        return new BigDecimal(value).compareTo(stored) == 0;
    }

    private static boolean hasWholeCharacters(String value) {
        for (int index = 0; index < value.length(); ) {
            int point = value.codePointAt(index);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                return false;
            }
            index += Character.charCount(point);
        }
        return true;
    }

    private static boolean isBase64(String value) {
        try {
            Base64.getDecoder().decode(value);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
