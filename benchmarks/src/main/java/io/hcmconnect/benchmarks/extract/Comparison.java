package io.hcmconnect.benchmarks.extract;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import java.util.Map;

/** The times of one job, as rows of the table of extracts. */
final class Comparison {
    private Comparison() {}

    /** @param seconds by contender, with the peer that the target refers to first, and the one that it is for second */
    static void report(Bench bench, String job, Map<String, Double> seconds, double target) {
        Table table = bench.table("Extracts", "Job", "Client", "Time", "Faster than the first by", "Target");
        double peer = seconds.values().iterator().next();
        int row = 0;
        for (var contender : seconds.entrySet()) {
            double ratio = peer / contender.getValue();
            table.row(
                    row == 0 ? job : "",
                    contender.getKey(),
                    Table.seconds(contender.getValue()),
                    row == 0 ? "" : Table.times(ratio),
                    row == 1 ? Target.atLeast(target).verdict(ratio) : "");
            row++;
        }
    }
}
