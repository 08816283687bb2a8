package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Rounds;
import io.hcmconnect.benchmarks.rig.Suite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The suites that fill the table of features and interfaces. */
public final class Wide {
    private static final int GROWTH = 10;

    private Wide() {}

    public static List<Suite> suites() {
        return List.of(
                new Suite("wide", Stream.of(Feature.values()).map(Feature::row).toList(), Wide::measure),
                new Suite("wide-ledger", LedgerGrowth::measure));
    }

    /** The rows share their processes, and so the recorded replies and the compiled code. */
    private static void measure(Bench bench) throws Exception {
        List<Feature> features = Stream.of(Feature.values())
                .filter(feature -> bench.wants(feature.row()))
                .toList();
        int large = bench.records(100_000, 1000);
        List<Feature> failed = new ArrayList<>();
        try (Trials trials = new Trials(bench, features, large / GROWTH, large)) {
            for (Feature feature : features) {
                try {
                    measure(bench, trials, feature, large);
                } catch (IllegalStateException wrongResult) {
                    System.err.println(wrongResult.getMessage());
                    failed.add(feature);
                }
            }
        }
        if (!failed.isEmpty()) {
            throw new IllegalStateException("These rows are missing: " + failed);
        }
    }

    private static void measure(Bench bench, Trials trials, Feature feature, int large) throws Exception {
        int small = large / GROWTH;
        List<Way> ways = feature.job().ways().stream().sorted().toList();
        List<Way> warm = ways.stream().filter(way -> !way.isProcess()).toList();
        // A process, or a request that only starts a flow, adds a fixed time, which shows most on the small input.
        List<Way> growing = warm.stream()
                .filter(way -> way != Way.HTTP || feature.job().flow().isEmpty())
                .toList();
        medians(trials, feature, warm, small, 1);
        Map<Way, Double> largeTimes = medians(trials, feature, growing, large, 1);
        Map<Way, Double> smallTimes = medians(trials, feature, warm, small, bench.rounds());
        smallTimes.putAll(
                medians(trials, feature, ways.stream().filter(Way::isProcess).toList(), small, 1));
        new Figures(feature.title(), feature.records(small), feature.records(large), smallTimes, largeTimes)
                .addTo(bench);
    }

    private static Map<Way, Double> medians(Trials trials, Feature feature, List<Way> ways, int workers, int rounds)
            throws Exception {
        Rounds turns = new Rounds();
        ways.forEach(way -> turns.add(way.name(), () -> trials.seconds(feature, way, workers)));
        Map<Way, Double> medians = new TreeMap<>();
        turns.medians(rounds).forEach((way, seconds) -> medians.put(Way.valueOf(way), seconds));
        return medians;
    }
}
