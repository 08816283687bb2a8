package io.hcmconnect.sync;

import io.hcmconnect.engine.paging.Pulled;
import io.hcmconnect.engine.paging.Stage;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Times runs of 100 changes against a small ledger and a large one, in turns. Not a test: run its main method. */
final class LedgerBenchmark implements Feed {
    private static final int CHANGES = 100;
    private static final int RUNS = 41;

    private final int keys;
    private final Random random = new Random(1);

    private LedgerBenchmark(int keys) {
        this.keys = keys;
    }

    /** Takes an empty folder for the state files. */
    public static void main(String[] arguments) {
        Map<LedgerBenchmark, List<Double>> millis = new LinkedHashMap<>();
        for (int keys : List.of(10_000, 1_000_000)) {
            LedgerBenchmark feed = new LedgerBenchmark(keys);
            System.out.printf("Baseline of %,d keys: %,.0f ms%n", keys, feed.time(arguments[0]));
            millis.put(feed, new ArrayList<>());
        }
        for (int run = 0; run < RUNS; run++) {
            millis.forEach((feed, times) -> times.add(feed.time(arguments[0])));
        }
        millis.forEach((feed, times) -> System.out.printf(
                "%d changes among %,d keys: median %.1f ms%n",
                CHANGES, feed.keys, times.stream().sorted().toList().get(RUNS / 2)));
    }

    private double time(String folder) {
        long start = System.nanoTime();
        try (StateStore store = StateStore.open(Path.of(folder, keys + ".db"))) {
            Sync.of(store, "staff", this, Fingerprint.EMPTY).run(Target.each(parcel -> {}), Trigger.command());
        }
        return (System.nanoTime() - start) / 1e6;
    }

    @Override
    public Results<FeedItem> read(Start start, KeyedState state) {
        boolean baseline = start instanceof Start.Baseline;
        int count = baseline ? keys : CHANGES;
        Iterable<Integer> numbers = () -> IntStream.rangeClosed(0, count).iterator();
        return Stage.map(Pulled.<Integer>of(numbers), number -> {
            if (number == count) {
                return new Checkpoint(Map.of(), Optional.empty(), Instant.EPOCH);
            }
            String key = Integer.toString(10_000_000 + (baseline ? number : random.nextInt(keys)));
            return Change.of(key, Change.Kind.UPSERT, Json.of("{\"v\":" + random.nextLong() + "}"))
                    .withEmployeeId(Optional.of(key));
        });
    }

    @Override
    public Structure shape() {
        return Structure.EMPTY;
    }

    @Override
    public boolean needsKeyedState() {
        return false;
    }

    @Override
    public Plan plan(Start start) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Results<FeedItem> snapshot() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Results<FeedItem> fetch(Collection<String> wanted) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Results<FeedItem> fetchEmployees(Collection<String> employeeIds) {
        throw new UnsupportedOperationException();
    }
}
