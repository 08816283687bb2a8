package io.hcmconnect.successfactors.sfapi.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import io.hcmconnect.engine.filter.Values;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.successfactors.sfapi.metadata.EntityField;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns a report's CSV into typed documents. An empty cell is null, and a value that does not fit its type stays text. */
final class ReportRows {
    private static final CsvFactory CSV = new CsvFactory();
    private static final int ROWS_BETWEEN_WAITS = 1000;

    private final List<String> names;
    private final List<Scalar> types;

    private ReportRows(List<String> names, Structure record) {
        this.names = names;
        this.types = names.stream()
                .map(name ->
                        record.field(name).map(field -> (Scalar) field.type()).orElse(Scalar.TEXT))
                .toList();
    }

    static void read(InputStream csv, List<EntityField> selected, Structure record, long limit, Sink sink)
            throws IOException {
        try (JsonParser parser = CSV.createParser(csv)) {
            List<String> headers = cells(parser).orElseThrow(() -> new IOException("it has no header"));
            ReportRows rows = new ReportRows(Headers.names(headers, selected), record);
            long documents = 0;
            for (long row = 1; documents < limit; row++) {
                List<String> cells = cells(parser).orElse(null);
                if (cells == null) {
                    return;
                } else if (cells.size() == headers.size()) {
                    sink.add(new Document(Optional.empty(), rows.json(cells)));
                    documents++;
                } else if (!String.join("", cells).isBlank()) {
                    sink.add(new Rejected(
                            Optional.empty(),
                            "Row %d of the report has %d cells under %d headers."
                                    .formatted(row, cells.size(), headers.size())));
                }
                if (row % ROWS_BETWEEN_WAITS == 0) {
                    sink.awaitRoom();
                }
            }
        }
    }

    private static Optional<List<String>> cells(JsonParser parser) throws IOException {
        if (parser.nextToken() == null) {
            return Optional.empty();
        }
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            cells.add(parser.getText());
        }
        return Optional.of(cells);
    }

    private Json json(List<String> cells) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JsonTrees.FACTORY.createGenerator(bytes)) {
            json.writeStartObject();
            for (int column = 0; column < cells.size(); column++) {
                json.writeFieldName(names.get(column));
                write(json, cells.get(column), types.get(column));
            }
            json.writeEndObject();
        }
        return Json.wrap(bytes.toByteArray());
    }

    private static void write(JsonGenerator json, String cell, Scalar type) throws IOException {
        boolean bare = type == Scalar.BOOLEAN || type == Scalar.INTEGER || type == Scalar.DECIMAL;
        Optional<Value> typed = bare ? Values.as(new Value.Text(cell), type, null) : Optional.empty();
        if (cell.isEmpty()) {
            json.writeNull();
        } else if (typed.isPresent()) {
            json.writeRawValue(typed.get().text());
        } else {
            json.writeString(cell);
        }
    }
}
