package io.hcmconnect.flows.destination;

import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.hcmconnect.engine.spill.TempFiles;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.engine.table.TextEncoding;
import io.hcmconnect.formats.output.RecordWriter;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Spells a flow's rows as the bytes of a file. For one thread. */
final class FileLayout implements AutoCloseable {
    private final Layout layout;
    private final boolean isArray;
    private final Structure shape;
    private final List<String> columns;
    private final RecordWriter checker;

    /**
     * @param isArray whether the file is one JSON array
     * @param columns as a select list, so that a file has the same columns whatever its rows hold
     * @throws io.hcmconnect.spi.ConnectorException of kind {@code INVALID} if the layout does not fit the rows
     */
    FileLayout(Layout layout, boolean isArray, Structure shape, List<String> columns) {
        this.layout = layout;
        this.isArray = isArray;
        this.shape = shape;
        this.columns = columns;
        this.checker = RecordWriter.open(layout, shape, columns, OutputStream.nullOutputStream());
    }

    /** Finds a value that does not fit while its record can still be parked. */
    void check(Json row) {
        checker.check(row);
    }

    void write(Iterator<Json> rows, OutputStream out) throws IOException {
        write(layout, rows, out);
    }

    boolean dependsOnAllRows() {
        return !isArray && checker.dependsOnAllRecords();
    }

    /**
     * Writes the whole file aside, so that its columns and totals are a run's, and shows its first rows and its trailer.
     *
     * @param line says where the file goes
     */
    Excerpt excerpt(String line, Iterator<Json> rows, int shown) {
        List<List<String>> table = new ArrayList<>();
        try (FileExcerpt text = new FileExcerpt(layout.text().charset());
                RecordWriter cells = RecordWriter.ofCells(layout, shape, columns, row -> {
                    if (table.size() <= shown) {
                        table.add(row);
                    }
                })) {
            // An array is one line, which could not be cut at a row.
            long most = isArray ? shown : Long.MAX_VALUE;
            Iterator<Json> written = Iterators.transform(rows, row -> {
                if (hasTable()) {
                    cells.write(row);
                }
                text.countRow();
                return row;
            });
            write(asText(), Streams.stream(written).limit(most).iterator(), text.stream());
            written.forEachRemaining(row -> {});
            if (hasTable()) {
                cells.finish();
            }
            List<String> notes = new ArrayList<>(Excerpt.noteOnRows(shown, text.rows()));
            if (layout.format() == Format.XLSX) {
                notes.add("The workbook's sheet is shown as CSV.");
            }
            String body = text.read(shown, layout.sections().trailer().isPresent());
            return new Excerpt(
                    new Plan(List.of(new Plan.Request(line, body)), notes), withoutTrailer(table, text.rows()));
        } catch (IOException e) {
            throw TempFiles.failure(e);
        }
    }

    private static List<List<String>> withoutTrailer(List<List<String>> table, long rows) {
        return table.stream().limit(1 + rows).toList();
    }

    private boolean hasTable() {
        return !isArray && layout.hasTitles();
    }

    /** With a line break after each line, whatever the file has. */
    private Layout asText() {
        Layout text =
                layout.format() == Format.XLSX ? layout.withFormat(Format.CSV).withFormulaGuard(false) : layout;
        return text.withText(new TextEncoding(
                layout.text().charset(),
                TextEncoding.LineEnding.LF,
                false,
                layout.text().folds()));
    }

    private void write(Layout chosen, Iterator<Json> rows, OutputStream out) throws IOException {
        if (isArray) {
            OutputStream buffered = new BufferedOutputStream(out);
            BodyEncoder.writeArray(rows, buffered);
            buffered.flush();
            return;
        }
        try (RecordWriter writer = RecordWriter.open(chosen, shape, columns, out)) {
            rows.forEachRemaining(writer::write);
            writer.finish();
        }
    }

    @Override
    public void close() {
        checker.close();
    }
}
