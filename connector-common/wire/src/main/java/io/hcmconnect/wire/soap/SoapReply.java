package io.hcmconnect.wire.soap;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.wire.http.Reply;
import io.hcmconnect.wire.xml.XmlReader;
import jakarta.xml.soap.SOAPConstants;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;

/** A SOAP reply, read as a stream: either a fault, or a reader on the first element of the body. */
public final class SoapReply {
    private static final Set<String> ENVELOPES =
            Set.of(SOAPConstants.URI_NS_SOAP_1_1_ENVELOPE, SOAPConstants.URI_NS_SOAP_1_2_ENVELOPE);

    private final XmlReader xml;
    private final boolean empty;
    private final Optional<SoapFault> fault;

    private SoapReply(InputStream bytes) {
        xml = XmlReader.open(bytes);
        empty = isOn("Envelope") && !enterBody();
        fault = !empty && isOn("Fault") ? Optional.of(SoapFault.read(xml)) : Optional.empty();
        if (empty || fault.isPresent()) {
            xml.finish();
        }
    }

    /** Takes SOAP 1.1, SOAP 1.2, or the content of a body without its envelope. */
    public static SoapReply read(InputStream bytes) {
        return new SoapReply(bytes);
    }

    /** Gives a fault whatever the status. Throws {@link Reply#failure()} for what is neither a fault nor a success. */
    public static SoapReply read(Reply reply) {
        if (!reply.isXml()) {
            throw reply.failure();
        }
        SoapReply soap;
        try {
            soap = read(reply.body());
        } catch (ConnectorException e) {
            throw reply.isSuccess() || e.kind() == Kind.LIMIT ? e : reply.failure();
        }
        if (soap.fault.isEmpty() && !reply.isSuccess()) {
            throw reply.failure();
        }
        return soap;
    }

    public Optional<SoapFault> fault() {
        return fault;
    }

    /** Whether the body holds nothing, as for an operation without output. */
    public boolean isEmpty() {
        return empty;
    }

    /**
     * The reader, on the first element of the body. What was read counts only after {@link XmlReader#finish()}.
     *
     * @throws ConnectorException if the body is empty, or is a fault that the caller has not dealt with
     */
    public XmlReader body() {
        if (fault.isPresent()) {
            throw new ConnectorException(
                    Kind.REFUSED, fault.get().reason(), fault.get().code(), false, null);
        } else if (empty) {
            throw new ConnectorException(Kind.INCOMPLETE, "The SOAP reply has an empty body.", null, true, null);
        }
        return xml;
    }

    private boolean enterBody() {
        return xml.nextChild("Body") && xml.nextChild();
    }

    private boolean isOn(String name) {
        return xml.name().equals(name) && ENVELOPES.contains(xml.namespace());
    }
}
