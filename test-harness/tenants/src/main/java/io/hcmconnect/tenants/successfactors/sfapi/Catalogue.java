package io.hcmconnect.tenants.successfactors.sfapi;

import io.hcmconnect.tenants.successfactors.sfapi.entity.Entity;
import io.hcmconnect.tenants.successfactors.sfapi.entity.Field;
import io.hcmconnect.tenants.successfactors.sfapi.entity.Field.Flag;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Fault;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Fault.Code;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The tenant's entities, and the replies that list and describe them. */
final class Catalogue {
    private final List<Entity> entities;

    Catalogue(List<Entity> entities) {
        this.entities = entities;
    }

    /** The entity of that name in any letter case; a fault if there is none. */
    Entity entity(String name) {
        return entities.stream()
                .filter(entity -> entity.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Code.UNDEFINED_ENTITY_ID.fault("Entity type '" + name + "' is undefined!"));
    }

    List<Node> list() {
        return entities.stream().map(entity -> Node.leaf("name", entity.name())).toList();
    }

    /** One result for each type. An unknown type is an error in its result, not a fault. */
    List<Node> describe(List<String> types, boolean extended) {
        return types.stream().map(type -> describe(type, extended)).toList();
    }

    private Node describe(String type, boolean extended) {
        List<Node> result = new ArrayList<>();
        result.add(Node.leaf("type", type.toLowerCase(Locale.ROOT)));
        try {
            Entity entity = entity(type);
            if (extended && !entity.info().isEmpty()) {
                result.add(Node.of("entityInfo", entity.info()));
            }
            entity.fields().forEach(field -> result.add(describe(field, extended)));
            entity.features().forEach(feature -> result.add(Node.leaf("feature", feature)));
        } catch (Fault unknown) {
            result.add(unknown.asError());
        }
        return Node.of("result", result);
    }

    private static Node describe(Field field, boolean extended) {
        List<Node> parts = new ArrayList<>();
        parts.add(Node.leaf("name", field.name()));
        parts.add(Node.leaf("dataType", field.type().wireName()));
        if (field.picklist() != null) {
            parts.add(Node.of("picklist", Node.leaf("id", field.picklist()), Node.leaf("source", null)));
        }
        if (field.label() != null) {
            parts.add(Node.of(
                    "label",
                    Node.leaf("value", field.label()),
                    Node.leaf("locale", "en_US"),
                    Node.leaf("mime-type", "text/plain")));
        }
        if (field.maxLength() != null) {
            parts.add(Node.leaf("maxlength", field.maxLength()));
        }
        parts.add(Node.leaf("required", field.is(Flag.REQUIRED)));
        if (extended) {
            parts.addAll(extensions(field));
        }
        return Node.of("field", parts);
    }

    private static List<Node> extensions(Field field) {
        List<Node> parts = new ArrayList<>(List.of(
                Node.leaf("sensitive", field.is(Flag.SENSITIVE)),
                Node.leaf("filterable", field.is(Flag.FILTERABLE)),
                Node.leaf("insertable", false),
                Node.leaf("selectable", field.is(Flag.SELECTABLE)),
                Node.leaf("sortable", field.is(Flag.SORTABLE)),
                Node.leaf("supportInOperator", field.is(Flag.IN)),
                Node.leaf("supportLikeOperator", field.is(Flag.LIKE)),
                Node.leaf("updateable", false),
                Node.leaf("upsertable", false),
                Node.leaf("constrainable", field.is(Flag.CONSTRAINABLE))));
        if (!field.operators().isEmpty()) {
            List<Node> operators = field.operators().stream()
                    .map(operator -> Node.leaf("supportedOperator", operator.words()))
                    .toList();
            parts.add(Node.of("supportedOperators", operators).with("xmlns", "").with("isList", "true"));
        }
        if (field.is(Flag.BUSINESS_KEY)) {
            parts.add(Node.leaf("isBusinessKey", true));
        }
        return parts;
    }
}
