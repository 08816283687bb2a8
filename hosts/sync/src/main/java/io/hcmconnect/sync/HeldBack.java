package io.hcmconnect.sync;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.write.Outcome;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps a run's parcels from a batched target until all have passed the step and a rehearsal, and then requires it to
 * take each.
 */
final class HeldBack implements Target.Atomic {
    private final Target.Batched target;
    private final Spool spool;
    private final Reasons reasons;
    private long held;
    private long taken;

    HeldBack(Target.Batched target, Spool spool, Reasons reasons) {
        this.target = target;
        this.spool = spool;
        this.reasons = reasons;
    }

    @Override
    public void begin(long run) {
        target.begin(run);
    }

    @Override
    public void add(Parcel parcel) {
        held++;
        hold(parcel);
    }

    /** A parcel lies in the spool as a heading, its record if it has one, and its rows. */
    private void hold(Parcel parcel) {
        Change change = parcel.change();
        ObjectNode heading = JsonTrees.object()
                .put("key", change.key())
                .put("kind", change.kind().name())
                .put("record", change.record().isPresent())
                .put("rows", parcel.rows().size());
        change.event().ifPresent(event -> heading.put("event", event.name()));
        change.effectiveDate().ifPresent(date -> heading.put("date", date.toString()));
        change.employeeId().ifPresent(id -> heading.put("employee", id));
        push(JsonTrees.write(heading));
        change.record().ifPresent(this::push);
        parcel.rows().forEach(this::push);
    }

    private Parcel take() {
        JsonNode heading = JsonTrees.read(pop());
        Function<String, Optional<String>> text =
                name -> Optional.ofNullable(heading.path(name).textValue());
        Change change = new Change(
                heading.path("key").asText(),
                Change.Kind.valueOf(heading.path("kind").asText()),
                heading.path("record").asBoolean() ? Optional.of(pop()) : Optional.empty(),
                text.apply("event").map(Change.Event::valueOf),
                text.apply("date").map(LocalDate::parse),
                text.apply("employee"));
        return new Parcel(
                change,
                Stream.generate(this::pop).limit(heading.path("rows").asInt()).toList());
    }

    private void push(Json json) {
        spool.add(new Document(Optional.empty(), json));
    }

    private Json pop() {
        return ((Document) Objects.requireNonNull(spool.poll())).json();
    }

    /** Each parcel goes round the spool once, so that the batches rehearsed are the batches sent. */
    @Override
    public void prepare() {
        Batch<Parcel> batch = new Batch<>(target, parcels -> {
            Reports reports = new Reports();
            target.rehearse(parcels, reports);
            requireAll(parcels, reports);
        });
        for (long left = held; left > 0; left--) {
            Parcel parcel = take();
            hold(parcel);
            batch.add(parcel, parcel);
        }
        batch.flush();
    }

    @Override
    public void commit() {
        Batch<Parcel> batch = new Batch<>(target, this::send);
        while (spool.size() > 0) {
            Parcel parcel = take();
            batch.add(parcel, parcel);
        }
        batch.flush();
    }

    private void send(List<Parcel> batch) {
        Reports reports = new Reports();
        target.send(batch, reports);
        taken += batch.stream()
                .filter(parcel -> reports.of(parcel).status() == Outcome.Status.APPLIED)
                .count();
        requireAll(batch, reports);
    }

    private void requireAll(List<Parcel> batch, Reports reports) {
        reports.requireAllSent();
        String kept = taken == 0
                ? ""
                : " The target keeps the %d of %d records that it took. The next run sends all again."
                        .formatted(taken, held);
        for (Parcel parcel : batch) {
            Reports.Report report = reports.of(parcel);
            if (report.status() != Outcome.Status.APPLIED) {
                throw new BadRecordException(
                        parcel.change().key(),
                        report.reason() + kept,
                        reasons.ofRecord(report.reason(), Outbox.data(parcel)) + kept);
            }
        }
    }
}
