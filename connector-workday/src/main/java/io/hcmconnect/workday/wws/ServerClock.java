package io.hcmconnect.workday.wws;

import io.hcmconnect.engine.filter.Values;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.wire.http.Repeats;
import io.hcmconnect.wire.xml.XmlReader;
import io.hcmconnect.workday.schema.Pacific;
import io.hcmconnect.workday.schema.XmlElement;
import io.hcmconnect.workday.session.Message;
import io.hcmconnect.workday.session.Session;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Workday's own clock. Few services have the operation, so all ask Human_Resources, without loading its WSDL. */
public final class ServerClock {
    private static final String OPERATION = "Get_Server_Timestamp";

    private ServerClock() {}

    public static Instant read(Session session) {
        XmlElement body = new XmlElement(
                "Server_Timestamp_Get",
                Map.of(GetRequest.VERSION, session.address().version()),
                "",
                List.of());
        Message message = new Message(OPERATION, WebServices.HUMAN_RESOURCES, Optional.empty(), body, Repeats.ALWAYS);
        return session.send(message, reply -> {
            XmlReader xml = reply.body();
            String text = xml.nextChild("Server_Timestamp_Data") ? xml.text() : "";
            xml.finish();
            if (Values.as(new Value.Text(text), Scalar.INSTANT, Pacific.ZONE).orElse(null)
                    instanceof Value.Moment now) {
                return now.value();
            }
            throw new ConnectorException(Kind.INCOMPLETE, "Workday's answer to " + OPERATION + " holds no time.");
        });
    }
}
