package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Packs rows into one message or file, and sends that. It serves one record and a whole run alike. */
interface MessageSender {
    /** Text that differs for another service or server. */
    String identity();

    TargetAddress address(Supplier<Scope> scope);

    default Stream<ReferencedNames> mentions() {
        return Stream.empty();
    }

    /** As {@link Destination#placeScheme}. */
    default String placeScheme() {
        return "";
    }

    /** As {@link Destination#merges}. */
    default boolean merges() {
        return false;
    }

    /** @throws ConnectorException of kind {@code RECORD} if such rows cannot be packed */
    default void checkRows(List<Json> rows) {}

    /** @throws ConnectorException of kind {@code RECORD} if no address can be made of these values */
    default void checkAddress(Scope scope) {}

    Plan plan(List<Json> rows, Scope scope);

    /** As {@link Destination.PerRun#excerpt}. */
    default Excerpt excerpt(Iterator<Json> rows, Scope scope, int shown) {
        List<Json> all = BodyEncoder.bounded(rows);
        Plan first = plan(all.subList(0, Math.min(shown, all.size())), scope);
        return Excerpt.of(first.and(new Plan(List.of(), Excerpt.noteOnRows(shown, all.size()))));
    }

    /** As {@link Destination.PerRecord#obstacle}. */
    default Optional<Obstacle> obstacle(Scope scope) {
        return Optional.empty();
    }

    /** As {@link Destination.PerRun#dependsOnAllRows}. */
    default boolean dependsOnAllRows() {
        return false;
    }

    /** The draft's commit throws a failure of kind {@code RECORD} if the receiver refuses the content. */
    FileStore.Draft prepare(Iterator<Json> rows, Scope scope);

    /** How many messages may be under way at once. */
    default int concurrency() {
        return 1;
    }

    /** @param inOrder whether each record must wait for the one before */
    default SingleRecordDestination perRecord(boolean inOrder) {
        MessageSender sender = this;
        return new SingleRecordDestination(inOrder ? 1 : concurrency()) {
            @Override
            public String identity() {
                return sender.identity();
            }

            @Override
            public TargetAddress address(MappedRecord message) {
                return sender.address(message.scope());
            }

            @Override
            public Stream<ReferencedNames> mentions() {
                return sender.mentions();
            }

            @Override
            public String placeScheme() {
                return sender.placeScheme();
            }

            @Override
            public boolean merges() {
                return sender.merges();
            }

            @Override
            public void check(MappedRecord message) {
                checkRows(message.rows());
                checkAddress(message.scope().get());
            }

            @Override
            public Plan plan(List<MappedRecord> messages) {
                return messages.stream()
                        .map(message ->
                                sender.plan(message.rows(), message.scope().get()))
                        .reduce(new Plan(List.of(), List.of()), Plan::and);
            }

            @Override
            public Optional<Obstacle> obstacle(MappedRecord message) {
                return sender.obstacle(message.scope().get());
            }

            @Override
            Optional<String> send(MappedRecord message) {
                try (FileStore.Draft draft =
                        prepare(message.rows().iterator(), message.scope().get())) {
                    draft.commit();
                }
                return Optional.empty();
            }
        };
    }

    default Destination perRun(Scope run, boolean evenIfEmpty) {
        MessageSender sender = this;
        return new Destination.PerRun() {
            /** Another name is another stream of files, whose reader has seen none of the earlier ones. */
            @Override
            public String identity() {
                return sender.identity() + "\n"
                        + BodyEncoder.blamingTheFlow(
                                () -> sender.address(() -> run).text());
            }

            @Override
            public TargetAddress address(MappedRecord message) {
                return TargetAddress.of("");
            }

            @Override
            public Stream<ReferencedNames> mentions() {
                return sender.mentions();
            }

            @Override
            public void check(MappedRecord message) {
                checkRows(message.rows());
            }

            @Override
            public Excerpt excerpt(Iterator<Json> rows, int shown) {
                return rows.hasNext() || evenIfEmpty ? sender.excerpt(rows, run, shown) : Excerpt.NOTHING;
            }

            @Override
            public Optional<Obstacle> obstacle() {
                return sender.obstacle(run);
            }

            @Override
            public boolean dependsOnAllRows() {
                return sender.dependsOnAllRows();
            }

            @Override
            public FileStore.Draft prepare(Iterator<Json> rows, boolean supersedesRows) {
                return rows.hasNext() || evenIfEmpty || supersedesRows
                        ? sender.prepare(rows, run)
                        : FileStore.Draft.NOTHING;
            }
        };
    }
}
