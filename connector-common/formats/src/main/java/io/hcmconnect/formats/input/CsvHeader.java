package io.hcmconnect.formats.input;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The row near the top of a CSV file that names the most expected fields, and the separator under which it does.
 *
 * @param line from 1; 0 if the file has no titles, and its settings name the columns
 */
record CsvHeader(int line, char separator, List<String> titles) {
    static final CsvFactory CSV =
            CsvFactory.builder().enable(CsvParser.Feature.TRIM_SPACES).build();

    static final int MAX_LINES_ABOVE = 30;
    private static final Pattern DECLARED_SEPARATOR = Pattern.compile("(?i)\"?sep=(.)\"?[,;\t ]*");

    static CsvHeader find(InputText text, String head, Settings settings, Predicate<String> expected) {
        return best(text, candidates(head, settings), expected);
    }

    static CsvHeader absent(char separator, List<String> names) {
        return new CsvHeader(0, separator, names);
    }

    /** For CSV without titles. Its separator is the first that gives one of the first rows a cell for each name. */
    static CsvHeader untitled(String head, Settings settings, List<String> names) {
        List<CsvHeader> rows = candidates(head, settings);
        return absent(
                rows.stream()
                        .filter(row -> row.titles.size() == names.size())
                        .findFirst()
                        .or(() -> rows.stream().max(Comparator.comparingInt(row -> row.titles.size())))
                        .map(CsvHeader::separator)
                        .orElse(','),
                names);
    }

    boolean isInFile() {
        return line > 0;
    }

    static CsvHeader best(InputText text, List<CsvHeader> seen, Predicate<String> expected) {
        CsvHeader best = new CsvHeader(1, ',', List.of());
        long bestScore = -1;
        for (CsvHeader candidate : seen) {
            long score = candidate.score(expected);
            // A template's labels may name more fields than its header does.
            if (score > bestScore && !(bestScore > 0 && ImportTemplate.isHeader(best.titles))) {
                best = candidate;
                bestScore = score;
            }
        }
        best.refuseRowsAbove(seen, text);
        return best;
    }

    /** Each of the first rows, as each separator would divide it. */
    static List<CsvHeader> candidates(String head, Settings settings) {
        List<String> lines = head.lines().toList();
        String separators = separators(settings, lines.isEmpty() ? "" : lines.get(0));
        List<CsvHeader> seen = new ArrayList<>();
        for (int i = 0; i < lines.size() && seen.size() <= MAX_LINES_ABOVE * separators.length(); i++) {
            if (lines.get(i).isBlank() || declaresSeparator(lines.get(i))) {
                continue;
            }
            // A quoted title may run over several lines.
            String rest = String.join("\n", lines.subList(i, Math.min(lines.size(), i + MAX_LINES_ABOVE)));
            for (int choice = 0; choice < separators.length(); choice++) {
                char separator = separators.charAt(choice);
                seen.add(new CsvHeader(i + 1, separator, firstRow(rest, separator)));
            }
        }
        return seen;
    }

    static boolean declaresSeparator(String line) {
        return DECLARED_SEPARATOR.matcher(line).matches();
    }

    long score(Predicate<String> expected) {
        return titles.stream().filter(expected).count();
    }

    private void refuseRowsAbove(List<CsvHeader> seen, InputText text) {
        for (CsvHeader above : seen) {
            if (above.line < line && above.separator == separator && filled() > 1 && above.filled() >= filled()) {
                throw text.error(
                        above.line,
                        "this looks like a row, but the header is below it, on line %d. Move or remove it."
                                .formatted(line));
            }
        }
    }

    long filled() {
        return titles.stream().filter(title -> !title.isBlank()).count();
    }

    private static String separators(Settings settings, String firstLine) {
        if (!settings.has(InputSettings.SEPARATOR)) {
            Matcher declared = DECLARED_SEPARATOR.matcher(firstLine);
            return declared.matches() ? declared.group(1) : ",;\t|";
        }
        return separator(settings.text(InputSettings.SEPARATOR));
    }

    static String separator(String given) {
        if (given.equalsIgnoreCase("tab") || given.equals("\\t")) {
            return "\t";
        } else if (given.length() != 1 || given.equals("\"")) {
            throw ConnectorException.invalid(
                    Code.BAD_VALUE,
                    Place.option(InputSettings.SEPARATOR.name()),
                    "'separator' must be one character or tab, not '" + given + "'.");
        }
        return given;
    }

    /** No cells if the text is not CSV. */
    static List<String> firstRow(String text, char separator) {
        try (CsvParser parser = parser(new StringReader(text), separator)) {
            return parser.nextToken() == null ? List.of() : cells(parser);
        } catch (IOException e) {
            // A title need not be CSV, and a header is not under the wrong separator.
            return List.of();
        }
    }

    static CsvParser parser(Reader reader, char separator) throws IOException {
        CsvParser parser = CSV.createParser(reader);
        parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
        return parser;
    }

    /** The cells of the row that the parser has just entered. */
    static List<String> cells(CsvParser parser) throws IOException {
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
            cells.add(parser.getText());
        }
        return cells;
    }
}
