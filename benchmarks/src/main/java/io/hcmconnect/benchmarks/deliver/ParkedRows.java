package io.hcmconnect.benchmarks.deliver;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Command;
import io.hcmconnect.benchmarks.rig.Rounds;
import io.hcmconnect.benchmarks.rig.SameValues;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code --retry} of a file whose every row is parked, beside a run that delivers the same file whole. */
public final class ParkedRows {
    private static final String FLOW = """
            name: pay
            source: {file: staff.csv, columns: [id, plan], key: id}
            lookups: {plans: {file: plans.csv, key: code, columns: [code, name]}}
            skipUnchanged: true
            map: {id: id, plan: "lookup('plans', plan).name"}
            target: {file: %s}
            """;

    private ParkedRows() {}

    public static List<Suite> suites() {
        return List.of(new Suite("deliver-retry", ParkedRows::measure));
    }

    private static void measure(Bench bench) throws Exception {
        int rows = bench.size(50_000, 2500);
        Files.writeString(
                bench.file("staff.csv"),
                IntStream.range(0, rows)
                        .mapToObj(id -> String.format(Locale.ROOT, "%06d,P\n", id))
                        .collect(Collectors.joining("", "id,plan\n", "")));
        Path sent = bench.file("sent.jsonl");
        Path whole = bench.file("whole.jsonl");
        Command run = bench.hcm("run", Files.writeString(bench.file("flow.yaml"), FLOW.formatted(sent.getFileName())));
        Map<String, Double> seconds = new Rounds()
                .add("`hcm run`", () -> {
                    Files.writeString(bench.file("plans.csv"), "code,name\nP,Premium\n");
                    double time = bench.secondsAfresh(run, sent, bench.state());
                    Files.move(sent, whole, StandardCopyOption.REPLACE_EXISTING);
                    return time;
                })
                .add("**`hcm run --retry`**", () -> {
                    Files.writeString(bench.file("plans.csv"), "code,name\nB,Basic\n");
                    bench.secondsAfresh(run.endingWith(Command.PARTIAL), bench.state());
                    Files.writeString(bench.file("plans.csv"), "code,name\nP,Premium\n");
                    return bench.secondsAfresh(run.with("--retry"));
                })
                .medians(bench.rounds());
        SameValues.check(sent, whole, rows);
        FlowTimes.report(
                bench,
                Table.number(rows) + " rows of CSV to a file, anew or after all were parked",
                seconds,
                Target.atMost(1.5));
    }
}
