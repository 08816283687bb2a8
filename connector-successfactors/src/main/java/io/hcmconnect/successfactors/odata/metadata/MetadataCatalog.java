package io.hcmconnect.successfactors.odata.metadata;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hcmconnect.engine.cache.MemoryCache;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType.Use;
import io.hcmconnect.successfactors.cache.MetadataStore;
import io.hcmconnect.successfactors.odata.http.ODataService;
import java.time.Clock;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fetches metadata when it is first needed, once however many threads ask, and keeps it for an hour. */
public final class MetadataCatalog {
    static final String LEGACY_OPTION = "PicklistOption";
    static final String MDF_OPTION = "PickListValueV2";

    private static final Pattern NAME = Pattern.compile("\\w{1,200}");
    private static final String WHOLE = "$metadata";

    /** The tenant's entities without their properties, as they are kept on disk. */
    private record Outline(Map<String, ODataEntity> entities) {
        /** The number rises when {@link ODataEntity} or {@link NavigationProperty} changes. */
        static final String NAME = "outline 1";
    }

    private final ODataService service;
    private final MetadataStore store;
    private final Cache<String, ODataEntity> entities;
    private final Cache<String, Map<String, ODataEntity>> outline;
    private final Cache<NavigationDepth, EntityDescriber> schemas;

    public MetadataCatalog(ODataService service, MetadataStore store, Clock clock) {
        this.store = store;
        this.service = service;
        Caffeine<Object, Object> expiring = MemoryCache.forAnHour(clock);
        entities = expiring.build();
        outline = expiring.build();
        schemas = expiring.build();
    }

    public List<ObjectSummary> objects() {
        return outline().values().stream()
                .map(entity -> new ObjectSummary(entity.name(), "OData", entity.label(), uses(entity)))
                .sorted(Comparator.comparing(ObjectSummary::name))
                .toList();
    }

    /** The outline has no properties, so it cannot rule out a feed. */
    private static Set<Use> uses(ODataEntity entity) {
        Set<Use> uses = EnumSet.of(Use.CHANGES);
        uses.addAll(entity.uses());
        if (uses.contains(Use.UPSERT)) {
            uses.add(Use.DELETE);
        }
        return uses;
    }

    public EntityDescriber schema(NavigationDepth depth) {
        return schemas.get(depth, key -> switch (key) {
            case NEAR -> new EntityDescriber(this::near, this::near);
            case ON_DEMAND -> new EntityDescriber(this::withPickLists, this::linked);
            case WHOLE_TENANT -> new EntityDescriber(this::linked, this::linked);
        });
    }

    private ODataEntity near(String name) {
        return entities.get(name, this::fetch);
    }

    /** Without its navigation, the form in which a field holds its options would be a guess. */
    private ODataEntity withPickLists(String name) {
        ODataEntity own = near(name);
        boolean guessed = own.properties().stream()
                .anyMatch(property -> property.pickList().isPresent()
                        && own.navigation(property.name() + "Nav").isEmpty());
        return guessed ? linked(name) : own;
    }

    private ODataEntity linked(String name) {
        ODataEntity own = near(name);
        Map<String, NavigationProperty> navigations = new LinkedHashMap<>();
        Stream.concat(outline().getOrDefault(name, own).navigations().stream(), own.navigations().stream())
                .forEach(navigation -> navigations.put(navigation.name(), navigation));
        return new ODataEntity(
                name, own.label(), own.uses(), own.keys(), own.properties(), List.copyOf(navigations.values()));
    }

    private Map<String, ODataEntity> outline() {
        return outline.get(
                WHOLE,
                path -> store.get(Outline.NAME, Outline.class, this::downloadOutline)
                        .entities());
    }

    private Outline downloadOutline() {
        return new Outline(service.get(
                service.address(WHOLE),
                reply -> EdmxReader.outline(reply.asSchema().data())));
    }

    private ODataEntity fetch(String name) {
        if (NAME.matcher(name).matches()) {
            try {
                ODataEntity entity = withCompanions(name).get(name);
                if (entity != null) {
                    return entity;
                }
            } catch (ConnectorException e) {
                if (!isRefusal(e) || outline().containsKey(name)) {
                    throw e;
                }
            }
        }
        throw ConnectorException.invalid("The tenant has no OData entity '%s'.%s"
                .formatted(name, Spelling.suggestion(name, outline().keySet())));
    }

    /** The navigations to pick lists tell in which form a field holds its options. */
    private Map<String, ODataEntity> withCompanions(String name) {
        return document(
                name,
                name.equals(LEGACY_OPTION) ? List.of("Picklist", "PicklistLabel") : List.of(LEGACY_OPTION, MDF_OPTION));
    }

    /** A tenant need not have every companion, so they are dropped one by one, the last first. */
    private Map<String, ODataEntity> document(String name, List<String> companions) {
        String names =
                Stream.concat(Stream.of(name), companions.stream()).distinct().collect(Collectors.joining(","));
        try {
            return service.get(
                    service.address(names + "/" + WHOLE),
                    reply -> EdmxReader.read(reply.asSchema().data()));
        } catch (ConnectorException e) {
            if (companions.isEmpty() || !isRefusal(e)) {
                throw e;
            }
            return document(name, companions.subList(0, companions.size() - 1));
        }
    }

    private static boolean isRefusal(ConnectorException failure) {
        return failure.kind() == Kind.REFUSED || failure.kind() == Kind.VERSION || failure.kind() == Kind.PERMISSION;
    }
}
