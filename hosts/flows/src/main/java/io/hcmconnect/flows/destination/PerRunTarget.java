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
    private final Spool<Json> rows;
    private Runnable delivery = () -> {};
    private boolean supersedesRows;

    PerRunTarget(
            Destination.PerRun destination,
            Parameters parameters,
            RunResources runResources,
            Optional<FileSequence> sequence) {
        this.destination = destination;
        this.parameters = parameters;
        this.runResources = runResources;
        this.sequence = sequence;
        this.rows = runResources.closing(new Spool<>(Codecs.JSON), Spool::close);
    }

    @Override
    public void begin(long run) {
        parameters.begin(run);
        sequence.ifPresent(FileSequence::begin);
    }

    @Override
    public void add(OutgoingChange outgoing) {
        outgoing.rows().forEach(rows::add);
    }

    @Override
    public void supersedeEarlierRows() {
        supersedesRows = true;
    }

    @Override
    public void prepare() {
        FileStore.Draft draft = destination.prepare(draining(rows), supersedesRows);
        runResources.closing(draft, FileStore.Draft::close);
        delivery = () -> sequence.ifPresentOrElse(numbers -> numbers.commit(draft), draft::commit);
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
