package io.hcmconnect.formats.input;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.limit.ValueLimit;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads a list of IDs or other values: a column of a table, or one value a line. Headers, quotes and cells are read as
 * in any {@link InputTable}; this class adds only what people type around the values of a list. A value that is misread
 * would match nothing, and its record would silently be missing, so a doubtful line is refused.
 */
public final class ValueList {
    private static final Settings DEFAULTS = Settings.options(InputSettings.ALL, Map.of(), new ValidationErrors());
    private static final Pattern MARGINS =
            Pattern.compile("^[\\h\\p{Cf},;|]+|(?<![\\h\\p{Cf},;|])[\\h\\p{Cf},;|\\x1A]+$");
    private static final Pattern BULLET = Pattern.compile("^[-*•]\\h+");
    /** Quotes that are not CSV's: those of SQL and of word processors, and a spreadsheet's leading apostrophe. */
    private static final Pattern TYPED_QUOTES = Pattern.compile("['‘“]([^'‘’“”]*)['’”]|'([^',;\t|]+)");
    /** Several values, or a piece of a JSON array, where no quotes hold them together. */
    private static final Pattern SEVERAL =
            Pattern.compile("[,;\t|]|^\\[?[\"“]|^(?=\\w*\\d)\\w++(?:\\h++(?=\\w*\\d)\\w++)++$");

    private ValueList() {}

    /**
     * The same as {@link #parse}, for text or a workbook. The stream is left open.
     *
     * @param maxMegabytes the limit for text
     */
    public static List<String> read(String name, InputStream in, int maxMegabytes, Set<String> headings)
            throws IOException {
        BufferedInputStream file = new BufferedInputStream(in);
        file.mark(FileSignature.BYTES);
        boolean workbook = FileSignature.isZip(file.readNBytes(FileSignature.BYTES));
        file.reset();
        if (!workbook) {
            return parse(name, TextFile.read(name, file, maxMegabytes), headings);
        }
        try (StreamCopy copy = new StreamCopy(file)) {
            InputText text = new InputText(name, copy, DEFAULTS);
            SheetRows sheet = new SheetRows(text, DEFAULTS, oneOf(headings));
            return sheet.knownTitles()
                    .findFirst()
                    .map(title -> column(name, copy, title))
                    .orElseGet(() -> onlyColumn(text, sheet));
        }
    }

    private static List<String> onlyColumn(InputText text, SheetRows sheet) {
        List<String> values = new ArrayList<>();
        Set<Integer> places = new HashSet<>();
        try (Stream<CellRow> rows = sheet.all().stream()) {
            rows.filter(row -> !TotalRows.sumsByFormula(row)).forEach(row -> {
                IntStream.range(0, row.cells().size())
                        .filter(place -> !row.cells().get(place).isEmpty())
                        .forEach(places::add);
                if (places.size() > 1) {
                    throw text.error(
                            row.line(), "the sheet has several columns. Head the right one with the field's name.");
                }
                SheetCell cell = row.stored().get(row.stored().size() - 1);
                cell.damage(Scalar.TEXT).ifPresent(damage -> {
                    throw text.error(row.line(), "the value is " + damage);
                });
                Optional.of(trimmed(cell.shown()))
                        .filter(value -> !value.isEmpty())
                        .ifPresent(value -> add(value, values, text.name()));
            });
        }
        return values;
    }

    private static Predicate<String> oneOf(Set<String> headings) {
        return title -> headings.stream().anyMatch(heading -> FieldNameMatcher.same(heading, title));
    }

    /** @param headings a first line that spells one of these, in any case or spacing, is left out; in a table, it chooses the column */
    public static List<String> parse(String name, String content, Set<String> headings) {
        byte[] bytes = content.getBytes(StandardCharsets.UTF_8);
        ByteSource source = () -> new ByteArrayInputStream(bytes);
        InputText text = new InputText(name, source, DEFAULTS);
        Predicate<String> isHeading = oneOf(headings);
        return CsvHeader.candidates(text.head(), DEFAULTS).stream()
                .filter(header -> header.filled() > 1)
                .flatMap(header -> header.titles().stream())
                .filter(isHeading)
                .findFirst()
                .map(title -> column(name, source, title))
                .orElseGet(() -> lines(text, content, isHeading));
    }

    private static List<String> column(String name, ByteSource source, String title) {
        InputTable table = InputTable.open(name, source, List.of(Field.of(title, Scalar.TEXT)), DEFAULTS);
        List<String> values = new ArrayList<>();
        try (Stream<InputRow> rows = table.rows().stream()) {
            rows.map(row -> trimmed(JsonTrees.read(row.json()).path(title).asText("")))
                    .filter(value -> !value.isEmpty())
                    .forEach(value -> add(value, values, name));
        }
        return values;
    }

    private static void add(String value, List<String> values, String name) {
        ValueLimit.LIST.check(values.size() + 1L, "The list in " + name);
        values.add(value);
    }

    private static List<String> lines(InputText text, String content, Predicate<String> isHeading) {
        List<String> values = new ArrayList<>();
        int number = 0;
        for (String line : (Iterable<String>) content.lines()::iterator) {
            number++;
            if (number > 1 || !CsvHeader.declaresSeparator(line)) {
                String value = value(text, number, BULLET.matcher(trimmed(line)).replaceFirst(""));
                if (!value.isEmpty() && !(values.isEmpty() && isHeading.test(value))) {
                    add(value, values, text.name());
                }
            }
        }
        return values;
    }

    private static String value(InputText text, int number, String line) {
        Matcher typed = TYPED_QUOTES.matcher(line);
        if (typed.matches()) {
            return Objects.requireNonNullElse(typed.group(1), typed.group(2));
        }
        boolean keptAsText = line.startsWith("=\"");
        List<String> cells = cells(keptAsText ? line.substring(1) : line);
        if (cells.size() != 1) {
            throw text.error(
                    number,
                    "this is not one value. Give one a line, in double quotes if it holds a comma, semicolon, bar, tab or spaced numbers."
                            + " In a table, head the column with the field's name.");
        }
        if (keptAsText) {
            return cells.get(0);
        }
        SpreadsheetCell.damage(cells.get(0), true).ifPresent(damage -> {
            throw text.error(number, "the value is " + damage);
        });
        return SpreadsheetCell.text(cells.get(0));
    }

    /** None if the line cannot be divided with certainty. */
    private static List<String> cells(String line) {
        if (line.startsWith("\"")) {
            return CsvHeader.firstRow(line, ',');
        }
        return SEVERAL.matcher(line).find() ? List.of() : List.of(line);
    }

    private static String trimmed(String value) {
        return MARGINS.matcher(value).replaceAll("");
    }
}
