package io.hcmconnect.successfactors.odata.metadata;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.wire.xml.XmlReader;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamReader;

/** Reads a {@code $metadata} document in one pass. */
public final class EdmxReader {
    private static final Pattern COLLECTION = Pattern.compile("(?:Collection|Bag)\\((?!Edm\\.).+\\)");

    private record EntitySet(String name, String type, String label, Set<ObjectType.Use> uses) {}

    private record EntityType(List<String> keys, List<Declared> properties, List<Link> links) {
        EntityType() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        }
    }

    /** A property whose complex type may be further down. */
    private record Declared(EntityProperty property, String type) {}

    private record Role(String association, String name) {}

    private record End(String type, boolean many) {}

    /** A navigation whose association may be further down. */
    private record Link(String name, Role to, String label, Set<Field.Trait> traits, boolean filterable) {}

    private final XmlReader reader;
    private final XMLStreamReader xml;
    private final boolean withProperties;
    private final List<EntitySet> sets = new ArrayList<>();
    private final Map<String, EntityType> types = new HashMap<>();
    private final Map<Role, End> ends = new HashMap<>();
    private final Map<String, String> attributes = new HashMap<>();
    private EntityType type = new EntityType();
    private boolean complex;
    private String association = "";

    private EdmxReader(XmlReader reader, boolean withProperties) {
        this.reader = reader;
        this.xml = reader.stax();
        this.withProperties = withProperties;
    }

    /** The entities by name, in the document's order. */
    public static Map<String, ODataEntity> read(InputStream in) {
        return new EdmxReader(XmlReader.open(in), true).entities();
    }

    /** The same without properties, which are most of a tenant's 12 MB. */
    public static Map<String, ODataEntity> outline(InputStream in) {
        return new EdmxReader(XmlReader.open(in), false).entities();
    }

    private Map<String, ODataEntity> entities() {
        if (!xml.getLocalName().equals("Edmx")) {
            throw new ConnectorException(
                    ConnectorException.Kind.UNAVAILABLE,
                    "The reply is not OData metadata: it starts with <" + xml.getLocalName() + ">.");
        }
        readChildren();
        reader.finish();
        Map<String, String> setOfType = new HashMap<>();
        sets.forEach(set -> setOfType.putIfAbsent(set.type(), set.name()));
        Map<String, ODataEntity> entities = new LinkedHashMap<>();
        for (EntitySet set : sets) {
            EntityType declared = types.get(set.type());
            if (declared != null) {
                List<NavigationProperty> navigations = declared.links().stream()
                        .flatMap(link -> resolve(link, setOfType).stream())
                        .toList();
                entities.put(
                        set.name(),
                        new ODataEntity(
                                set.name(),
                                set.label(),
                                set.uses(),
                                List.copyOf(declared.keys()),
                                properties(set.type(), new HashSet<>()),
                                navigations));
            }
        }
        return entities;
    }

    /** @param enclosing the types on the way here; one that holds itself is described once */
    private List<EntityProperty> properties(String typeName, Set<String> enclosing) {
        EntityType declared = types.get(typeName);
        if (declared == null || !enclosing.add(typeName)) {
            return List.of();
        }
        List<EntityProperty> properties = declared.properties().stream()
                .map(member -> member.property().type() == EdmType.COMPLEX
                        ? member.property().withMembers(properties(member.type(), enclosing))
                        : member.property())
                .toList();
        enclosing.remove(typeName);
        return properties;
    }

    private Optional<NavigationProperty> resolve(Link link, Map<String, String> setOfType) {
        End end = ends.get(link.to());
        String target = end == null ? null : setOfType.get(end.type());
        if (end == null || target == null) {
            return Optional.empty();
        }
        Set<Field.Trait> traits = EnumSet.of(Field.Trait.NAVIGATION);
        traits.addAll(link.traits());
        if (end.many()) {
            traits.add(Field.Trait.REPEATED);
        }
        return Optional.of(
                new NavigationProperty(link.name(), target, link.label(), Set.copyOf(traits), link.filterable()));
    }

    private void readChildren() {
        while (reader.nextChild()) {
            element();
            readChildren();
        }
    }

    private void element() {
        // By local name: live tenants and SAP's published definitions bind the annotations to different namespaces.
        attributes.clear();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        String name = text("Name");
        switch (xml.getLocalName()) {
            case "EntitySet" -> sets.add(new EntitySet(name, unqualified("EntityType"), text("label"), uses()));
            case "EntityType", "ComplexType" -> {
                type = new EntityType();
                complex = xml.getLocalName().equals("ComplexType");
                types.put(name, type);
            }
            case "PropertyRef" -> {
                // An association's referential constraint has this element too, and there it names no key.
                if (association.isEmpty()) {
                    type.keys().add(name);
                }
            }
            case "Key" -> association = "";
            case "Property" -> {
                if (withProperties) {
                    type.properties().add(property(name));
                }
            }
            case "NavigationProperty" ->
                type.links()
                        .add(new Link(
                                name,
                                new Role(unqualified("Relationship"), text("ToRole")),
                                text("label"),
                                traits(),
                                unlessDenied("filterable")));
            case "Association" -> association = name;
            case "End" -> {
                if (attributes.containsKey("Type")) {
                    ends.put(
                            new Role(association, text("Role")),
                            new End(unqualified("Type"), text("Multiplicity").equals("*")));
                }
            }
            default -> {}
        }
    }

    /** The members of a complex value are read, but not offered for filtering or sorting. */
    private Declared property(String name) {

        Set<Field.Trait> traits = new HashSet<>(traits());
        addIf(COLLECTION.matcher(text("Type")).matches(), Field.Trait.REPEATED, traits);
        addIf(name.equals(ODataEntity.BACKGROUND_ID), Field.Trait.GENERATED, traits);
        if (complex) {
            traits.remove(Field.Trait.SORTABLE);
        }
        String length = text("MaxLength");
        EntityProperty property = new EntityProperty(
                name,
                EdmType.named(text("Type")),
                text("label"),
                Set.copyOf(traits),
                !complex && unlessDenied("filterable"),
                Optional.of(text("picklist")).filter(list -> !list.isEmpty()),
                length.matches("[1-9]\\d{0,8}") ? OptionalInt.of(Integer.parseInt(length)) : OptionalInt.empty(),
                List.of());
        return new Declared(property, unqualified("Type").replace(")", ""));
    }

    private Set<Field.Trait> traits() {
        Set<Field.Trait> traits = EnumSet.noneOf(Field.Trait.class);
        addIf(unlessDenied("visible"), Field.Trait.SELECTABLE, traits);
        addIf(unlessDenied("sortable"), Field.Trait.SORTABLE, traits);
        addIf(granted("required"), Field.Trait.REQUIRED, traits);
        addIf(granted("creatable"), Field.Trait.CREATABLE, traits);
        addIf(granted("updatable"), Field.Trait.UPDATABLE, traits);
        addIf(granted("upsertable"), Field.Trait.UPSERTABLE, traits);
        return Set.copyOf(traits);
    }

    private Set<ObjectType.Use> uses() {
        Set<ObjectType.Use> uses = EnumSet.of(ObjectType.Use.QUERY);
        addIf(granted("creatable"), ObjectType.Use.CREATE, uses);
        addIf(granted("updatable"), ObjectType.Use.UPDATE, uses);
        addIf(granted("upsertable"), ObjectType.Use.UPSERT, uses);
        addIf(granted("deletable"), ObjectType.Use.DELETE, uses);
        return Set.copyOf(uses);
    }

    private static <T> void addIf(boolean condition, T member, Set<T> members) {
        if (condition) {
            members.add(member);
        }
    }

    private boolean granted(String attribute) {
        return text(attribute).equals("true");
    }

    private boolean unlessDenied(String attribute) {
        return !text(attribute).equals("false");
    }

    private String unqualified(String attribute) {
        return text(attribute).substring(text(attribute).lastIndexOf('.') + 1);
    }

    private String text(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }
}
