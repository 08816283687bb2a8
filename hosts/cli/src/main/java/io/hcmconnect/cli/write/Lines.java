package io.hcmconnect.cli.write;

import io.hcmconnect.engine.input.InputRow;
import io.hcmconnect.engine.input.InputTable;
import io.hcmconnect.spi.result.Results;

/** Finds the line on which a row starts, for rows that are asked for in the input's order. */
final class Lines implements AutoCloseable {
    private final Results<InputRow> rows;
    private long passed;
    private long line;

    Lines(InputTable table) {
        rows = table.rows();
    }

    long of(long index) {
        for (; passed <= index && rows.hasNext(); passed++) {
            line = rows.next().line();
        }
        return line;
    }

    @Override
    public void close() {
        rows.close();
    }
}
