package io.hcmconnect.formats.output;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.spill.Codecs;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.engine.table.Sections;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Document;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Writes records in a {@link Layout}, in memory that does not grow with their number. For one thread.
 *
 * <p>CSV has a column for each selected single value, in the select list's order, and streams. Where the select list is
 * empty or names a whole structure, the rows wait in a private file until {@link #finish}, and there is a column for
 * everything that any record holds, whether or not the shape knows it.
 */
public final class RecordWriter implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;

    private final Layout layout;
    private final OutputStream out;
    private final RecordEncoder encoder;
    private final Tally tally;

    /** The rows that follow a header record, which may show their totals. */
    private final Spool<Json> waiting = new Spool<>(Codecs.JSON);

    private RecordWriter(Layout layout, OutputStream out, RecordEncoder encoder) {
        this.layout = layout;
        this.out = out;
        this.encoder = encoder;
        this.tally = new Tally(layout);
    }

    private static RecordEncoder encoder(Layout layout, Structure shape, List<String> select, OutputStream out) {
        TextOutput text = new TextOutput(layout.text(), out);
        return switch (layout.format()) {
            case JSONL ->
                record -> {
                    record.writeTo(out);
                    text.endLine();
                };
            case XML -> new XmlEncoder(layout.xml(), text);
            case CSV -> new GridEncoder(layout, shape, select, new CsvGrid(layout.csv(), text));
            case FIXED -> new GridEncoder(layout, shape, select, new FixedWidthGrid(text));
            case XLSX -> new GridEncoder(layout, shape, select, new WorkbookGrid(out, new ValueFitter(text)));
            case TABLE -> new GridEncoder(layout, shape, select, new TerminalGrid(layout.width(), out));
        };
    }

    /**
     * Writes nothing to the stream yet, and never closes it.
     *
     * @param shape of the records, as a query gives it
     * @param select the query's select list, which may be empty
     * @throws ConnectorException of kind {@code INVALID} if the layout does not fit the format or the records
     */
    public static RecordWriter open(Layout layout, Structure shape, List<String> select, OutputStream out) {
        LayoutCheck.settings(layout);
        layout.rows().ifPresent(path -> RowExpander.check(path, shape));
        OutputStream buffered = new BufferedOutputStream(out, BUFFER_BYTES);
        return new RecordWriter(layout, buffered, encoder(layout, shape, select, buffered));
    }

    /** The same for a preview of CSV or a workbook. In place of bytes it gives the titles, and the cells of each later line. */
    public static RecordWriter ofCells(
            Layout layout, Structure shape, List<String> select, Consumer<List<String>> lines) {
        OutputStream none = OutputStream.nullOutputStream();
        Grid grid = new CellGrid(layout, new TextOutput(layout.text(), none), lines);
        return new RecordWriter(layout, none, new GridEncoder(layout, shape, select, grid));
    }

    /** Whether the columns, the header or the trailer can be known only from all the records. */
    public boolean dependsOnAllRecords() {
        return layout.sections().header().isPresent()
                || layout.sections().trailer().isPresent()
                || (encoder instanceof GridEncoder grid && !grid.isStreaming());
    }

    /**
     * @throws ConnectorException of kind {@code RECORD}, with the record's key, if the format cannot hold it; of kind
     *     {@code STORAGE} if the stream fails
     */
    public void write(Document document) {
        try {
            List<Json> rows = rows(document.json());
            if (rows.size() > 1) {
                // A record that is refused must leave none of its rows behind.
                check(document.json());
            }
            for (Json row : rows) {
                Runnable count = tally.prepare(row);
                if (layout.sections().header().isPresent()) {
                    encoder.check(row);
                    waiting.add(row);
                } else {
                    encoder.write(row);
                }
                count.run();
            }
        } catch (IOException e) {
            throw failure(e);
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.RECORD || document.key().isEmpty()) {
                throw e;
            }
            throw new ConnectorException(e.kind(), document.key().get() + ": " + e.getMessage(), e);
        }
    }

    /** The same for a record that has no key. */
    public void write(Json record) {
        write(new Document(Optional.empty(), record));
    }

    /** Fails for a bad record as {@link #write} would, and writes nothing. */
    public void check(Json record) {
        try {
            for (Json row : rows(record)) {
                tally.prepare(row);
                encoder.check(row);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private List<Json> rows(Json record) {
        if (layout.rows().isEmpty()) {
            return List.of(record);
        }
        return RowExpander.of(JsonTrees.read(record), layout.rows().get()).stream()
                .map(JsonTrees::write)
                .toList();
    }

    /** Completes the output. Call it only once every record has been written. */
    public void finish() {
        Sections sections = layout.sections();
        try {
            if (sections.header().isPresent()) {
                encoder.header(sections.header().get().content().apply(tally.totals()));
            }
            for (Json row = waiting.poll(); row != null; row = waiting.poll()) {
                encoder.write(row);
            }
            if (sections.trailer().isPresent()) {
                encoder.trailer(sections.trailer().get().content().apply(tally.totals()));
            }
            encoder.finish();
            out.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Frees the spool. Without {@link #finish}, the output ends after a whole record and gets no closing part. */
    @Override
    public void close() {
        try (encoder;
                waiting) {
            out.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static ConnectorException failure(IOException cause) {
        return FileFailure.writing("the output", cause);
    }
}
