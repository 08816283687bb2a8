package io.hcmconnect.benchmarks.deliver;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;

/** The seconds of one flow at three values of {@code http.concurrency}, as a row of the table of slow services. */
final class LaneTimes {
    private LaneTimes() {}

    static void report(Bench bench, String service, int records, double serial, double usual, double sixteen) {
        bench.table(
                        "Delivery at 100 ms a call",
                        "To",
                        "Records",
                        "One after another",
                        "4 at once, the default",
                        "16 at once")
                .row(
                        service,
                        Table.number(records),
                        Table.seconds(serial),
                        cell(serial, usual, Target.atLeast(3.5)),
                        cell(serial, sixteen, Target.atLeast(13)));
    }

    private static String cell(double serial, double seconds, Target target) {
        return Table.seconds(seconds) + ", " + target.marked(serial / seconds);
    }
}
