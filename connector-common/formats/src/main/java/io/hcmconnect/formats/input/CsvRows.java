package io.hcmconnect.formats.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Results;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file. */
record CsvRows(InputText text, CsvHeader header) implements CellRows {
    @Override
    public boolean endsClosed() {
        return text.endsClosed(header.separator());
    }

    @Override
    public Results<CellRow> read() {
        return new ParsedRows<CsvParser, CellRow>(text) {
            private long line = header.line();

            @Override
            CsvParser parser(BufferedReader reader) throws IOException {
                for (int above = 1; above < header.line(); above++) {
                    reader.readLine();
                }
                CsvParser parser = CsvHeader.parser(reader, header.separator());
                if (header.isInFile()) {
                    parser.nextToken();
                    CsvHeader.cells(parser);
                }
                return parser;
            }

            @Override
            @Nullable
            CellRow next(CsvParser parser) throws IOException {
                while (parser.nextToken() != null) {
                    line = Math.max(0, header.line() - 1L)
                            + parser.currentLocation().getLineNr();
                    rowStarts(line);
                    List<String> cells = CsvHeader.cells(parser);
                    if (!cells.stream().allMatch(String::isBlank)) {
                        return new CellRow(line, cells, List.of());
                    }
                }
                return null;
            }

            @Override
            ConnectorException malformed(JsonProcessingException cause) {
                return text.error(
                        line, "a quoted cell does not end where it should. Inside quotes, a quote is written twice.");
            }
        };
    }
}
