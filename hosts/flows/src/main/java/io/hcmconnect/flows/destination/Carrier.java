package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.mapping.Message;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import java.util.Iterator;
import java.util.List;

/** Packs rows into one message or file, and sends that. It serves one record and a whole run alike. */
interface Carrier {
    /** @throws ConnectorException of kind {@code RECORD} if such rows cannot be packed */
    default void checkRows(List<Json> rows) {}

    /** @throws ConnectorException of kind {@code RECORD} if no address can be made of these values */
    default void checkAddress(Scope scope) {}

    Plan plan(List<Json> rows, Scope scope);

    /** The draft's commit throws a failure of kind {@code RECORD} if the receiver refuses the content. */
    FileStore.Draft prepare(Iterator<Json> rows, Scope scope);

    default Destination perRecord() {
        Carrier carrier = this;
        return new OneByOne() {
            @Override
            public void check(Message message) {
                checkRows(message.rows());
                checkAddress(message.scope().get());
            }

            @Override
            public Plan plan(List<Message> messages) {
                return messages.stream()
                        .map(message ->
                                carrier.plan(message.rows(), message.scope().get()))
                        .reduce(new Plan(List.of(), List.of()), Plan::and);
            }

            @Override
            void send(Message message) {
                try (FileStore.Draft draft =
                        prepare(message.rows().iterator(), message.scope().get())) {
                    draft.commit();
                }
            }
        };
    }

    default Destination perRun(Scope run, boolean evenIfEmpty) {
        Carrier carrier = this;
        return new Destination.PerRun() {
            @Override
            public void check(Message message) {
                checkRows(message.rows());
            }

            @Override
            public Plan plan(List<Message> messages) {
                List<Json> rows = messages.stream()
                        .flatMap(message -> message.rows().stream())
                        .toList();
                return rows.isEmpty() && !evenIfEmpty ? new Plan(List.of(), List.of()) : carrier.plan(rows, run);
            }

            @Override
            public FileStore.Draft prepare(Iterator<Json> rows) {
                return rows.hasNext() || evenIfEmpty ? carrier.prepare(rows, run) : () -> {};
            }
        };
    }
}
