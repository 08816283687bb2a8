package io.hcmconnect.benchmarks.extract;

import io.hcmconnect.benchmarks.pages.PageServer;
import io.hcmconnect.benchmarks.pages.WorkerPages;
import io.hcmconnect.benchmarks.peers.JaxbClient;
import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Command;
import io.hcmconnect.benchmarks.rig.Rounds;
import io.hcmconnect.benchmarks.rig.SameValues;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.wire.http.HttpSettings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** {@code Get_Workers} from the start of a process, beside the JAXB client. All get the same gzipped pages. */
public final class WorkerExtracts {
    private static final String JAXB = "JAXB client, page after page";
    private static final String HCM = "**`hcm query`**";
    private static final String PLAIN = ", with Java's default inlining";
    private static final int PAGE = WorkerPages.LARGEST_PAGE;
    private static final int DEFAULT_CONCURRENCY =
            Settings.of(HttpSettings.ALL, ConnectionContext.of(Map.of())).integer(HttpSettings.CONCURRENCY);

    private WorkerExtracts() {}

    public static List<Suite> suites() {
        return List.of(
                new Suite("extract-file", bench -> toFile(bench, 0, DEFAULT_CONCURRENCY, bench.rounds(), 3)),
                new Suite("extract-latency", bench -> toFile(bench, 500, 8, 1, 7)),
                new Suite("extract-first-record", WorkerExtracts::firstRecord));
    }

    private static void toFile(Bench bench, int latency, int concurrency, int rounds, int target) throws Exception {
        int workers = bench.records(100_000, 2500);
        try (PageServer trial = PageServer.start(new WorkerPages(10));
                PageServer server = PageServer.start(new WorkerPages(workers, PAGE))) {
            Map<String, String> settings = new HashMap<>(server.settings());
            settings.put(HttpSettings.CONCURRENCY.name(), Integer.toString(concurrency));
            Path connection = bench.connection("workday.yaml", settings);
            Command jaxb = jaxbClient(bench).with(server.url(), PAGE);
            Command java = bench.program(
                    JavaExtract.class,
                    List.of(""),
                    bench.connection("trial.yaml", trial.settings()),
                    PAGE,
                    "trial.jsonl");
            Command hcm = bench.hcm("query", connection, "Get_Workers", "--page-size", PAGE);
            // Caches the schema.
            hcm.with("--explain").run();

            server.delay(Duration.ofMillis(latency));
            List<Path> files = Stream.of("jaxb", "hcm", "java", "concurrent")
                    .map(name -> bench.file(name + ".jsonl"))
                    .toList();
            Rounds contenders = new Rounds()
                    .add(JAXB, writing(jaxb.with(1), files.get(0)))
                    .add(HCM, writing(hcm.with("--output"), files.get(1)))
                    .add("**`WorkdayClient`**", writing(java.with(connection, PAGE), files.get(2)))
                    .add("JAXB client, concurrent", writing(jaxb.with(concurrency), files.get(3)));
            if (latency == 0) {
                contenders
                        .add(JAXB + PLAIN, writing(jaxb.with(1).withDefaultInlining(), files.get(0)))
                        .add(
                                "`WorkdayClient`" + PLAIN,
                                writing(java.with(connection, PAGE).withDefaultInlining(), files.get(2)));
            }
            Map<String, Double> seconds = new LinkedHashMap<>(contenders.medians(rounds));
            // The peer counts with whichever options suit it.
            Optional.ofNullable(seconds.remove(JAXB + PLAIN)).ifPresent(plain -> seconds.merge(JAXB, plain, Math::min));
            SameValues.check(files.get(1), files.get(0), workers);
            SameValues.check(files.get(2), files.get(3), workers);
            String job = "%s workers to a file, %s, concurrency %d"
                    .formatted(
                            Table.number(workers), latency == 0 ? "no latency" : latency + " ms a page", concurrency);
            Comparison.report(bench, job, seconds, target);
        }
    }

    /** What one contender leaves to the disk must not slow the next, so it is flushed, untimed. */
    private static Callable<Double> writing(Command command, Path file) {
        return () -> {
            Files.deleteIfExists(file);
            double seconds = command.with(file).run().wall();
            try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            return seconds;
        };
    }

    private static void firstRecord(Bench bench) throws Exception {
        int page = 400;
        try (PageServer server = PageServer.start(new WorkerPages(page, page))) {
            Command jaxb = jaxbClient(bench).with(server.url(), page, 1);
            Command hcm = bench.hcm(
                    "query", bench.connection("workday.yaml", server.settings()), "Get_Workers", "--page-size", page);
            Path ours = bench.file("hcm.jsonl");
            Path theirs = bench.file("jaxb.jsonl");
            // Caches the schema.
            hcm.run();
            Map<String, Double> seconds = new Rounds()
                    .add(JAXB, () -> jaxb.run(theirs).firstOutput())
                    .add(HCM, () -> hcm.run(ours).firstOutput())
                    .medians(bench.size(7, 1));
            SameValues.check(ours, theirs, page);
            Comparison.report(bench, "Fresh JVM to the first of " + page + " workers, schema cached", seconds, 1.5);
        }
    }

    private static Command jaxbClient(Bench bench) throws IOException, InterruptedException {
        try (PageServer trial = PageServer.start(new WorkerPages(10, 5))) {
            return bench.program(JaxbClient.class, JaxbClient.LIBRARIES, trial.url(), 5, 2);
        }
    }
}
