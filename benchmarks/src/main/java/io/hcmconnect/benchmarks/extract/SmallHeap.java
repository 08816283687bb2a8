package io.hcmconnect.benchmarks.extract;

import io.hcmconnect.benchmarks.pages.PageServer;
import io.hcmconnect.benchmarks.pages.WorkerPages;
import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Gigabytes through {@code hcm query} at default settings. Pages are made as they go, so nothing is timed. */
public final class SmallHeap {
    private static final String HEAP = "-Xmx64m";

    private SmallHeap() {}

    public static List<Suite> suites() {
        return List.of(new Suite("heap-workers", SmallHeap::workers), new Suite("heap-report", SmallHeap::report));
    }

    private static void workers(Bench bench) throws IOException, InterruptedException {
        int workers = bench.size(1_000_000, 15_000);
        try (PageServer server = PageServer.start(new WorkerPages(workers))) {
            read(bench, server.settings(), workers, "workers", "Get_Workers");
        }
    }

    /** A report has no pages: it is one reply. */
    private static void report(Bench bench) throws IOException, InterruptedException {
        int rows = bench.size(10_000_000, 100_000);
        try (WorkdayTenant tenant = WorkdayTenant.start(Company.of(10), ServerOptions.DEFAULT.withoutGzip())) {
            read(
                    bench,
                    tenant.connectionSettings(),
                    rows,
                    "rows of one report",
                    "report:ISU_Sync/Ledger",
                    "--where",
                    "Rows = " + rows);
        }
    }

    private static void read(Bench bench, Map<String, String> settings, int records, String what, Object... query)
            throws IOException, InterruptedException {
        Tally tally = new Tally();
        boolean fits = true;
        try {
            bench.hcm("query", bench.connection("workday.yaml", settings))
                    .with(query)
                    .env("HCM_OPTS", HEAP + " -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr")
                    .run(tally);
        } catch (IOException e) {
            if (!String.valueOf(e.getMessage()).contains("OutOfMemoryError")) {
                throw e;
            }
            fits = false;
        }
        if (fits && tally.lines != records) {
            throw new IllegalStateException(tally.lines + " of " + records + " records came.");
        }
        bench.table("Heap", "Read", "Records delivered", "JSON", "Target")
                .row(
                        Table.number(records) + " " + what,
                        Table.number((double) tally.lines),
                        Table.number(tally.bytes / 1e6) + " MB",
                        "`" + HEAP + "`: " + Target.verdict(fits));
    }

    private static final class Tally extends OutputStream {
        private long lines;
        private long bytes;

        @Override
        public void write(int value) {
            lines += value == '\n' ? 1 : 0;
            bytes++;
        }

        @Override
        public void write(byte[] buffer, int offset, int length) {
            for (int i = offset; i < offset + length; i++) {
                lines += buffer[i] == '\n' ? 1 : 0;
            }
            bytes += length;
        }
    }
}
