package io.hcmconnect.successfactors.event;

import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlElementWrapper;
import java.util.ArrayList;
import java.util.List;

/** The parts of a pushed message that are used. The schema makes every one optional. */
@XmlAccessorType(XmlAccessType.FIELD)
final class ExternalEvent {
    static final String NAMESPACE = "http://notification.event.successfactors.com";

    @XmlElement(namespace = NAMESPACE)
    Meta externalEventMeta = new Meta();

    @XmlElementWrapper(namespace = NAMESPACE)
    @XmlElement(name = "event", namespace = NAMESPACE)
    List<Event> events = new ArrayList<>();

    @XmlAccessorType(XmlAccessType.FIELD)
    static final class Meta {
        @XmlElement(namespace = NAMESPACE)
        String externalEventId = "";

        @XmlElement(namespace = NAMESPACE)
        String type = "";

        @XmlElement(namespace = NAMESPACE)
        String publishedAt = "";
    }

    @XmlAccessorType(XmlAccessType.FIELD)
    static final class Event {
        @XmlElement(namespace = NAMESPACE)
        String eventId = "";

        @XmlElement(namespace = NAMESPACE)
        String effectiveStartDate = "";

        @XmlElement(namespace = NAMESPACE)
        String publishedAt = "";

        @XmlElementWrapper(namespace = NAMESPACE)
        @XmlElement(name = "entityKey", namespace = NAMESPACE)
        List<Pair> entityKeys = new ArrayList<>();

        @XmlElementWrapper(namespace = NAMESPACE)
        @XmlElement(name = "param", namespace = NAMESPACE)
        List<Pair> params = new ArrayList<>();
    }

    /** Its members are in no namespace. */
    @XmlAccessorType(XmlAccessType.FIELD)
    static final class Pair {
        String name = "";
        String value = "";
    }
}
