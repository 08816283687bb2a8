package io.hcmconnect.wire.xml;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Gathers one record's elements and attributes into {@link Node}s. */
final class RecordReader {
    private final XmlReader xml;
    private final XMLStreamReader stax;
    private final Dialect.@Nullable KeyedChildren keyed;
    private int values;

    RecordReader(XmlReader xml, Dialect dialect) {
        this.xml = xml;
        stax = xml.stax();
        keyed = dialect.keyedChildren().orElse(null);
    }

    Node read(Slot root) {
        xml.input().renewAllowance();
        return element(root, -1);
    }

    /** @param keyIndex the attribute that gave the element its name, or -1 */
    private Node element(Slot slot, int keyIndex) {
        Node node = node(slot);
        for (int i = 0, count = stax.getAttributeCount(); i < count; i++) {
            if (i != keyIndex) {
                attribute(node, i);
            }
        }
        String text = null;
        StringBuilder pieces = null;
        boolean hasChildren = false;
        for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                // Beside elements, white space alone is layout.
                text = !hasChildren && pieces == null && text != null && isLayout(text) ? null : text;
                hasChildren = true;
                int key = keyIndex();
                node.add(element(slot.shape.slot(key < 0 ? stax.getLocalName() : stax.getAttributeValue(key)), key));
            } else if (XmlReader.isText(event) && !(hasChildren && stax.isWhiteSpace())) {
                if (text == null) {
                    text = stax.getText();
                } else {
                    pieces = (pieces == null ? new StringBuilder(text) : pieces).append(stax.getText());
                }
            }
        }
        node.text = pieces == null ? text : pieces.toString();
        return node;
    }

    private static boolean isLayout(String text) {
        return text.trim().isEmpty();
    }

    private int keyIndex() {
        if (keyed != null && stax.getLocalName().equals(keyed.element())) {
            for (int i = 0; i < stax.getAttributeCount(); i++) {
                if (stax.getAttributeLocalName(i).equals(keyed.attribute()) && !isSchemaHint(i)) {
                    return i;
                }
            }
        }
        return -1;
    }

    private void attribute(Node owner, int index) {
        String name = stax.getAttributeLocalName(index);
        String value = stax.getAttributeValue(index);
        if (isSchemaHint(index)) {
            owner.nil |= name.equals("nil") && "true".equals(Scalars.bool(value));
            return;
        }
        Slot slot = owner.slot.shape.slot(name);
        Node attribute = node(slot.structured ? owner.slot.shape.slot("@" + name) : slot);
        attribute.attribute = true;
        attribute.text = value;
        owner.add(attribute);
    }

    /** {@code xsi:nil}, {@code xsi:type} and their like speak to the parser, and are not data. */
    private boolean isSchemaHint(int index) {
        return XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(stax.getAttributeNamespace(index));
    }

    private Node node(Slot slot) {
        if (++values > Transcoder.MAX_VALUES) {
            throw new ConnectorException(
                    Kind.LIMIT, "A record in the reply is past the limit of " + Transcoder.MAX_VALUES + " values.");
        }
        return new Node(slot);
    }
}
