package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.mapping.Message;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.sync.Target;
import java.util.Iterator;
import java.util.List;

/** A checked target. It sends nothing until it is given messages. */
public sealed interface Destination {
    /**
     * Finds what would stop this message, before any of a run's messages is sent.
     *
     * @throws ConnectorException of kind {@code RECORD}
     */
    void check(Message message);

    /** What it would send. It may read, and changes nothing. */
    Plan plan(List<Message> messages);

    /** Has an outcome for each record. */
    non-sealed interface PerRecord extends Destination {
        /** As {@link Target.Batched#send}. */
        void send(List<Message> batch, Target.Outcomes outcomes);

        /** As {@link Target.Batched#rehearse}. */
        default void rehearse(List<Message> batch, Target.Outcomes outcomes) {
            batch.forEach(message -> outcomes.delivered(message.parcel()));
        }
    }

    /** Takes a run's rows as one file or message. */
    non-sealed interface PerRun extends Destination {
        /** Does what can be done unseen. The caller closes the draft. */
        FileStore.Draft prepare(Iterator<Json> rows);
    }
}
