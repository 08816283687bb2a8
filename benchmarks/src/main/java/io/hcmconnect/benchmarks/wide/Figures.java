package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One row of the table: each interface's seconds for the small and the large input, and the two rules. */
record Figures(String title, int smallCount, int largeCount, Map<Way, Double> small, Map<Way, Double> large) {
    private static final Target BESIDE_JAVA = Target.atMost(2);
    private static final Target TENFOLD = Target.atMost(12);

    private record Ratio(Way way, double value) {}

    void addTo(Bench bench) {
        List<String> columns = new ArrayList<>(List.of("Feature", "Records"));
        List<String> cells =
                new ArrayList<>(List.of(title, Table.number(smallCount) + " / " + Table.number(largeCount)));
        for (Way way : Way.values()) {
            columns.add(way.title());
            cells.add(Stream.of(small, large)
                    .filter(times -> times.containsKey(way))
                    .map(times -> Table.number(1000 * of(times, way)))
                    .collect(Collectors.joining(" / ")));
        }
        columns.addAll(List.of("Worst beside Java", "Worst for ten times the input"));
        cells.add(worst(
                Stream.of(small, large)
                        .flatMap(times -> times.keySet().stream()
                                .filter(way -> way != way.yardstick() && times.containsKey(way.yardstick()))
                                .map(way -> new Ratio(way, of(times, way) / of(times, way.yardstick())))),
                BESIDE_JAVA));
        cells.add(worst(large.keySet().stream().map(way -> new Ratio(way, of(large, way) / of(small, way))), TENFOLD));
        bench.table("Every feature through every interface, in milliseconds", columns.toArray(String[]::new))
                .row(cells.toArray(String[]::new));
    }

    private static double of(Map<Way, Double> times, Way way) {
        return Objects.requireNonNull(times.get(way));
    }

    private static String worst(Stream<Ratio> ratios, Target rule) {
        return ratios.max(Comparator.comparingDouble(Ratio::value))
                .map(worst -> worst.way().title() + " " + rule.marked(worst.value()))
                .orElse("");
    }
}
