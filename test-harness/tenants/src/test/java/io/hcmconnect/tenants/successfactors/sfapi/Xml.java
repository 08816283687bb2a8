package io.hcmconnect.tenants.successfactors.sfapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Text;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a reply or a capture, addressed by paths of local names. */
record Xml(Element element) {
    static Xml parse(byte[] bytes) {
        try {
            DocumentBuilder builder =
                    DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return new Xml(builder.parse(new ByteArrayInputStream(bytes)).getDocumentElement());
        } catch (SAXException | IOException | ParserConfigurationException e) {
            throw new IllegalArgumentException("Not XML: " + new String(bytes, UTF_8), e);
        }
    }

    String name() {
        return element.getLocalName();
    }

    List<Xml> children() {
        return nodes().filter(Element.class::isInstance)
                .map(node -> new Xml((Element) node))
                .toList();
    }

    List<String> names() {
        return children().stream().map(Xml::name).toList();
    }

    List<Xml> all(String path) {
        Stream<Xml> found = Stream.of(this);
        for (String step : path.split("/")) {
            found = found.flatMap(parent -> parent.children().stream())
                    .filter(child -> step.equals("*") || child.name().equals(step));
        }
        return found.toList();
    }

    Xml one(String path) {
        List<Xml> found = all(path);
        assertThat(found).as("%s in %s", path, name()).hasSize(1);
        return found.get(0);
    }

    /** Its own text, without that of its children. */
    String text() {
        return nodes().filter(Text.class::isInstance)
                .map(node -> node.getNodeValue())
                .collect(Collectors.joining());
    }

    String text(String path) {
        return one(path).text();
    }

    List<String> texts(String path) {
        return all(path).stream().map(Xml::text).toList();
    }

    boolean nil() {
        return element.getAttributeNS("http://www.w3.org/2001/XMLSchema-instance", "nil")
                .equals("true");
    }

    /** Namespaces, names, order and nil marks, with no prefixes or values. */
    String shape() {
        return "{" + element.getNamespaceURI() + "}" + name() + (nil() ? "!nil" : "")
                + children().stream().map(Xml::shape).toList();
    }

    private Stream<org.w3c.dom.Node> nodes() {
        return Stream.iterate(element.getFirstChild(), Objects::nonNull, node -> node.getNextSibling());
    }
}
