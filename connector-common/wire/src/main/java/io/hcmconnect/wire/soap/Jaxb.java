package io.hcmconnect.wire.soap;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.wire.xml.XmlReader;
import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.stream.XMLStreamReader;
import org.glassfish.jaxb.runtime.v2.JAXBContextFactory;
import org.w3c.dom.Node;

/** Binds small fixed messages to annotated classes. */
public final class Jaxb {
    private static final Map<Class<?>, JAXBContext> CONTEXTS = new ConcurrentHashMap<>();

    private Jaxb() {}

    /** Reads the element that the reader is on, whatever its name, and leaves the reader on its end. */
    public static <T> T read(XmlReader xml, Class<T> type) {
        XMLStreamReader element = xml.subtree();
        try {
            T value =
                    context(type).createUnmarshaller().unmarshal(element, type).getValue();
            if (value == null) {
                throw new ConnectorException(
                        ConnectorException.Kind.INCOMPLETE, "The reply's " + xml.name() + " is nil.", null, true, null);
            }
            return value;
        } catch (JAXBException e) {
            throw XmlReader.unreadable(e);
        }
    }

    static void write(Object root, Node parent) {
        try {
            context(root.getClass()).createMarshaller().marshal(root, parent);
        } catch (JAXBException e) {
            throw new IllegalArgumentException(root.getClass() + " is no JAXB root element.", e);
        }
    }

    private static JAXBContext context(Class<?> type) {
        return CONTEXTS.computeIfAbsent(type, bound -> {
            try {
                return new JAXBContextFactory().createContext(new Class<?>[] {bound}, Map.of());
            } catch (JAXBException e) {
                throw new IllegalArgumentException(bound + " cannot be bound to XML.", e);
            }
        });
    }
}
