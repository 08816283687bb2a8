package io.hcmconnect.benchmarks.pages;

import io.hcmconnect.samples.Samples;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * An entity of a real tenant's metadata, with made-up rows: there is no capture of a whole page of any.
 *
 * @param types of the visible properties, without {@code Edm.}
 */
record EdmEntity(String name, List<String> keys, Map<String, String> types, List<String> navigations) {
    static final String USERS = "successfactors/odata/metadata/User.edmx";
    private static final List<String> WORDS =
            List.of("Sales", "Zürich", "Full time", "en_US", "Research & Development", "Level", "São Paulo", "N/A");

    static EdmEntity read(String sample, String name) {
        try {
            Element root = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(Samples.path(sample).toFile())
                    .getDocumentElement();
            Element type = within(root, "EntityType")
                    .filter(entity -> entity.getAttribute("Name").equals(name))
                    .findFirst()
                    .orElseThrow();
            Map<String, String> types = new LinkedHashMap<>();
            within(type, "Property")
                    .filter(property -> !property.getAttribute("sap:visible").equals("false"))
                    .forEach(property -> types.put(
                            property.getAttribute("Name"),
                            property.getAttribute("Type").replace("Edm.", "")));
            return new EdmEntity(name, names(type, "PropertyRef"), types, names(type, "NavigationProperty"));
        } catch (IOException | ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("Cannot read " + sample, e);
        }
    }

    private static Stream<Element> within(Element parent, String tag) {
        NodeList found = parent.getElementsByTagName(tag);
        return IntStream.range(0, found.getLength()).mapToObj(index -> (Element) found.item(index));
    }

    private static List<String> names(Element parent, String tag) {
        return within(parent, tag).map(element -> element.getAttribute("Name")).toList();
    }

    /** Always the same for an ID, which is the value of each key. Two in five of the others are null. */
    Map<String, Optional<Object>> row(String id) {
        SplittableRandom random = new SplittableRandom(id.hashCode());
        Map<String, Optional<Object>> row = new LinkedHashMap<>();
        types.forEach((property, type) -> row.put(
                property,
                keys.contains(property)
                        ? Optional.of(id)
                        : Optional.of(value(type, random)).filter(value -> random.nextInt(5) >= 2)));
        return row;
    }

    private static Object value(String type, SplittableRandom random) {
        return switch (type) {
            case "Boolean" -> random.nextBoolean();
            case "Int32", "Int64" -> random.nextInt(1000);
            case "Single", "Double" -> random.nextInt(100_000) / 4.0;
            case "DateTimeOffset" -> Instant.ofEpochSecond(random.nextInt(1_700_000_000));
            case "DateTime" -> Instant.EPOCH.plus(random.nextInt(20_000), ChronoUnit.DAYS);
            default -> WORDS.get(random.nextInt(WORDS.size())) + " " + random.nextInt(100);
        };
    }
}
