package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.mapping.Message;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.Target;
import java.util.List;

/** A destination that takes each record in a call of its own. */
abstract class OneByOne implements Destination.PerRecord {
    /** So many failures in a row point to the target, and not to the records. */
    private static final int MOST_FAILURES = 10;

    private boolean tookAny;
    private int failures;

    /**
     * @throws ConnectorException of kind {@code RECORD} if it refuses this record, and nothing of it was written
     * @throws OutcomeUnknownException if it fails on it
     */
    abstract void send(Message message);

    /** Notes that the target took something, and so is not down. */
    final void answered() {
        tookAny = true;
        failures = 0;
    }

    /** A record on which the target fails blocks no other. The target is down if it fails on many, or takes none. */
    @Override
    public final void send(List<Message> batch, Target.Outcomes outcomes) {
        OutcomeUnknownException last = null;
        for (Message message : batch) {
            outcomes.unknown(message.parcel(), "");
            try {
                send(message);
                outcomes.delivered(message.parcel());
                answered();
            } catch (OutcomeUnknownException e) {
                outcomes.unknown(message.parcel(), String.valueOf(e.getMessage()));
                last = e;
                if (++failures >= MOST_FAILURES) {
                    throw e;
                }
            } catch (ConnectorException e) {
                if (e.kind() != ConnectorException.Kind.RECORD) {
                    throw e;
                }
                outcomes.rejected(message.parcel(), String.valueOf(e.getMessage()));
            }
        }
        if (last != null && !tookAny) {
            throw last;
        }
    }
}
