package io.hcmconnect.flows.destination;

import io.hcmconnect.engine.spill.Codecs;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.spi.Json;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.Target;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The target of a flow that sends all of a run's rows as one file or message. The rows wait in a spool until then. */
final class PerRunTarget implements Target.Atomic {
    private final Destination.PerRun destination;
    private final Parameters parameters;
    private final RunResources runResources;
    private final Optional<FileSequence> sequence;
    private final Optional<InboundDelivery> inbound;
    private final Spool<Json> rows;
    private Runnable delivery = () -> {};
    private boolean supersedesRows;

    PerRunTarget(
            Destination.PerRun destination,
            Parameters parameters,
            RunResources runResources,
            Optional<FileSequence> sequence,
            Optional<InboundDelivery> inbound) {
        this.destination = destination;
        this.parameters = parameters;
        this.runResources = runResources;
        this.sequence = sequence;
        this.inbound = inbound;
        this.rows = runResources.closing(new Spool<>(Codecs.JSON), Spool::close);
    }

    @Override
    public void begin(long run) {
        parameters.begin(run);
        boolean confirmed = sequence.filter(FileSequence::confirmsArrival).isPresent();
        sequence.ifPresent(FileSequence::begin);
        inbound.ifPresent(once -> once.begin(run, confirmed));
    }

    @Override
    public void add(OutgoingChange outgoing) {
        outgoing.rows().forEach(rows::add);
        inbound.ifPresent(once -> outgoing.rows().forEach(once::add));
    }

    @Override
    public void supersedeEarlierRows() {
        supersedesRows = true;
    }

    @Override
    public void prepare() {
        if (inbound.filter(InboundDelivery::hasArrived).isPresent()) {
            return;
        }
        FileStore.Draft draft = destination.prepare(draining(rows), supersedesRows);
        runResources.closing(draft, FileStore.Draft::close);
        Runnable rename = () -> sequence.ifPresentOrElse(numbers -> numbers.commit(draft), draft::commit);
        delivery = () -> inbound.ifPresentOrElse(once -> once.commit(draft, rename), rename);
    }

    @Override
    public void commit() {
        delivery.run();
    }

    static Iterator<Json> draining(Spool<Json> rows) {
        return Stream.generate(rows::poll)
                .limit(rows.size())
                .map(row -> Objects.requireNonNull(row))
                .iterator();
    }
}
