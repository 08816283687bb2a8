package io.hcmconnect.formats.output;

import io.hcmconnect.engine.table.CsvDialect;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.engine.text.FormulaGuard;
import java.util.List;
import java.util.function.Consumer;

/** Hands over the titles and each later line's cells, as the reader of a CSV file or a workbook would get them. */
final class CellGrid implements Grid {
    private final ValueFitter fitter;
    private final boolean guardsFormulas;
    private final Consumer<List<String>> rows;
    private boolean begun;

    CellGrid(Layout layout, TextOutput text, Consumer<List<String>> rows) {
        this.fitter = new ValueFitter(text);
        this.guardsFormulas = layout.format() == Format.CSV && layout.csv().formulas() == CsvDialect.Formulas.GUARD;
        this.rows = rows;
    }

    @Override
    public String spell(Column column, String value) {
        String text = fitter.fit(column, value);
        return guardsFormulas ? FormulaGuard.add(text) : text;
    }

    @Override
    public void titles(List<String> cells) {
        begun = true;
        row(cells);
    }

    @Override
    public void row(List<String> cells) {
        if (begun) {
            rows.accept(cells);
        }
    }
}
