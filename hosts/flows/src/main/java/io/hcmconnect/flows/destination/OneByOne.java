package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.mapping.Message;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.Target;
import java.util.Iterator;
import java.util.List;

/** A destination that takes each record in a call of its own. */
interface OneByOne extends Destination.PerRecord {
    /** @throws ConnectorException of kind {@code RECORD} if it refuses this record, and nothing of it was written */
    void send(Message message);

    @Override
    default void send(List<Message> batch, Target.Outcomes outcomes) {
        Iterator<Message> messages = batch.iterator();
        Target.each(parcel -> send(messages.next()))
                .send(batch.stream().map(Message::parcel).toList(), outcomes);
    }
}
