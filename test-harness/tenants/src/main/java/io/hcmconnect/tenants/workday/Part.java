package io.hcmconnect.tenants.workday;

import io.hcmconnect.tenants.server.Dom;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** An element of a request, with its path for messages. */
record Part(Element element, String path) {
    static Part parse(byte[] body) {
        try {
            return new Part(Dom.root(body), "");
        } catch (SAXException | IOException e) {
            throw SoapFault.client("The request is not well-formed XML: " + e.getMessage());
        }
    }

    /** This element as the start of paths. */
    Part asRoot() {
        return new Part(element, "/wd:" + name() + "[1]");
    }

    String name() {
        return element.getLocalName();
    }

    boolean isIn(String namespace) {
        return namespace.equals(element.getNamespaceURI());
    }

    String content() {
        return element.getTextContent();
    }

    List<Part> children() {
        List<Part> children = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                int position = counts.merge(child.getLocalName(), 1, Integer::sum);
                children.add(new Part(child, path + "/wd:" + child.getLocalName() + "[" + position + "]"));
            }
        }
        return children;
    }

    /** Every element at a path of names below this one. */
    List<Part> all(String... names) {
        Stream<Part> found = Stream.of(this);
        for (String name : names) {
            found = found.flatMap(parent -> parent.children().stream())
                    .filter(child -> child.name().equals(name));
        }
        return found.toList();
    }

    Optional<Part> first(String... names) {
        return all(names).stream().findFirst();
    }

    Optional<String> text(String... names) {
        return first(names).map(part -> part.content().strip());
    }

    boolean flag(String... names) {
        return text(names).filter(Part::isTrue).isPresent();
    }

    Optional<LocalDate> date(String... names) {
        return text(names).map(Pacific::parseDate);
    }

    Optional<Instant> moment(String... names) {
        return text(names).map(Pacific::parseMoment);
    }

    /** A qualified attribute; empty text if absent. */
    String attribute(String name) {
        return element.getAttributeNS(Xml.NAMESPACE, name);
    }

    boolean attributeFlag(String name) {
        return isTrue(attribute(name));
    }

    /** The ID type of a reference. Of several IDs, the first counts. */
    String idType() {
        return first("ID").map(id -> id.attribute("type")).orElse("");
    }

    String id() {
        return text("ID").orElse("");
    }

    /** The candidate that this reference names, or Workday's fault for an unknown ID. */
    <T> T resolve(Collection<T> candidates, Function<T, Ref> reference) {
        String type = idType();
        String id = id();
        return candidates.stream()
                .filter(candidate -> reference.apply(candidate).has(type, id))
                .findFirst()
                .orElseThrow(() -> SoapFault.validation(List.of(invalidId())));
    }

    SoapFault.Problem invalidId() {
        return problem("Invalid ID value.  '%s' is not a valid ID value for type = '%s'".formatted(id(), idType()));
    }

    SoapFault.Problem problem(String message) {
        return new SoapFault.Problem(message, path);
    }

    SoapFault refuse(String message) {
        return SoapFault.validation(List.of(problem(message)));
    }

    static boolean isTrue(String text) {
        return text.equals("1") || text.equals("true");
    }
}
