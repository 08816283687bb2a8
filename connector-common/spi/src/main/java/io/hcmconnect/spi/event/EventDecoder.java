package io.hcmconnect.spi.event;

import io.hcmconnect.spi.ConnectorException;
import java.io.InputStream;
import java.util.List;

/** Speaks the service's protocol for pushed events. The host listens, authenticates and stores. */
public interface EventDecoder {
    /** @throws ConnectorException of kind {@code INVALID} if the body is no such message */
    List<PushedEvent> decode(InputStream body);

    /** The answer once the events are stored. */
    Reply accepted();

    Reply refused(String reason);

    record Reply(int status, String contentType, String body) {}
}
