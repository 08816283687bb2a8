package io.hcmconnect.samples;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.w3c.dom.Text;
import org.xml.sax.SAXException;

/** Checks that a record's JSON holds every value of its XML. It shares no code with what made the JSON. */
public final class XmlValues {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final Map<String, List<JsonNode>> unclaimed = new HashMap<>();
    private final List<String> lost = new ArrayList<>();

    private XmlValues() {}

    /** The elements whose path of local names ends in the given one, such as {@code Response_Data/Worker}. */
    public static List<Element> elements(byte[] xml, String path) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            NodeList all = factory.newDocumentBuilder()
                    .parse(new ByteArrayInputStream(xml))
                    .getElementsByTagName("*");
            return IntStream.range(0, all.getLength())
                    .mapToObj(i -> (Element) all.item(i))
                    .filter(element -> pathOf(element).endsWith("/" + path))
                    .toList();
        } catch (ParserConfigurationException | SAXException | IOException e) {
            throw new IllegalArgumentException("This is not XML.", e);
        }
    }

    /**
     * Each text and attribute of the element that has no value of its own at the same path in the JSON, as {@code
     * /path = value}. Booleans, numbers and dates may be respelled; typed IDs and previous values may be where records
     * put them.
     */
    public static List<String> lost(Element record, String json) {
        XmlValues check = new XmlValues();
        try {
            check.index(JSON.readTree(json), "");
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("This is not JSON.", e);
        }
        check.visit(record, "");
        return check.lost;
    }

    private static String pathOf(Node node) {
        return node instanceof Element ? pathOf(node.getParentNode()) + "/" + node.getLocalName() : "";
    }

    private void index(JsonNode node, String path) {
        if (node.isArray()) {
            node.forEach(member -> index(member, path));
        } else if (node.isObject()) {
            node.properties()
                    .forEach(field ->
                            index(field.getValue(), path + "/" + field.getKey().replaceFirst("^@", "")));
        } else {
            unclaimed.computeIfAbsent(place(path), none -> new ArrayList<>()).add(node);
        }
    }

    private void visit(Element element, String path) {
        for (Attr attribute : attributes(element)) {
            if (!isKey(attribute)) {
                claim(path + "/" + attribute.getLocalName(), attribute.getValue());
            }
        }
        StringBuilder text = new StringBuilder();
        boolean mixed = false;
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element inner) {
                mixed = true;
                String name = attributes(inner).stream()
                        .filter(XmlValues::isKey)
                        .map(Attr::getValue)
                        .findFirst()
                        .orElse(inner.getLocalName());
                visit(inner, path + "/" + name);
            } else if (child instanceof Text piece) {
                text.append(piece.getData());
            }
        }
        if (!text.toString().isBlank()) {
            claim(path, mixed ? text.toString().replaceFirst("\\n\\s*$", "") : text.toString());
        }
    }

    private static List<Attr> attributes(Element element) {
        NamedNodeMap all = element.getAttributes();
        return IntStream.range(0, all.getLength())
                .mapToObj(i -> (Attr) all.item(i))
                .filter(attribute -> !XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attribute.getNamespaceURI())
                        && !XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(attribute.getNamespaceURI()))
                .toList();
    }

    private static boolean isKey(Attr attribute) {
        return attribute.getLocalName().equals("type")
                && attribute.getOwnerElement().getLocalName().equals("ID");
    }

    private void claim(String path, String text) {
        Iterator<JsonNode> candidates =
                unclaimed.getOrDefault(place(path), List.of()).iterator();
        while (candidates.hasNext()) {
            if (means(candidates.next(), text)) {
                candidates.remove();
                return;
            }
        }
        lost.add(path + " = " + text);
    }

    /** One spelling for the paths that name the same value. */
    private static String place(String path) {
        return path.replaceFirst("(/value|/#text)+$", "").replaceFirst("/([^/]+)[/_]previous$", "/previous/$1");
    }

    private static boolean means(JsonNode value, String text) {
        if (value.isBoolean()) {
            return text.strip().matches(value.booleanValue() ? "1|true" : "0|false");
        } else if (value.isNumber()) {
            return text.strip().matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?")
                    && new BigDecimal(text.strip()).compareTo(value.decimalValue()) == 0;
        }
        String date = text.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)(Z|[+-]\\d\\d:\\d\\d|T00:00:00(\\.0+)?)$", "$1");
        return value.isTextual()
                && List.of(text, date, text.replace("NO CHANGE", "NO_CHANGE")).contains(value.textValue());
    }
}
