package io.hcmconnect.flows.destination;

import io.hcmconnect.engine.spill.Codecs;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.Target;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Stands in for a flow's target. It takes what a run would send, and says what the target would make of that. */
public final class TargetRehearsal {
    /** One wrong name is usually wrong for every record. */
    private static final int MAX_OBSTACLES = 5;

    private final Router router;
    private final int shown;
    private final Spool<Json> rows;
    private final List<OutgoingChange> first = new ArrayList<>();
    private final Set<Obstacle> obstacles = new LinkedHashSet<>();
    private boolean looksAtTarget;

    /** @param shown how many records it keeps to show */
    public TargetRehearsal(Router router, RunResources runResources, int shown) {
        this.router = router;
        this.shown = shown;
        this.rows = runResources.closing(new Spool<>(Codecs.JSON), Spool::close);
    }

    /** Looks for what would stop the run's file, and from now on each record's. */
    public void lookAtTarget() {
        looksAtTarget = true;
        router.perRun().ifPresent(destination -> note(destination::obstacle));
    }

    /** Sends nothing, passes each change to {@code seen}, and rejects what the real target is known to reject. */
    public Target target(boolean repeatsAsked, Consumer<OutgoingChange> seen) {
        Consumer<OutgoingChange> taken = seen.andThen(this::take);
        if (router.perRun().isPresent()) {
            return new Target.Atomic() {
                @Override
                public void add(OutgoingChange outgoing) {
                    taken.accept(outgoing);
                }

                @Override
                public void commit() {}
            };
        }
        return new PerRecordTarget(router, repeatsAsked) {
            @Override
            public void begin(long run) {}

            @Override
            public void send(List<OutgoingChange> batch, Outcomes outcomes) {
                batch.forEach(taken);
                rehearse(batch, outcomes);
            }
        };
    }

    /** Whether the excerpt can change with rows that it does not show, as a trailer's totals do. */
    public boolean dependsOnAllRows() {
        return router.perRun().filter(Destination.PerRun::dependsOnAllRows).isPresent();
    }

    public List<OutgoingChange> firstChanges() {
        return List.copyOf(first);
    }

    public List<Obstacle> obstacles() {
        return List.copyOf(obstacles);
    }

    /**
     * Call it once, after the run.
     *
     * @param held whether the brake has stepped in, which keeps a run's one file or message back whole
     */
    public Excerpt excerpt(boolean held) {
        return router.perRun()
                .map(destination -> held ? Excerpt.NOTHING : destination.excerpt(PerRunTarget.draining(rows), shown))
                .orElseGet(() -> Excerpt.of(router.plan(first)));
    }

    private void take(OutgoingChange outgoing) {
        if (first.size() < shown) {
            first.add(outgoing);
        }
        if (router.perRun().isPresent()) {
            outgoing.rows().forEach(rows::add);
        } else if (looksAtTarget && obstacles.size() < MAX_OBSTACLES) {
            note(() -> router.obstacle(outgoing));
        }
    }

    private void note(Supplier<Optional<Obstacle>> look) {
        try {
            look.get().ifPresent(obstacles::add);
        } catch (ConnectorException e) {
            obstacles.add(Obstacle.of(e));
            looksAtTarget = false;
        }
    }
}
