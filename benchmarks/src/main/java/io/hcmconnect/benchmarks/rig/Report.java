package io.hcmconnect.benchmarks.rig;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tables of a run, in the order in which they were begun. */
public final class Report {
    private final Map<String, Table> tables = new LinkedHashMap<>();

    Table table(String title, List<String> columns) {
        return tables.computeIfAbsent(title, absent -> new Table(columns));
    }

    public String markdown() {
        StringBuilder text = new StringBuilder();
        tables.forEach((title, table) -> text.append("\n### " + title + "\n\n" + table.markdown()));
        return text.toString();
    }
}
