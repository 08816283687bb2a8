package io.hcmconnect.tenants.successfactors.sfapi.compound;

import io.hcmconnect.tenants.successfactors.sfapi.entity.Field;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Node;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Soap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What the result option {@code xsd} gives in place of data: the schema of the query's {@code person}. */
record ResultSchema(Set<Kind> kinds, Mode mode, Set<ResultOption> options) {
    Node object() {
        Node schema = Node.of("xs:schema", segment(Kind.PERSON))
                .with("xmlns:xs", "http://www.w3.org/2001/XMLSchema")
                .with("targetNamespace", Soap.PAYLOAD)
                .with("elementFormDefault", "qualified");
        return Node.of("sfobject", Node.leaf("type", CompoundEmployee.NAME), schema);
    }

    private Node segment(Kind kind) {
        List<Node> parts = new ArrayList<>();
        if (mode.delta()) {
            parts.add(simple("action", "string"));
        }
        for (Field field : kind.fields()) {
            if (!mode.delta()) {
                parts.add(simple(field.name(), field.type().wireName().replace("datetime", "dateTime")));
            } else if (options.contains(ResultOption.RENDER_PREVIOUS_TAGS)) {
                parts.add(simple(field.name(), "string"));
                parts.add(simple(field.name() + "_previous", "string"));
            } else {
                Node mixed = sequence(List.of(simple("previous", "string"))).with("mixed", "true");
                parts.add(
                        Node.of("xs:element", mixed).with("name", field.name()).with("minOccurs", "0"));
            }
        }
        kinds.stream()
                .filter(child -> child.parent() == kind)
                .forEach(
                        child -> parts.add(segment(child).with("minOccurs", "0").with("maxOccurs", "unbounded")));
        return Node.of("xs:element", sequence(parts)).with("name", kind.element());
    }

    private static Node sequence(List<Node> parts) {
        return Node.of("xs:complexType", Node.of("xs:sequence", parts));
    }

    private static Node simple(String name, String type) {
        return Node.of("xs:element")
                .with("name", name)
                .with("type", "xs:" + type)
                .with("minOccurs", "0");
    }
}
