package io.hcmconnect.tenants.successfactors.sfapi.soap;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An element of a reply: its own text, then its children. */
public record Node(String name, String attributes, String text, List<Node> children) {
    private static final String NIL = " xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xsi:nil=\"true\"";

    public static Node of(String name, List<Node> children) {
        return new Node(name, "", "", children);
    }

    public static Node of(String name, Node... children) {
        return of(name, List.of(children));
    }

    /** An element that holds the value's text, or is nil. */
    public static Node leaf(String name, @Nullable Object value) {
        return value == null ? new Node(name, NIL, "", List.of()) : new Node(name, "", value.toString(), List.of());
    }

    /** Adds an attribute, whose value must need no escaping. */
    public Node with(String attribute, String value) {
        return new Node(name, attributes + " " + attribute + "=\"" + value + "\"", text, children);
    }

    void appendTo(StringBuilder xml) {
        xml.append('<').append(name).append(attributes);
        if (text.isEmpty() && children.isEmpty()) {
            xml.append("/>");
            return;
        }
        xml.append('>');
        // By hand, because the service lets through control characters that an XML writer would refuse.
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '&' -> xml.append("&amp;");
                case '<' -> xml.append("&lt;");
                case '>' -> xml.append("&gt;");
                case '\r' -> xml.append("&#13;");
                default -> xml.append(c);
            }
        }
        for (Node child : children) {
            child.appendTo(xml);
        }
        xml.append("</").append(name).append('>');
    }
}
