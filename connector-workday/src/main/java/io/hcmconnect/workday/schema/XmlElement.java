package io.hcmconnect.workday.schema;

import java.util.List;
import java.util.Map;

/** An element of a request. Every name in it is in Workday's namespace. */
public record XmlElement(String name, Map<String, String> attributes, String text, List<XmlElement> children) {
    public static XmlElement of(String name, String text) {
        return new XmlElement(name, Map.of(), text, List.of());
    }
}
