package io.hcmconnect.benchmarks.deliver;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import java.util.List;
import java.util.Map;

/** The times of a peer and of a flow, as rows of the table of whole flows. */
final class Pair {
    private Pair() {}

    /**
     * @param seconds by contender, with the peer first
     * @param target a floor bounds how much faster the flow is, and a ceiling how much longer it takes
     */
    static void report(Bench bench, String job, Map<String, Double> seconds, Target target) {
        List<Map.Entry<String, Double>> both = List.copyOf(seconds.entrySet());
        double peer = both.get(0).getValue();
        double ours = both.get(1).getValue();
        double ratio = target.isFloor() ? peer / ours : ours / peer;
        Table table = bench.table("Whole flows", "Job", "Done by", "Time", "Beside the first", "Target");
        table.row(job, both.get(0).getKey(), Table.seconds(peer), "", "");
        table.row(
                "",
                both.get(1).getKey(),
                Table.seconds(ours),
                Table.times(ratio) + (target.isFloor() ? " as fast" : " the time"),
                target.verdict(ratio));
    }
}
