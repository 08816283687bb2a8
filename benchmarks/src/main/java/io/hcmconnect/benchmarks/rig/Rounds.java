package io.hcmconnect.benchmarks.rig;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Measures contenders in turns, so that a slow spell of the machine falls on all alike. */
public final class Rounds {
    private final Map<String, Callable<Double>> contenders = new LinkedHashMap<>();

    public Rounds add(String name, Callable<Double> measure) {
        contenders.put(name, measure);
        return this;
    }

    /** Each contender's median, in the order of adding. Of two middle figures it is the lower. */
    public Map<String, Double> medians(int rounds) throws Exception {
        Map<String, List<Double>> figures = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (var contender : contenders.entrySet()) {
                figures.computeIfAbsent(contender.getKey(), name -> new ArrayList<>())
                        .add(contender.getValue().call());
            }
        }
        Map<String, Double> medians = new LinkedHashMap<>();
        figures.forEach(
                (name, all) -> medians.put(name, all.stream().sorted().toList().get((rounds - 1) / 2)));
        return medians;
    }
}
