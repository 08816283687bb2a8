package io.hcmconnect.wire.soap;

import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.wire.http.Request;
import jakarta.xml.soap.SOAPConstants;
import jakarta.xml.soap.SOAPMessage;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.namespace.QName;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** A SOAP 1.1 request that is being built. For one thread. It prints with its secrets masked. */
public final class SoapRequest {
    private static final String WSS = "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-";

    private final SOAPMessage message = Saaj.call(Saaj.SOAP_1_1::createMessage);
    private final Set<String> masked = new HashSet<>();
    private final List<Secret> secrets = new ArrayList<>();

    /** Adds an element to the header, and returns it. */
    public SoapElement header(QName name) {
        return new SoapElement(this, Saaj.call(() -> message.getSOAPHeader().addHeaderElement(name)));
    }

    /** Adds an element to the body, and returns it. */
    public SoapElement body(QName name) {
        return new SoapElement(this, Saaj.call(() -> message.getSOAPBody().addBodyElement(name)));
    }

    /** Adds a JAXB root element to the body. Name its secret elements to {@link #mask}. */
    public SoapRequest marshal(Object root) {
        Node body = Saaj.call(message::getSOAPBody);
        Jaxb.write(root, body);
        checkText(body);
        return this;
    }

    /** Adds a WS-Security header with a user name and a password as text. */
    public SoapRequest usernameToken(String username, Secret password) {
        String prefix = Saaj.call(() -> message.getSOAPPart().getEnvelope().getPrefix());
        header(new QName(WSS + "wssecurity-secext-1.0.xsd", "Security", "wsse"))
                .attribute(new QName(SOAPConstants.URI_NS_SOAP_1_1_ENVELOPE, "mustUnderstand", prefix), "1")
                .child("UsernameToken")
                .add("Username", username)
                .child("Password")
                .attribute("Type", WSS + "username-token-profile-1.0#PasswordText")
                .secret(password);
        return this;
    }

    /** Keeps the text of all elements of this local name out of {@link #pretty()}. */
    public SoapRequest mask(String elementName) {
        masked.add(elementName);
        return this;
    }

    void note(Secret secret) {
        secrets.add(secret);
    }

    /** As it is sent, in UTF-8, with its secrets. */
    public byte[] bytes() {
        return Saaj.call(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            message.saveChanges();
            message.writeTo(bytes);
            return bytes.toByteArray();
        });
    }

    /** A POST with an empty {@code SOAPAction}. A read should go on to mark it safe to repeat. */
    public Request post(URI endpoint) {
        return Request.post(endpoint, "text/xml; charset=UTF-8", bytes())
                .header("SOAPAction", "\"\"")
                .carrying(secrets);
    }

    public Plan.Request plan(URI endpoint) {
        return new Plan.Request("POST " + endpoint, pretty());
    }

    /** Indented, with secrets masked. */
    public String pretty() {
        StringBuilder text = new StringBuilder();
        print(Saaj.call(() -> message.getSOAPPart().getEnvelope()), "", text);
        return text.toString();
    }

    @Override
    public String toString() {
        return pretty();
    }

    private void print(Element element, String indent, StringBuilder text) {
        text.append(indent).append('<').append(element.getTagName());
        NamedNodeMap attributes = element.getAttributes();
        for (int i = 0; i < attributes.getLength(); i++) {
            Node attribute = attributes.item(i);
            String value = escape(attribute.getNodeValue()).replace("\"", "&quot;");
            text.append(' ')
                    .append(attribute.getNodeName())
                    .append("=\"")
                    .append(value)
                    .append('"');
        }
        List<Element> children = Saaj.children(element);
        if (!children.isEmpty()) {
            text.append(">\n");
            children.forEach(child -> print(child, indent + "  ", text));
            text.append(indent);
        } else if (element.getTextContent().isEmpty()) {
            text.append("/>\n");
            return;
        } else {
            text.append('>')
                    .append(masked.contains(element.getLocalName()) ? Secret.MASK : escape(element.getTextContent()));
        }
        text.append("</").append(element.getTagName()).append(">\n");
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("]]>", "]]&gt;");
    }

    private static void checkText(Node parent) {
        for (Element element : Saaj.children(parent)) {
            checkText(element);
            SoapElement.carriable(element.getLocalName(), element.getTextContent());
        }
    }
}
