package io.hcmconnect.benchmarks.extract;

import io.hcmconnect.benchmarks.pages.ODataPages;
import io.hcmconnect.benchmarks.pages.PageServer;
import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Orders;
import io.hcmconnect.benchmarks.rig.Rounds;
import io.hcmconnect.benchmarks.rig.SameValues;
import io.hcmconnect.benchmarks.rig.Server;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.wire.http.HttpSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A long list of IDs at default settings, beside the same client when it may have only one request in flight. */
public final class Batches {
    private static final String ID = "personIdExternal";
    private static final Duration LATENCY = Duration.ofMillis(200);

    private Batches() {}

    public static List<Suite> suites() {
        return List.of(
                new Suite("extract-in", bench -> measure(bench, "")),
                new Suite("extract-join", bench -> measure(bench, ", joined to two children", "PerEmail", "PerPhone")));
    }

    private static void measure(Bench bench, String more, String... children) throws Exception {
        int ids = bench.size(20_000, 2000);
        try (PageServer server = PageServer.start(ODataPages.ofPeople());
                Server serial = client(bench, server, Map.of(HttpSettings.CONCURRENCY.name(), "1"), ids, children);
                Server usual = client(bench, server, Map.of(), ids, children)) {
            Path theirs = bench.file("serial.jsonl");
            Path ours = bench.file("default.jsonl");
            // The server builds its pages, and each client loads the metadata.
            read(serial, theirs);
            read(usual, ours);

            server.delay(LATENCY);
            Set<Integer> requests = new HashSet<>();
            Map<String, Double> seconds = new Rounds()
                    .add("The same batches, one after another", counting(server, requests, () -> read(serial, theirs)))
                    .add("**`SuccessFactorsClient`**", counting(server, requests, () -> read(usual, ours)))
                    .medians(1);
            if (requests.size() != 1) {
                throw new IllegalStateException("The two did not send the same number of requests: " + requests);
            }
            SameValues.check(ours, theirs, ids);
            checkJoined(ours, children);
            String job = "%s IDs by IN%s: %d requests of %d ms"
                    .formatted(Table.number(ids), more, requests.iterator().next(), LATENCY.toMillis());
            Comparison.report(bench, job, seconds, 3.5);
        }
    }

    private static Server client(Bench bench, PageServer server, Map<String, String> extra, int ids, String... children)
            throws IOException {
        Map<String, String> settings = new HashMap<>(server.settings());
        settings.putAll(extra);
        Path connection = bench.connection(extra.isEmpty() ? "default.yaml" : "serial.yaml", settings);
        return Server.start(bench.java(Batches.class).with(connection, ids).with((Object[]) children));
    }

    private static double read(Server client, Path file) throws IOException, InterruptedException {
        Files.deleteIfExists(file);
        return Orders.give(client, file);
    }

    private static Callable<Double> counting(PageServer server, Set<Integer> counts, Callable<Double> read) {
        return () -> {
            server.takeRequestCount();
            double seconds = read.call();
            counts.add(server.takeRequestCount());
            return seconds;
        };
    }

    /** Both sides are ours, so they could agree on a join that found nothing. */
    private static void checkJoined(Path file, String... children) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            if (!lines.allMatch(line -> Stream.of(children).allMatch(child -> line.contains(child + "\":[{")))) {
                throw new IllegalStateException("A person in " + file + " lacks a child.");
            }
        }
    }

    /**
     * The client's process. Takes a connection file, the number of IDs and the children to join. It exports to each
     * file that standard input names, and prints the seconds that took.
     */
    public static void main(String[] arguments) throws Exception {
        try (SuccessFactorsClient client = SuccessFactorsClient.open(Path.of(arguments[0]))) {
            QueryBuilder query = client.query("PerPerson")
                    .where(Filter.field(ID).in(ODataPages.ids(Integer.parseInt(arguments[1]))));
            for (String child : List.of(arguments).subList(2, arguments.length)) {
                query = query.join("%1$s on %2$s=%2$s as %1$s".formatted(child, ID));
            }
            QueryBuilder whole = query;
            Orders.serve(file -> {
                long start = System.nanoTime();
                whole.export(Path.of(file), Layout.of(Format.JSONL));
                return (System.nanoTime() - start) / 1e9;
            });
        }
    }
}
