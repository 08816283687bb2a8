package io.hcmconnect.formats.input;

import io.hcmconnect.engine.text.FormulaGuard;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a spreadsheet does to a cell, in a table and in a list alike. */
final class SpreadsheetCell {
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"([^\"]*)\"");
    private static final Pattern ERROR = Pattern.compile("#(N/A|NAME\\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!)");
    private static final Pattern ROUNDED_ID = Pattern.compile("\\d([.,]\\d+)?E\\+\\d\\d");

    private SpreadsheetCell() {}

    /** Says how the cell's value was lost, if it was, in words that follow "the column is". */
    static Optional<String> damage(String cell, boolean isText) {
        if (ERROR.matcher(cell).matches()) {
            return Optional.of(errorInWords(cell));
        } else if (isText && ROUNDED_ID.matcher(cell).matches()) {
            return Optional.of("'%s': a spreadsheet has rounded it. Format the column as text and enter it again."
                    .formatted(cell));
        }
        return Optional.empty();
    }

    /** The cell without what kept it as text: {@code ="007"} is {@code 007}, and {@code '=a} is {@code =a}. */
    static String text(String cell) {
        Matcher kept = KEPT_AS_TEXT.matcher(cell);
        return kept.matches() ? kept.group(1) : FormulaGuard.remove(cell);
    }

    static String errorInWords(String cell) {
        return "'%s', a spreadsheet's error and not a value. Correct its formula.".formatted(cell);
    }
}
