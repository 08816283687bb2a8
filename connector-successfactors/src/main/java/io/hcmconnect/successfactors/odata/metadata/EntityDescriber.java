package io.hcmconnect.successfactors.odata.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.Type;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.picklist.PickListForm;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Entities in the SPI's terms. A navigation's target is looked up only when its fields are asked for. */
public final class EntityDescriber {
    /** The other entities of a person or an employment lead to it through {@code employmentNav}, if at all. */
    private static final Map<String, String> HIRE_DATES = Map.of("EmpEmployment", "startDate", "User", "hireDate");

    /** Before a pick list's ID, asks for its MDF codes. A migration changes the legacy codes that are not unique. */
    public static final String MDF_CODES = "mdf:";

    private static final List<String> EMPLOYEE_IDS = List.of("personIdExternal", "userId");

    private final Function<String, ODataEntity> entities;
    private final Function<String, ODataEntity> widened;
    private final Map<String, Structure> structures = new ConcurrentHashMap<>();

    /** @param widened the same entities, with any navigations that are fetched only on demand */
    EntityDescriber(Function<String, ODataEntity> entities, Function<String, ODataEntity> widened) {
        this.widened = widened;
        this.entities = entities;
    }

    /** @throws ConnectorException of kind {@code INVALID} if there is none */
    public ODataEntity entity(String name) {
        return entities.apply(name);
    }

    /** Also one that the entity lists only on demand. */
    public Optional<NavigationProperty> navigation(ODataEntity entity, String name) {
        return entity.property(name).isPresent()
                ? Optional.empty()
                : entity.navigation(name).or(() -> widened.apply(entity.name()).navigation(name));
    }

    /** The navigations among a row's members. */
    public List<NavigationProperty> navigationsIn(ODataEntity entity, JsonNode row) {
        return row.propertyStream()
                .flatMap(member -> navigation(entity, member.getKey()).stream())
                .toList();
    }

    /** The navigation that each leading name of a path stands for. What is left of the path is a property. */
    public List<NavigationProperty> navigations(ODataEntity root, String path) {
        List<NavigationProperty> along = new ArrayList<>();
        for (String step : path.split("/")) {
            Optional<NavigationProperty> navigation = end(root, along).navigation(step);
            if (navigation.isEmpty()) {
                break;
            }
            along.add(navigation.get());
        }
        return along;
    }

    /** The type of the property at a path that has been checked. */
    public EdmType typeAt(ODataEntity root, String path) {
        return end(root, navigations(root, path))
                .property(path.substring(path.lastIndexOf('/') + 1))
                .map(EntityProperty::type)
                .orElse(EdmType.STRING);
    }

    private ODataEntity end(ODataEntity root, List<NavigationProperty> along) {
        return along.isEmpty() ? root : entity(along.get(along.size() - 1).target());
    }

    public ObjectType.Builder describe(ODataEntity entity) {
        Set<ObjectType.Use> uses = EnumSet.copyOf(entity.uses());
        if (isFilterable(entity, "lastModifiedDateTime")) {
            uses.add(ObjectType.Use.CHANGES);
        }
        if (entity.deletesByOperation()) {
            uses.add(ObjectType.Use.DELETE);
        }
        ObjectType.Builder type = ObjectType.builder(entity.name(), structure(entity.name()))
                .label(entity.label())
                .keys(entity.keys())
                .uses(uses)
                .writeGroup(writeGroup(entity));
        EMPLOYEE_IDS.stream()
                .filter(id -> isFilterable(entity, id))
                .findFirst()
                .ifPresent(id -> type.employeeId(id, id)
                        .hireDate(HIRE_DATES.getOrDefault(entity.name(), "employmentNav/startDate")));
        return type;
    }

    private static boolean isFilterable(ODataEntity entity, String name) {
        return entity.property(name)
                .filter(property -> property.filterable() && property.traits().contains(Field.Trait.SELECTABLE))
                .isPresent();
    }

    /** What a full purge replaces: all of an employee's rows, or else all slices of one record. */
    private static List<String> writeGroup(ODataEntity entity) {
        return EMPLOYEE_IDS.stream()
                .filter(entity.keys()::contains)
                .findFirst()
                .map(List::of)
                .orElseGet(entity::recordKeys);
    }

    private Structure structure(String name) {
        return structures.computeIfAbsent(
                name, key -> Structure.lazy(key, () -> fields(entity(key)), () -> fields(widened.apply(key))));
    }

    private List<Field> fields(ODataEntity entity) {
        return Stream.concat(
                        entity.properties().stream().map(property -> field(entity, property)),
                        entity.navigations().stream().map(this::field))
                .toList();
    }

    private static Field field(ODataEntity entity, EntityProperty property) {
        return new Field(
                property.name(),
                shape(entity, property),
                property.traits(),
                property.filterable() ? property.type().operators() : Set.of(),
                property.label(),
                property.pickList().map(list -> binding(entity, property, list)),
                List.of(),
                property.maxLength());
    }

    private static Type shape(ODataEntity entity, EntityProperty property) {
        return property.members().isEmpty()
                ? property.type().shape()
                : Structure.of(
                        property.name(),
                        property.members().stream()
                                .map(member -> field(entity, member))
                                .toList());
    }

    private Field field(NavigationProperty navigation) {
        return Field.of(
                        navigation.name(),
                        structure(navigation.target()),
                        navigation.traits().toArray(Field.Trait[]::new))
                .withLabel(navigation.label());
    }

    /** Its navigation tells. Where it has none, an MDF object holds codes, and the older entities hold option IDs. */
    private static PickListBinding binding(ODataEntity entity, EntityProperty property, String list) {
        boolean mdf = entity.navigation(property.name() + "Nav")
                .map(navigation -> !navigation.target().equals(MetadataCatalog.LEGACY_OPTION))
                .orElseGet(() -> entity.properties().stream()
                        .anyMatch(other -> other.name().startsWith("mdfSystem")));
        boolean guessed = entity.navigation(property.name() + "Nav").isEmpty();
        return mdf
                ? new PickListBinding(MDF_CODES + list, PickListForm.CODE, guessed)
                : new PickListBinding(list, PickListForm.ID, guessed);
    }
}
