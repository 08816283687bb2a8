package io.hcmconnect.formats.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.FormulaGuard;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.Type;
import io.hcmconnect.spi.result.Results;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CSV, fixed width or a workbook's sheet. An empty cell is an absent value, and {@link InputTable#CLEAR} is null. */
final class CsvSyntax implements RowSyntax {
    private final InputText text;
    private final CsvHeader header;
    private final boolean decimalComma;
    private final CsvColumns titled;
    private final List<CsvColumn> columns;
    private final Optional<Boolean> labelRow;
    private final CellRows source;
    private final TotalRows totals;
    private final Optional<ControlRow> headerRecord;
    private final Optional<ControlRow> trailer;

    /**
     * @param head the start of the text; absent for a workbook
     * @param exact whether the file must have every expected column, and may have others
     */
    CsvSyntax(InputText text, Optional<String> head, Structure expected, boolean exact, Settings settings) {
        this.text = text;
        this.source = source(text, head, expected, exact, settings);
        this.header = source.header();
        this.totals = new TotalRows(text, source, settings);
        this.headerRecord = ControlRow.header(settings);
        this.trailer = ControlRow.trailer(settings);
        this.decimalComma = new NumberParser(settings).decimalComma();
        this.titled = CsvColumns.of(text, header, expected, exact);
        this.columns = titled.read();
        this.labelRow = settings.optional(InputSettings.LABEL_ROW, Settings::flag);
    }

    private static CellRows source(
            InputText text, Optional<String> head, Structure expected, boolean exact, Settings settings) {
        Optional<String> header = settings.optional(InputSettings.HEADER, Settings::text);
        boolean titled = header.map("true"::equalsIgnoreCase).orElse(!settings.has(InputSettings.WIDTHS));
        if (head.isEmpty() && (!titled || settings.has(InputSettings.WIDTHS))) {
            throw ConnectorException.invalid(text.name() + " is a workbook, which takes no 'widths' and no 'header'.");
        } else if (settings.has(InputSettings.WIDTHS)) {
            if (titled) {
                throw ConnectorException.invalid(
                        "Fixed width has no titles. Give 'header' the first line, such as ID*.");
            }
            return new FixedWidthRows(
                    text,
                    WidthList.parse("'widths'", settings.text(InputSettings.WIDTHS)),
                    ControlRow.header(settings).isPresent(),
                    settings.has(InputSettings.TRAILER));
        } else if (!titled) {
            if (!exact) {
                throw ConnectorException.invalid(
                        "CSV without titles takes a flow, whose 'columns' give their order. Or add the titles to "
                                + text.name() + ".");
            }
            List<String> names = expected.fields().stream().map(Field::name).toList();
            return new CsvRows(text, CsvHeader.untitled(head.orElseThrow(), settings, names));
        }
        FieldNameMatcher names = new FieldNameMatcher();
        // Cells of data are tried too, and must not each be looked for among the far navigations.
        Structure near = Structure.of(expected.name(), expected.nearFields());
        Predicate<String> isField =
                title -> !CsvColumns.path(names, near, title).isEmpty();
        return head.isPresent()
                ? new CsvRows(text, CsvHeader.find(text, head.get(), settings, isField))
                : new SheetRows(text, settings, isField);
    }

    @Override
    public void refuseIfCutOff(Ending enough, PickListValues options) {
        if (enough == Ending.ANYTHING || trailer.isPresent() || source.endsClosed()) {
            return;
        }
        CsvColumn column = columns.get(columns.size() - 1);
        Optional<Raw> last = column.place() == header.titles().size() - 1 ? lastRow() : Optional.empty();
        if (enough != Ending.NOTHING_ELSE
                && last.filter(row -> TruncationCheck.isWhole(
                                cell(row.values(), column), column.field(), options.of(column.field())))
                        .isPresent()) {
            return;
        } else if (enough != Ending.LIKELY_VALUE) {
            String where = last.map(row -> " in line %d, where %s is '%.40s',"
                            .formatted(row.line(), column.name(), cell(row.values(), column)))
                    .orElse("");
            throw ConnectorException.invalid(
                    Code.AMBIGUOUS,
                    Place.option(InputSettings.FINAL_LINE_BREAK.name()),
                    text.name() + " ends" + where
                            + " without a line break, so it may be cut off or still being written."
                            + " If it is whole, add a line break at its end, or set 'finalLineBreak' to optional.");
        }
        last.ifPresent(row -> refuseIfCutOff(row, column));
    }

