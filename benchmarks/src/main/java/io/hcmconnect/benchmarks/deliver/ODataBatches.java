package io.hcmconnect.benchmarks.deliver;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.write.WriteRequest.Action;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** SuccessFactors' create, update and delete through {@code $batch}, beside the same client with a request a row. */
public final class ODataBatches {
    private static final Duration LATENCY = Duration.ofMillis(100);

    private ODataBatches() {}

    public static List<Suite> suites() {
        return List.of(new Suite("deliver-odata", ODataBatches::measure));
    }

    private static void measure(Bench bench) {
        int rows = bench.size(200, 20);
        Table table = bench.table(
                "Writes of " + rows + " SuccessFactors positions at 100 ms a request",
                "Action",
                "A request a row",
                "$batch",
                "Faster by",
                "Target");
        try (var tenant = SuccessFactorsTenant.start(Company.of(10), ServerOptions.DEFAULT.withLatency(LATENCY));
                var client = SuccessFactorsClient.builder()
                        .settings(tenant.connectionSettings())
                        .build()) {
            for (Action action : List.of(Action.CREATE, Action.UPDATE, Action.DELETE)) {
                // Loads the metadata and the classes.
                write(client, action, "warm", rows, 100);
                double singly = write(client, action, "single", rows, 1);
                double batched = write(client, action, "batched", rows, 100);
                table.row(
                        action.name().toLowerCase(Locale.ROOT),
                        Table.seconds(singly),
                        Table.seconds(batched),
                        Table.times(singly / batched),
                        Target.atLeast(30).verdict(singly / batched));
            }
        }
    }

    /** Gives the seconds that it took, and checks what the tenant then holds. */
    private static double write(SuccessFactorsClient client, Action action, String prefix, int rows, int batchSize) {
        String title = prefix + (action == Action.CREATE ? " new" : " changed");
        List<Json> positions = IntStream.range(0, rows)
                .mapToObj(index -> Json.of("""
                        {"code":"%s%d","effectiveStartDate":"2020-01-01","effectiveStatus":"A","positionTitle":"%s"}""".formatted(prefix, index, title)))
                .toList();
        long start = System.nanoTime();
        client.write("Position", action)
                .option("batchSize", String.valueOf(batchSize))
                .send(positions);
        double seconds = (System.nanoTime() - start) / 1e9;
        int held = client.query("Position")
                .where(Filter.field("positionTitle").eq(title))
                .list()
                .size();
        if (held != (action == Action.DELETE ? 0 : rows)) {
            throw new IllegalStateException("After " + action + " the tenant has " + held + " such positions.");
        }
        return seconds;
    }
}
