package io.hcmconnect.formats.input;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.result.Results;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells a row of totals from a record. A company or a cost centre can be called Total too, so the label is not enough:
 * the row's numbers must add up, or be formulas that do. Where neither shows, the user is asked.
 */
final class TotalRows {
    private static final String WORD =
            "(?:grand |sub-? ?)?totals?|sum|(?:zwischen|gesamt)?summe|gesamt|(?:gesamt|teil)?ergebnis|totaal|totale|total général";
    private static final Pattern LABEL = Pattern.compile(
            "(?iu)(?:" + WORD
                    + ")(?: (?:rows|records|employees|count))? ?:? ?\\(?(?<count>\\d{1,9})?(?: (?:rows|records|employees))?\\)?");
    private static final Pattern WITH_WORD = Pattern.compile("(?iu)^(?:" + WORD + ")\\h|\\h(?:" + WORD + "):?$");
    private static final Pattern IN_LABEL = Pattern.compile("(?iu)\\b(?:" + WORD + "|count|average|result)\\b");
    private static final Pattern NUMBER = Pattern.compile("[-+$€£]?\\h?\\d[\\d.,'’\\h]{0,40}[%€]?");

    private static final Pattern COUNT = Pattern.compile("(?i)\\d{1,9} (?:rows|records|employees)");

    private final InputText text;
    private final CellRows rows;
    private final NumberParser numbers;
    private final Optional<Boolean> given;
    private @Nullable Set<Long> addingUp;

    TotalRows(InputText text, CellRows rows, Settings settings) {
        this.text = text;
        this.rows = rows;
        this.numbers = new NumberParser(settings);
        this.given = settings.optional(InputSettings.TOTAL_ROW, Settings::flag);
    }

    boolean isTotal(CellRow row) {
        if (given.equals(Optional.of(false))) {
            return false;
        } else if (sumsByFormula(row)) {
            return true;
        } else if (!mayBeLabelled(row)) {
            return false;
        }
        // A longer label may be a name, as Total Rewards is. So it never decides by itself.
        boolean plain = label(row).matches();
        if (!plain
                && row.cells().stream().noneMatch(String::isBlank)
                && !addingUp().contains(row.line())) {
            return false;
        } else if (given.isPresent() || (plain && addingUp().contains(row.line()))) {
            return true;
        }
        throw text.error(
                Code.AMBIGUOUS,
                Place.option(InputSettings.TOTAL_ROW.name()),
                row.line(),
                "this could be a row of totals or a record. Remove it, or set 'totalRow' to true or false.");
    }

    /** As {@code Sales Total} beside {@code =SUBTOTAL(9,C2:C9)}. A record with a code or a name of its own is none. */
    static boolean sumsByFormula(CellRow row) {
        return !row.stored().isEmpty()
                && row.stored().stream().anyMatch(SheetCell::sumsItsColumn)
                && row.stored().stream()
                        .allMatch(cell -> cell.sumsItsColumn()
                                || cell.shown().isEmpty()
                                || IN_LABEL.matcher(cell.shown()).find());
    }

    /** Whether its first cell has a word such as Total, and it has nothing else but numbers. */
    private static boolean mayBeLabelled(CellRow row) {
        String first = firstCell(row);
        if (!WITH_WORD.matcher(first).find() && !LABEL.matcher(first).matches()) {
            return false;
        }
        List<String> others =
                row.cells().stream().filter(cell -> !cell.isBlank()).skip(1).toList();
        return others.stream().allMatch(NUMBER.asMatchPredicate().or(COUNT.asMatchPredicate()))
                && (!others.isEmpty() || LABEL.matcher(first).matches());
    }

    private static Matcher label(CellRow row) {
        return LABEL.matcher(firstCell(row));
    }

    private static String firstCell(CellRow row) {
        for (String cell : row.cells()) {
            if (!cell.isBlank()) {
                return cell;
            }
        }
        return "";
    }

    /** It takes a pass of its own, which only a file with such a label needs. */
    private Set<Long> addingUp() {
        if (addingUp == null) {
            Set<Long> lines = new HashSet<>();
            Sums all = new Sums();
            Sums group = new Sums();
            try (Results<CellRow> table = rows.read()) {
                while (table.hasNext()) {
                    CellRow row = table.next();
                    if (sumsByFormula(row) || (mayBeLabelled(row) && (all.areGivenBy(row) || group.areGivenBy(row)))) {
                        lines.add(row.line());
                        group = new Sums();
                    } else {
                        all.add(row);
                        group.add(row);
                    }
                }
            }
            addingUp = lines;
        }
        return addingUp;
    }

    private final class Sums {
        private final Map<Integer, BigDecimal> byPlace = new HashMap<>();
        private long count;

        void add(CellRow row) {
            count++;
            numbers(row).forEach((place, number) -> byPlace.merge(place, number, BigDecimal::add));
        }

        boolean areGivenBy(CellRow row) {
            Map<Integer, BigDecimal> totals = numbers(row);
            Matcher label = label(row);
            if (label.matches() && label.group("count") != null) {
                totals.put(-1, new BigDecimal(label.group("count")));
            }
            return count > 0
                    && !totals.isEmpty()
                    && totals.entrySet().stream()
                            .allMatch(total -> total.getValue().compareTo(BigDecimal.valueOf(count)) == 0
                                    || roundsTo(byPlace.get(total.getKey()), total.getValue()));
        }

        private static boolean roundsTo(@Nullable BigDecimal sum, BigDecimal total) {
            return sum != null
                    && sum.setScale(Math.max(total.scale(), 2), RoundingMode.HALF_UP)
                                    .compareTo(total)
                            == 0;
        }

        private Map<Integer, BigDecimal> numbers(CellRow row) {
            Map<Integer, BigDecimal> found = new HashMap<>();
            for (int place = 0; place < row.cells().size(); place++) {
                String cell = row.cells().get(place);
                Optional<BigDecimal> number =
                        row.storedAt(place).flatMap(SheetCell::number).or(() -> number(cell));
                if (number.isPresent()) {
                    found.put(place, number.get());
                }
            }
            return found;
        }

        private Optional<BigDecimal> number(String cell) {
            try {
                return NUMBER.matcher(cell).matches()
                        ? Optional.of(new BigDecimal(numbers.plain(cell)))
                        : Optional.empty();
            } catch (AmbiguousValueException | NumberFormatException provesNothing) {
                return Optional.empty();
            }
        }
    }
}