    private Optional<Raw> lastRow() {
        try (Stream<Raw> rows = rows(error -> {}).stream()) {
            return rows.reduce((earlier, later) -> later);
        }
    }

    private void refuseIfCutOff(Raw last, CsvColumn column) {
        String cell = cell(last.values(), column);
        TruncationCheck cutOff = new TruncationCheck(cell, column.field().type());
        try (Stream<Raw> rows = rows(error -> {}).stream()) {
            rows.filter(row -> row.line() < last.line()).forEach(row -> cutOff.compareWith(cell(row.values(), column)));
        }
        if (cutOff.isLikely()) {
            throw text.error(
                    Code.AMBIGUOUS,
                    Place.option(InputSettings.FINAL_LINE_BREAK.name()),
                    last.line(),
                    ("%s is '%.40s', and the file ends there without a line break, so it looks cut off."
                                    + " If it is whole, add one, or set 'finalLineBreak' to optional.")
                            .formatted(column.name(), cell));
        }
    }

    @Override
    public Results<Raw> rows(Consumer<ConnectorException> errors) {
        return new FlatMappedResults<CellRow, Raw>(source.read()) {
            private boolean first = true;
            private @Nullable CellRow opening;
            private List<String> labels = List.of();
            private long records;
            /** Waits for the next row, since the last one is the trailer. */
            private @Nullable CellRow last;

            @Override
            protected void accept(CellRow row) {
                if (headerRecord.isPresent() && opening == null) {
                    opening = row;
                    return;
                }
                CellRow ready = trailer.isPresent() ? last : row;
                last = row;
                try {
                    if (ready != null && isRecord(ready)) {
                        records++;
                        emit(new Raw(ready.line(), values(ready)));
                    }
                } catch (ConnectorException e) {
                    errors.accept(e);
                }
            }

            @Override
            protected void finish() {
                try {
                    CellRow end = last == null ? opening : last;
                    long lines = end == null ? header.line() : end.line();
                    headerRecord.ifPresent(row -> row.check(text, opening, records, lines));
                    trailer.ifPresent(row -> row.check(text, last, records, lines));
                } catch (ConnectorException e) {
                    errors.accept(e);
                }
            }

            private boolean isRecord(CellRow row) {
                if (!header.isInFile()) {
                    return isUntitledRecord(row);
                } else if (!first) {
                    return !row.cells().equals(labels) && !repeatsHeader(row.cells()) && !totals.isTotal(row);
                }
                first = false;
                labels = isLabelRow(row.line(), row.cells()) ? row.cells() : List.of();
                return labels.isEmpty() && !TotalRows.sumsByFormula(row);
            }
        };
    }

    /** A line of titles would otherwise be loaded as somebody's values. */
    private boolean isUntitledRecord(CellRow row) {
        if (repeatsHeader(row.cells())) {
            throw text.error(row.line(), "this is a line of titles, and 'header' says that the file has none.");
        }
        return !totals.isTotal(row);
    }

    /** Whether a row repeats the header, as happens where several files were joined into one. */
    private boolean repeatsHeader(List<String> cells) {
        return columns.size() > 1
                && cells.size() == header.titles().size()
                && columns.stream().allMatch(column -> column.isNamedBy(cells.get(column.place())));
    }

    private boolean isLabelRow(long line, List<String> cells) {
        if (labelRow.isPresent() || cells.size() != header.titles().size()) {
            return labelRow.orElse(false);
        }
        LabelRow verdict = repeatsHeader(cells) ? LabelRow.YES : LabelRow.of(titled.all(), cells, titled.template());
        if (verdict == LabelRow.DOUBTFUL) {
            throw text.error(
                    Code.AMBIGUOUS,
                    Place.option(InputSettings.LABEL_ROW.name()),
                    line,
                    "this could be a row of labels or a record. Set 'labelRow' to true or false.");
        }
        return verdict == LabelRow.YES;
    }

