package io.hcmconnect.formats.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellType;

/**
 * A cell of a workbook or of a fixed-width line. Its numbers and dates are stored as such, so no setting is needed to read them.
 *
 * @param shown with a date as ISO 8601
 * @param moment a date with the time of day that its format may hide
 * @param lost how its value was lost, in words that follow "the column is"
 */
record SheetCell(
        String shown,
        Optional<BigDecimal> number,
        Optional<String> moment,
        Optional<String> lost,
        boolean sumsItsColumn) {
    static final SheetCell EMPTY = text("");

    /** A spreadsheet keeps 15 digits. Any beyond them are the noise of binary fractions: 0.1 + 0.2 is stored as 0.30000000000000004. */
    private static final MathContext DIGITS = new MathContext(15, RoundingMode.HALF_UP);

    private static final BigDecimal DAYS_TO_YEAR_10000 = BigDecimal.valueOf(2_958_466);
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern SUM = Pattern.compile(
            "(?i)(?:SUM|COUNTA?|AVERAGE|SUBTOTAL)\\((?:\\d+, ?(?=\\w*\\[)|(?:\\d+, ?)?\\$?([A-Z]{1,3})\\$?\\d+:\\$?\\1\\$?\\d+\\)$)");

    /** @param calculated whether the results that are stored with formulas can be trusted */
    static SheetCell of(Cell cell, CellFormat format, boolean calculated) {
        boolean formula = cell.getType() == CellType.FORMULA;
        SheetCell value;
        if (formula && (!calculated || cell.getRawValue() == null)) {
            value = lost(
                    "=" + cell.getFormula(), "a formula without its result. Open the workbook, and save it again.");
        } else if (cell.getType() == CellType.ERROR) {
            value = lost(cell.getText(), SpreadsheetCell.errorInWords(cell.getText()));
        } else if (cell.getValue() instanceof BigDecimal number) {
            value = number(cell, number, format);
        } else {
            value = text(unescaped(cell.getText()).strip());
        }
        return formula && sumsItsColumn(cell)
                ? new SheetCell(value.shown, value.number, value.moment, value.lost, true)
                : value;
    }

    /** How its value was lost for a field of this type, if it was. */
    Optional<String> damage(Type type) {
        boolean rounded = !isNumeric(type)
                && number.filter(value -> value.precision() - value.scale() > DIGITS.getPrecision())
                        .isPresent();
        return rounded
                ? Optional.of(
                        "a number of more than 15 digits, which a spreadsheet rounds. Format the column as text and enter it again.")
                : lost.or(() -> SpreadsheetCell.damage(shown, type == Scalar.TEXT));
    }

    JsonNode valueFor(Type type) {
        if (isNumeric(type) && number.isPresent()) {
            return DecimalNode.valueOf(number.get());
        }
        return TextNode.valueOf(
                type == Scalar.INSTANT || type == Scalar.LOCAL_DATE_TIME ? moment.orElse(shown) : shown);
    }

    private static boolean isNumeric(Type type) {
        return type == Scalar.DECIMAL || type == Scalar.INTEGER;
    }

    static SheetCell number(BigDecimal number) {
        return new SheetCell(number.toPlainString(), Optional.of(number), Optional.empty(), Optional.empty(), false);
    }

    static SheetCell text(String text) {
        return new SheetCell(text, Optional.empty(), Optional.empty(), Optional.empty(), false);
    }

    static SheetCell lost(String shown, String how) {
        return new SheetCell(shown, Optional.empty(), Optional.empty(), Optional.of(how), false);
    }

    private static SheetCell number(Cell cell, BigDecimal stored, CellFormat format) {
        if (Math.abs(stored.scale()) > JsonTrees.MAX_EXPONENT) {
            return lost(stored.toString(), "a number that is out of range.");
        }
        BigDecimal rounded = stored.round(DIGITS).stripTrailingZeros();
        BigDecimal number = rounded.scale() < 0 ? rounded.setScale(0, RoundingMode.UNNECESSARY) : rounded;
        if (format.kind() == CellFormat.Kind.NUMBER) {
            return new SheetCell(format.show(number), Optional.of(number), Optional.empty(), Optional.empty(), false);
        } else if (number.signum() < 0 || number.compareTo(DAYS_TO_YEAR_10000) >= 0) {
            return lost(number.toPlainString(), "formatted as a date, and is none. Give the column another format.");
        } else if (format.kind() == CellFormat.Kind.ELAPSED) {
            Duration time = Duration.ofSeconds(
                    Math.round(number.doubleValue() * Duration.ofDays(1).toSeconds()));
            return text(String.format(
                    Locale.ROOT, "%02d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart()));
        }
        LocalDateTime date = cell.asDate();
        boolean dayless = number.compareTo(BigDecimal.ONE) < 0;
        if (format.kind() == CellFormat.Kind.TIME) {
            return text(DateTimeFormatter.ISO_LOCAL_TIME.format(date));
        } else if (dayless) {
            // A date formula that refers to an empty cell gives such a number.
            return lost(number.toPlainString(), "formatted as a date, and has no day.");
        }
        String moment = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(date);
        return new SheetCell(
                format.kind() == CellFormat.Kind.DATE ? date.toLocalDate().toString() : moment,
                Optional.empty(),
                Optional.of(moment),
                Optional.empty(),
                false);
    }

    /** A workbook writes a carriage return as {@code _x000D_}. */
    private static String unescaped(String text) {
        return !text.contains("_x")
                ? text
                : ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    private static boolean sumsItsColumn(Cell cell) {
        Matcher sum = SUM.matcher(Objects.requireNonNullElse(cell.getFormula(), ""));
        return sum.lookingAt()
                && (sum.group(1) == null || new CellAddress(sum.group(1) + "1").getColumn() == cell.getColumnIndex());
    }
}
