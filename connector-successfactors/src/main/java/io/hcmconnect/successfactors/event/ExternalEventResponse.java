package io.hcmconnect.successfactors.event;

import static io.hcmconnect.successfactors.event.ExternalEvent.NAMESPACE;

import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlType;
import org.jspecify.annotations.Nullable;

/** The answer to a pushed message. */
@XmlRootElement(name = "ExternalEventResponse", namespace = NAMESPACE)
@XmlAccessorType(XmlAccessType.FIELD)
final class ExternalEventResponse {
    @XmlElement(namespace = NAMESPACE)
    final Payload responsePayload = new Payload();

    @XmlAccessorType(XmlAccessType.FIELD)
    @XmlType(propOrder = {"errorCode", "errorMessage", "status", "statusDate"})
    static final class Payload {
        @XmlElement(namespace = NAMESPACE)
        @Nullable
        String errorCode;

        @XmlElement(namespace = NAMESPACE)
        @Nullable
        String errorMessage;

        @XmlElement(namespace = NAMESPACE)
        int status;

        @XmlElement(namespace = NAMESPACE)
        @Nullable
        String statusDate;
    }
}
