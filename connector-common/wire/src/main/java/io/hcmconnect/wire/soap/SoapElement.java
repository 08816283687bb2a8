package io.hcmconnect.wire.soap;

import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.wire.xml.XmlText;
import jakarta.xml.soap.SOAPElement;
import java.util.Objects;
import java.util.OptionalInt;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/**
 * An element of a {@link SoapRequest} that is being built. Text is escaped; text that XML cannot carry is refused with
 * a {@link ConnectorException} of kind {@code INVALID}.
 */
public final class SoapElement {
    private final SoapRequest request;
    private final SOAPElement element;

    SoapElement(SoapRequest request, SOAPElement element) {
        this.request = request;
        this.element = element;
    }

    /** Adds a child in this element's namespace, and returns the child. */
    public SoapElement child(String name) {
        return child(inNamespace(name));
    }

    /** Adds a child, and returns the child. */
    public SoapElement child(QName name) {
        return new SoapElement(request, Saaj.call(() -> element.addChildElement(name)));
    }

    /** Adds a child that holds text, and returns this element. */
    public SoapElement add(String name, String text) {
        child(name).text(text);
        return this;
    }

    public SoapElement text(String text) {
        Saaj.call(() -> element.addTextNode(carriable(element.getLocalName(), text)));
        return this;
    }

    /** Sets text that plans mask, here and in every element of this name. */
    public SoapElement secret(Secret secret) {
        request.mask(element.getLocalName()).note(secret);
        return text(secret.reveal());
    }

    /** Sets an attribute that has no namespace. */
    public SoapElement attribute(String name, String value) {
        return attribute(new QName(name), value);
    }

    /** Sets an attribute in this element's namespace, which must have a prefix. */
    public SoapElement qualifiedAttribute(String name, String value) {
        return attribute(inNamespace(name), value);
    }

    public SoapElement attribute(QName name, String value) {
        Saaj.call(() -> element.addAttribute(name, carriable(name.getLocalPart(), value)));
        return this;
    }

    /** Marks it {@code xsi:nil}. */
    public SoapElement nil() {
        return attribute(new QName(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil", "xsi"), "true");
    }

    private QName inNamespace(String name) {
        return new QName(element.getNamespaceURI(), name, Objects.toString(element.getPrefix(), ""));
    }

    static String carriable(String field, String text) {
        OptionalInt illegal = text.codePoints()
                .filter(character -> !XmlText.isLegal(character))
                .findFirst();
        if (illegal.isPresent()) {
            throw ConnectorException.invalid("The value of %s holds the character U+%04X, which XML cannot carry."
                    .formatted(field, illegal.getAsInt()));
        }
        return text;
    }
}
