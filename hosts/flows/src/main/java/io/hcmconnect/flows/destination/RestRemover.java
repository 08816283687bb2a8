package io.hcmconnect.flows.destination;

import io.hcmconnect.delivery.Orphan;
import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.spi.query.Plan;
import java.util.List;
import java.util.Optional;

/** Sends a DELETE to the old address of each {@link Orphan}. */
final class RestRemover extends SingleRecordDestination {
    private final RestSender writer;

    RestRemover(RestSender writer) {
        super(writer.concurrency());
        this.writer = writer;
    }

    private Optional<SingleRecordDestination> deleting(MappedRecord message) {
        return Orphan.in(message.outgoing().change())
                .map(Orphan::locator)
                .flatMap(writer::deletingAt)
                .map(sender -> sender.perRecord(true));
    }

    @Override
    public String identity() {
        return writer.identity();
    }

    @Override
    public TargetAddress address(MappedRecord message) {
        return deleting(message).map(call -> call.address(message)).orElse(TargetAddress.of(""));
    }

    @Override
    public void check(MappedRecord message) {
        deleting(message).orElseThrow().check(message);
    }

    @Override
    public Plan plan(List<MappedRecord> messages) {
        return messages.stream()
                .map(message -> deleting(message).orElseThrow().plan(List.of(message)))
                .reduce(new Plan(List.of(), List.of()), Plan::and);
    }

    @Override
    Optional<String> send(MappedRecord message) {
        return deleting(message).orElseThrow().send(message);
    }
}
