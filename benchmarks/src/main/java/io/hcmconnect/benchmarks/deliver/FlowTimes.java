package io.hcmconnect.benchmarks.deliver;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import java.util.List;
import java.util.Map;

/** The times of a flow and of its peers, as rows of the table of whole flows. */
final class FlowTimes {
    private FlowTimes() {}

    /**
     * @param seconds by contender, with the flow last
     * @param target a floor bounds how much faster the flow is, and a ceiling how much longer it takes
     */
    static void report(Bench bench, String job, Map<String, Double> seconds, Target target) {
        List<Map.Entry<String, Double>> all = List.copyOf(seconds.entrySet());
        Map.Entry<String, Double> ours = all.get(all.size() - 1);
        Table table = bench.table("Whole flows", "Job", "Done by", "Time", "Beside it, the flow", "Target");
        table.row(job, ours.getKey(), Table.seconds(ours.getValue()), "", "");
        for (Map.Entry<String, Double> peer : all.subList(0, all.size() - 1)) {
            double longer = ours.getValue() / peer.getValue();
            double ratio = target.isFloor() ? 1 / longer : longer;
            table.row(
                    "",
                    peer.getKey(),
                    Table.seconds(peer.getValue()),
                    (target.isFloor() ? "is %s as fast" : "takes %s the time").formatted(Table.times(ratio)),
                    target.verdict(ratio));
        }
    }
}
