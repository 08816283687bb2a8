package io.hcmconnect.acceptance.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.tenants.company.Company;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the target should hold, by the company's model, and whose record each key is. */
final class Truth {
    private final Company company;
    private final Scenario scenario;
    private final Map<String, Integer> owners = new HashMap<>();
    private final Map<Integer, String> workerIds = new HashMap<>();

    Truth(Company company, Scenario scenario) {
        this.company = company;
        this.scenario = scenario;
    }

    /** Each worker's records at present. */
    Map<Integer, Map<String, JsonNode>> now() {
        Map<Integer, Map<String, JsonNode>> records = new HashMap<>();
        company.histories(company.now()).forEach(worker -> {
            Map<String, JsonNode> own = scenario.truth(worker, company.now());
            own.keySet().forEach(key -> owners.put(key, worker.identity().index()));
            owners.put(worker.identity().wid(), worker.identity().index());
            workerIds.put(worker.identity().index(), worker.identity().workerId());
            records.put(worker.identity().index(), own);
        });
        return records;
    }

    /** -1 for a key that nobody has had. */
    int ownerOf(String key) {
        return owners.getOrDefault(key, -1);
    }

    /** A record can draw on each of a person's employments, deleted ones too. */
    private Stream<Integer> personOf(int worker) {
        return workerIds.keySet().stream().filter(other -> Objects.equals(workerIds.get(other), workerIds.get(worker)));
    }

    /** Fails unless the replica holds exactly the records of all but the excused workers. */
    void check(Replica replica, Predicate<Integer> excused) {
        Map<String, JsonNode> expected = new TreeMap<>();
        now().values().forEach(expected::putAll);
        Set<String> keys = new TreeSet<>(expected.keySet());
        keys.addAll(replica.records().keySet());
        for (String key : keys) {
            if (scenario.mirrors() && personOf(ownerOf(key)).noneMatch(excused)) {
                assertThat((Object) replica.records().get(key))
                        .as("the target's record %s, of worker %d", key, ownerOf(key))
                        .isEqualTo(expected.get(key));
            }
        }
        company.histories(company.now())
                .filter(worker -> !excused.test(worker.identity().index()))
                .forEach(worker -> scenario.check(
                        worker,
                        company.now(),
                        replica.told().stream()
                                .filter(change -> ownerOf(change.key())
                                        == worker.identity().index())
                                .toList()));
    }
}
