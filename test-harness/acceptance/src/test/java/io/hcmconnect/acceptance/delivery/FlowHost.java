package io.hcmconnect.acceptance.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.Orphan;
import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.flows.Flow;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.flows.endpoint.FolderResolver;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.runtime.ConnectorHost;
import io.hcmconnect.runtime.Connectors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs a flow's file as {@code hcm run} does: it reads the file and opens the state afresh each time. */
final class FlowHost implements AutoCloseable {
    private static final Connectors CONNECTORS = Connectors.onClassPath(FlowHost.class.getClassLoader());

    private final World world;
    private final Path stateFile;
    private final KillSwitch killSwitch;
    private final OpenConnections connections = new OpenConnections();
    private final ResourceResolver resources;
    private Optional<Receipt> last = Optional.empty();

    FlowHost(World world, Path stateFile, KillSwitch killSwitch) {
        this.world = world;
        this.stateFile = stateFile;
        this.killSwitch = killSwitch;
        Environment none = Environment.of(Map.of());
        // The host is not closed, since that would close the connectors that all seeds share.
        ConnectorHost host = new ConnectorHost(CONNECTORS, List.of(), none, world.hostClock);
        resources = connections.of(new FolderResolver(world.folder, host, new DemoEndpoints(arrival -> {}), none));
    }

    /** The number by which a person approves the last run. */
    long lastRun() {
        return last.orElseThrow().run();
    }

    /** @param keys those whose state is of interest afterwards */
    Outcome run(String yaml, RunRequest request, Set<String> keys) {
        Path file = world.write("flow.yaml", yaml);
        Witness witness = new Witness();
        last = Optional.empty();
        Outcome outcome;
        try (StateStore store = StateStore.open(stateFile)) {
            outcome = outcome(
                    attempt(() -> Flow.read(file, resources, new MortalClock()).run(store, request, witness)),
                    store,
                    keys,
                    witness.warnings);
        }
        if (killSwitch.reset()) {
            world.tell("  killed");
            return afterDeath(witness.warnings);
        }
        return outcome;
    }

    /** What a person finds in the list of runs, beside what the terminal showed. */
    private Outcome afterDeath(List<String> heard) {
        try (StateStore store = StateStore.open(stateFile)) {
            Optional<Receipt> stored = store.runs(Blueprint.NAME, Long.MAX_VALUE, 1).stream()
                    .filter(receipt -> receipt.started().toEpochMilli() == world.hostClock.millis())
                    .findFirst();
            assertThat(stored.map(Receipt::status))
                    .as("the status of a killed run")
                    .isNotEqualTo(Optional.of(Receipt.Status.RUNNING));
            world.tell("  its receipt is " + stored.map(receipt -> receipt.status() + " " + receipt.warnings()));
            List<String> warnings = Stream.concat(
                            heard.stream(), stored.stream().flatMap(receipt -> receipt.warnings().stream()))
                    .toList();
            return new Outcome(
                    Outcome.Ending.KILLED,
                    false,
                    stored.flatMap(Receipt::knownCounts),
                    Map.of(),
                    Map.of(),
                    List.of(),
                    warnings);
        }
    }

    private Outcome.Ending attempt(Runnable run) {
        try {
            run.run();
            return Outcome.Ending.COMPLETE;
        } catch (RunHeldException held) {
            world.tell("  " + held.getMessage());
            return Outcome.Ending.HELD;
        } catch (InvalidFlowException mistake) {
            throw new AssertionError("The flow was refused: " + mistake.getMessage(), mistake);
        } catch (ConnectorException | KillSwitch.Killed failure) {
            world.tell("  stopped by " + failure);
            return Outcome.Ending.FAILED;
        }
    }

    private Outcome outcome(Outcome.Ending ending, StateStore store, Set<String> keys, List<String> warnings) {
        Map<String, String> parked = new TreeMap<>();
        Map<String, String> held = new TreeMap<>();
        for (String key : last.filter(receipt ->
                                receipt.counts().parked() + receipt.counts().held() > 0)
                        .isPresent()
                ? keys
                : Set.<String>of()) {
            for (KeyState state : store.why(Blueprint.NAME, key)) {
                if (state.status() == KeyState.Status.PARKED || state.status() == KeyState.Status.IN_DOUBT) {
                    parked.put(state.key(), state.name());
                } else if (state.status() == KeyState.Status.HELD) {
                    held.put(state.key(), state.name());
                }
            }
        }
        return new Outcome(
                ending,
                last.filter(receipt -> receipt.kind() == Receipt.Kind.FULL_READ
                                || receipt.kind() == Receipt.Kind.RECONCILIATION)
                        .isPresent(),
                last.flatMap(Receipt::knownCounts),
                parked,
                held,
                Stream.concat(
                                store.parked(Blueprint.NAME, Optional.empty(), 1000).stream(),
                                store.held(Blueprint.NAME, Optional.empty(), 1000).stream())
                        .filter(state -> state.key().startsWith(Orphan.KEY)
                                && last.filter(receipt -> receipt.run() == state.run())
                                        .isPresent())
                        .toList(),
                warnings);
    }

    @Override
    public void close() {
        connections.close();
    }

    /** Hears what a person at the terminal would. Each record that is read is a step at which the run can be killed. */
    private final class Witness implements RunListener {
        final List<String> warnings = new ArrayList<>();

        @Override
        public void notice(Notice notice) {
            if (!killSwitch.isDead()) {
                world.tell("  warning: " + notice);
                warnings.add(notice.toString());
            }
        }

        @Override
        public void parked(Rejected record) {
            world.tell("  parked " + record);
        }

        @Override
        public void progress(long read, OptionalLong expected) {
            killSwitch.step();
        }

        @Override
        public void ended(Receipt receipt) {
            world.tell("  run %d is %s. %s".formatted(receipt.run(), receipt.status(), receipt.summary()));
            last = Optional.of(receipt);
        }
    }

    /** A run looks at the clock whenever it records something, so each look is a step too. */
    private final class MortalClock extends Clock {
        private final Thread runner = Thread.currentThread();

        @Override
        public Instant instant() {
            if (Thread.currentThread().equals(runner)) {
                killSwitch.step();
            }
            return world.hostClock.instant();
        }

        @Override
        public ZoneId getZone() {
            return world.hostClock.getZone();
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return world.hostClock.withZone(zone);
        }
    }
}
