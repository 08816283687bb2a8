package io.hcmconnect.benchmarks.rig;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A Markdown table of results. */
public final class Table {
    private final List<String> columns;
    private final List<String> rows = new ArrayList<>();

    Table(List<String> columns) {
        this.columns = columns;
    }

    public static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%,.2f s", seconds);
    }

    public static String times(double ratio) {
        return String.format(Locale.ROOT, "%.2fx", ratio);
    }

    /** A whole number with its thousands set apart. */
    public static String number(double number) {
        return String.format(Locale.ROOT, "%,.0f", number);
    }

    /** Adds a row, and shows it at once on standard error. */
    public void row(String... cells) {
        if (cells.length != columns.size()) {
            throw new IllegalArgumentException(List.of(cells) + " does not fit " + columns);
        }
        String row = line(List.of(cells));
        rows.add(row);
        System.err.print("  " + row);
    }

    String markdown() {
        return line(columns) + "|---".repeat(columns.size()) + "|\n" + String.join("", rows);
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
