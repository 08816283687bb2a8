package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Rounds;
import io.hcmconnect.benchmarks.rig.Suite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The suites that fill the table of features and interfaces. */
public final class Wide {
    private static final int GROWTH = 10;

    private Wide() {}

    public static List<Suite> suites() {
        List<Suite> suites = new ArrayList<>();
        Stream.of(Feature.values())
                .collect(Collectors.groupingBy(Feature::suite, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, features) -> suites.add(new Suite("wide-" + name, bench -> measure(bench, features))));
        suites.add(new Suite("wide-ledger", LedgerGrowth::measure));
        return suites;
    }

    private static void measure(Bench bench, List<Feature> features) throws Exception {
        // One of Workday's records is many times as long as one of OData's.
        int small = bench.size(features.get(0).job().service() == Service.WORKDAY ? 1000 : 2000, 100);
        int large = GROWTH * small;
        try (Trials trials = new Trials(bench, small, large)) {
            trials.prepareProcesses(features.get(0), small);
            for (Feature feature : features) {
                List<Way> ways = feature.job().ways().stream().sorted().toList();
                List<Way> warm = ways.stream().filter(way -> !way.isProcess()).toList();
                List<Way> whole = ways.stream().filter(Way::isProcess).toList();
                medians(trials, feature, warm, large, bench.size(2, 1));
                Map<Way, Double> largeTimes = medians(trials, feature, warm, large, bench.size(3, 1));
                Map<Way, Double> smallTimes = medians(trials, feature, warm, small, bench.size(5, 1));
                largeTimes.putAll(medians(trials, feature, whole, large, 1));
                smallTimes.putAll(medians(trials, feature, whole, small, 1));
                new Figures(feature.title(), feature.records(small), feature.records(large), smallTimes, largeTimes)
                        .addTo(bench);
            }
        }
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
