package io.hcmconnect.benchmarks.extract;

import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.workday.WorkdayClient;
import java.nio.file.Path;

/** Extracts all workers with the plain Java client. */
public final class JavaExtract {
    private JavaExtract() {}

    /** Takes a connection file, the page size and the file to write. */
    public static void main(String[] arguments) {
        try (WorkdayClient workday = WorkdayClient.open(Path.of(arguments[0]))) {
            workday.query("Get_Workers")
                    .pageSize(Integer.parseInt(arguments[1]))
                    .export(Path.of(arguments[2]), Layout.of(Format.JSONL));
        }
    }
}