    private ObjectNode values(CellRow source) {
        long line = source.line();
        List<String> cells = source.cells();
        List<String> titles = header.titles();
        if (cells.size() != titles.size() && source.stored().isEmpty()) {
            String separator = header.separator() == '\t' ? "a tab" : "'" + header.separator() + "'";
            throw text.error(
                    Code.BAD_VALUE,
                    Place.option(InputSettings.SEPARATOR.name()),
                    line,
                    "the row that starts '%.40s' has %d cells and %s has %d. Quote a cell that holds %s, or set 'separator'."
                            .formatted(
                                    cells.get(0),
                                    cells.size(),
                                    header.isInFile() ? "the header" : "'columns'",
                                    titles.size(),
                                    separator));
        }
        for (int place = 0; place < cells.size(); place++) {
            if ((place >= titles.size() || titles.get(place).isBlank())
                    && !cells.get(place).isBlank()) {
                throw text.error(
                        line, "'%.40s' is in column %d, which has no name.".formatted(cells.get(place), place + 1));
            }
        }
        ObjectNode row = JsonTrees.object();
        for (CsvColumn column : titled.all()) {
            String cell = cells.get(column.place());
            // The marker stays in the row, since only its reader knows whether the target can honour it.
            boolean kept = ImportTemplate.isMarker(cell) && !column.isRead();
            if (cell.isBlank() || kept) {
                continue;
            }
            if (!column.isRead()) {
                titled.whyEmpty(column).ifPresent(why -> {
                    throw text.error(line, why);
                });
            } else {
                ObjectNode parent = row;
                for (Field step : column.path().subList(0, column.path().size() - 1)) {
                    parent = parent.withObjectProperty(step.name());
                }
                parent.set(column.field().name(), value(source, column));
            }
        }
        return row;
    }

    private JsonNode value(CellRow row, CsvColumn column) {
        String cell = row.cells().get(column.place());
        if (cell.equalsIgnoreCase(InputTable.CLEAR)) {
            return NullNode.getInstance();
        }
        Type type = column.field().type();
        Optional<SheetCell> stored = row.storedAt(column.place());
        Optional<String> damage =
                stored.isPresent() ? stored.get().damage(type) : SpreadsheetCell.damage(cell, type == Scalar.TEXT);
        if (damage.isPresent()) {
            throw text.error(row.line(), column.name() + " is " + damage.get());
        }
        return stored.isPresent() ? stored.get().valueFor(type) : TextNode.valueOf(SpreadsheetCell.text(cell));
    }

    @Override
    public RejectedRowWriter writer(Writer out) throws IOException {
        CsvGenerator csv = CsvHeader.CSV.createGenerator(out);
        csv.setSchema(CsvSchema.emptySchema().withColumnSeparator(header.separator()));
        writeRow(csv, columns.stream().map(CsvColumn::name), FieldNameMatcher.REASON);
        if (labelRow.orElse(false)) {
            // Under the same settings, the first record would be taken for labels.
            writeRow(csv, columns.stream().map(CsvColumn::name), FieldNameMatcher.REASON);
        }
        return new RejectedRowWriter() {
            @Override
            public void write(Json row, String reason) throws IOException {
                JsonNode values = JsonTrees.read(row);
                writeRow(csv, columns.stream().map(column -> cell(values, column)), reason);
            }

            @Override
            public void close() throws IOException {
                csv.flush();
            }
        };
    }

    private String cell(JsonNode row, CsvColumn column) {
        JsonNode value = row;
        for (Field step : column.path()) {
            value = value.path(step.name());
        }
        String cell = value.isNull() ? InputTable.CLEAR : JsonTrees.text(value);
        return value.isNumber() && decimalComma ? cell.replace('.', ',') : cell;
    }

    private static void writeRow(CsvGenerator csv, Stream<String> cells, String last) throws IOException {
        csv.writeStartArray();
        for (String cell : Stream.concat(cells, Stream.of(last)).toList()) {
            csv.writeString(FormulaGuard.add(cell));
        }
        csv.writeEndArray();
    }
}
