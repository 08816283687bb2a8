package io.hcmconnect.benchmarks.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.xml.soap.MessageFactory;
import jakarta.xml.soap.MimeHeaders;
import jakarta.xml.soap.SOAPException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** SAAJ's DOM of an SFAPI page, walked once by siblings. It types nothing, and what repeats becomes an array. */
public final class SaajDecoder implements Decoder {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final MessageFactory messages;
    private final JsonLines json = new JsonLines(new ObjectMapper());

    public SaajDecoder() throws SOAPException {
        messages = MessageFactory.newInstance();
    }

    @Override
    public void decode(InputStream page, OutputStream lines) throws IOException, SOAPException {
        MimeHeaders headers = new MimeHeaders();
        headers.addHeader("Content-Type", "text/xml;charset=UTF-8");
        Node result = messages.createMessage(headers, page)
                .getSOAPBody()
                .getFirstChild()
                .getFirstChild();
        List<JsonNode> records = new ArrayList<>();
        for (Node node = result.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element element && element.getLocalName().equals("sfobject")) {
                records.add(value(element));
            }
        }
        json.write(records, lines);
    }

    private static JsonNode value(Element element) {
        Node first = element.getFirstChild();
        if (first == null) {
            return element.hasAttributeNS(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil")
                    ? NODES.nullNode()
                    : NODES.textNode("");
        } else if (!(first instanceof Element)) {
            return NODES.textNode(element.getTextContent());
        }
        ObjectNode fields = NODES.objectNode();
        for (Node node = first; node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                JsonNode value = value(child);
                JsonNode earlier = fields.putIfAbsent(child.getLocalName(), value);
                if (earlier instanceof ArrayNode members) {
                    members.add(value);
                } else if (earlier != null) {
                    fields.putArray(child.getLocalName()).add(earlier).add(value);
                }
            }
        }
        return fields;
    }
}
