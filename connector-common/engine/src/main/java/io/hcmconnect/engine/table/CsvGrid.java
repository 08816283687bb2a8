package io.hcmconnect.engine.table;

import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** CSV with a header, quoted only where it must be. */
final class CsvGrid implements Grid {
    private static final Pattern FORMULA = Pattern.compile("[\t\r]|\\s*+[=+@-]");
    private static final Pattern NUMBER_OR_PHONE =
            Pattern.compile("\\s*+[+-][\\d ().,/-]*+(?:(?:[eE][+-]?|[xX] ?|[eE]xt\\.? ?)\\d+)?");

    private final boolean guardFormulas;
    private final OutputStream out;
    private final StringWriter line = new StringWriter();
    private final CsvGenerator csv;

    CsvGrid(Layout layout, OutputStream out) throws IOException {
        guardFormulas = layout.guardFormulas();
        this.out = out;
        csv = new CsvFactory().createGenerator(line);
        csv.enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING);
        csv.setSchema(CsvSchema.emptySchema().withColumnSeparator(layout.delimiter()));
    }

    @Override
    public void start(List<String> titles) throws IOException {
        row(titles);
    }

    @Override
    public void row(List<String> cells) throws IOException {
        if (cells.size() == 1 && cells.get(0).isEmpty()) {
            // Readers skip a blank line, and would lose the row.
            out.write(new byte[] {'"', '"', '\n'});
            return;
        }
        csv.writeStartArray();
        for (String cell : cells) {
            csv.writeString(guardFormulas && wouldRun(cell) ? "'" + cell : cell);
        }
        csv.writeEndArray();
        csv.flush();
        out.write(line.toString().getBytes(StandardCharsets.UTF_8));
        line.getBuffer().setLength(0);
    }

    private static boolean wouldRun(String text) {
        return FORMULA.matcher(text).lookingAt()
                && !NUMBER_OR_PHONE.matcher(text).matches();
    }
}
