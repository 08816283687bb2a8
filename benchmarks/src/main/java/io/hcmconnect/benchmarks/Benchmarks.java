package io.hcmconnect.benchmarks;

import io.hcmconnect.benchmarks.decode.Decoding;
import io.hcmconnect.benchmarks.deliver.EncryptedFile;
import io.hcmconnect.benchmarks.deliver.ODataBatches;
import io.hcmconnect.benchmarks.deliver.ParkedRows;
import io.hcmconnect.benchmarks.deliver.PostgresTable;
import io.hcmconnect.benchmarks.deliver.ScimUsers;
import io.hcmconnect.benchmarks.deliver.SlowService;
import io.hcmconnect.benchmarks.deliver.WorkerFlows;
import io.hcmconnect.benchmarks.extract.Batches;
import io.hcmconnect.benchmarks.extract.SmallHeap;
import io.hcmconnect.benchmarks.extract.WorkerExtracts;
import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Machine;
import io.hcmconnect.benchmarks.rig.Options;
import io.hcmconnect.benchmarks.rig.Report;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.wide.Wide;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the suites whose names contain one of the arguments, or all of them. A missed target is no failure. */
public final class Benchmarks {

    private Benchmarks() {}

    private static List<Suite> suites() {
        List<Suite> suites = new ArrayList<>(Decoding.suites());
        suites.addAll(WorkerExtracts.suites());
        suites.addAll(Batches.suites());
        suites.addAll(SlowService.suites());
        suites.addAll(ODataBatches.suites());
        suites.addAll(WorkerFlows.suites());
        suites.addAll(PostgresTable.suites());
        suites.addAll(ScimUsers.suites());
        suites.addAll(EncryptedFile.suites());
        suites.addAll(ParkedRows.suites());
        suites.addAll(SmallHeap.suites());
        suites.addAll(Wide.suites());
        return suites;
    }

    public static void main(String[] arguments) throws IOException {
        Options options = Options.parse(List.of(arguments));
        List<Suite> chosen = choose(options);
        if (options.has("--list")) {
            chosen.stream()
                    .flatMap(suite -> suite.rows().stream())
                    .filter(options::wants)
                    .forEach(System.out::println);
            return;
        }
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));

        boolean quick = options.has("--quick");
        System.out.println(Machine.describe() + (quick ? " Quick run: small inputs, so not comparable." : ""));
        Report report = new Report();
        boolean failed = false;
        for (Suite suite : chosen) {
            System.err.println("Running " + suite.name());
            Bench bench = Bench.create(Path.of(System.getProperty("hcm.root")), suite.name(), options, report);
            try {
                suite.body().run(bench);
                if (!options.has("--keep")) {
                    bench.deleteFiles();
                }
            } catch (Exception e) {
                System.err.println(suite.name() + " failed. Its files are in " + bench.file(""));
                e.printStackTrace();
                failed = true;
            }
        }
        System.out.print(report.markdown());
        System.exit(failed ? 1 : 0);
    }

    private static List<Suite> choose(Options options) {
        List<Suite> all = suites();
        List<String> rows = all.stream().flatMap(suite -> suite.rows().stream()).toList();
        for (String pattern : options.patterns()) {
            if (rows.stream().noneMatch(row -> row.contains(pattern))) {
                System.err.printf(
                        "No suite matches %s.%nUsage: benchmarks/run [PATTERN...] [--quick] [--list] [--keep]"
                                + " [--no-build] [--records=N, in whole thousands] [--rounds=N]%nSuites: %s%n",
                        pattern, rows);
                System.exit(2);
            }
        }
        return all.stream()
                .filter(suite -> suite.rows().stream().anyMatch(options::wants))
                .toList();
    }
}
