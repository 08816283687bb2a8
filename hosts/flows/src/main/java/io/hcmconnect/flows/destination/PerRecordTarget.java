package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.Target;
import java.util.List;
import java.util.function.BiConsumer;

/** The target of a flow that sends each record separately, to the destination that the router chooses for it. */
class PerRecordTarget implements Target.Batched {
    private final Router router;
    private final boolean repeatsAsked;

    PerRecordTarget(Router router, boolean repeatsAsked) {
        this.router = router;
        this.repeatsAsked = repeatsAsked;
    }

    private void forEachDestination(
            List<OutgoingChange> batch, Outcomes outcomes, BiConsumer<Destination.PerRecord, List<MappedRecord>> step) {
        router.byDestination(batch).forEach((any, messages) -> {
            Destination.PerRecord destination = (Destination.PerRecord) any;
            List<MappedRecord> safe = repeatsAsked ? messages : UnsafeRepeats.setAside(destination, messages, outcomes);
            if (!safe.isEmpty()) {
                step.accept(destination, safe);
            }
        });
    }

    @Override
    public void begin(long run) {
        router.begin(run);
    }

    @Override
    public void send(List<OutgoingChange> batch, Outcomes outcomes) {
        batch.forEach(outcomes::notSent);
        forEachDestination(batch, outcomes, (destination, messages) -> destination.send(messages, outcomes));
    }

    @Override
    public void rehearse(List<OutgoingChange> batch, Outcomes outcomes) {
        forEachDestination(batch, outcomes, (destination, messages) -> destination.rehearse(messages, outcomes));
    }

    @Override
    public int batchSize() {
        return router.sendsOneAtATime() ? 1 : Target.Batched.super.batchSize();
    }
}
