package io.hcmconnect.successfactors.odata.metadata;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hcmconnect.engine.cache.MemoryCache;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.successfactors.cache.MetadataStore;
import io.hcmconnect.successfactors.odata.http.ODataService;
import java.time.Clock;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fetches metadata when it is first needed, once however many threads ask, and keeps it for an hour. */
public final class Catalog {
    static final String LEGACY_OPTION = "PicklistOption";
    static final String MDF_OPTION = "PickListValueV2";

    private static final Pattern NAME = Pattern.compile("\\w{1,200}");
    private static final String WHOLE = "$metadata";

    /** The tenant's entities without their properties, as they are kept on disk. */
    private record Outline(Map<String, Entity> entities) {
        /** The number rises when {@link Entity} or {@link Navigation} changes. */
        static final String NAME = "outline 1";
    }

    private final ODataService service;
    private final MetadataStore store;
    private final Cache<String, Entity> entities;
    private final Cache<String, Map<String, Entity>> outline;
    private final Cache<Reach, Schema> schemas;

    public Catalog(ODataService service, MetadataStore store, Clock clock) {
        this.store = store;
        this.service = service;
        Caffeine<Object, Object> expiring = MemoryCache.forAnHour(clock);
        entities = expiring.build();
        outline = expiring.build();
        schemas = expiring.build();
    }

    public List<ObjectSummary> objects() {
        return outline().values().stream()
                .map(entity -> new ObjectSummary(entity.name(), "OData", entity.label()))
                .sorted(Comparator.comparing(ObjectSummary::name))
                .toList();
    }

    public Schema schema(Reach reach) {
        return schemas.get(reach, key -> new Schema(key == Reach.NEAR ? this::near : this::linked));
    }

    private Entity near(String name) {
        return entities.get(name, this::fetch);
    }

    private Entity linked(String name) {
        Entity own = near(name);
        Map<String, Navigation> navigations = new LinkedHashMap<>();
        Stream.concat(outline().getOrDefault(name, own).navigations().stream(), own.navigations().stream())
                .forEach(navigation -> navigations.put(navigation.name(), navigation));
        return new Entity(
                name, own.label(), own.uses(), own.keys(), own.properties(), List.copyOf(navigations.values()));
    }

    private Map<String, Entity> outline() {
        return outline.get(
                WHOLE,
                path -> store.get(Outline.NAME, Outline.class, this::downloadOutline)
                        .entities());
    }

    private Outline downloadOutline() {
        return new Outline(service.get(
                service.address(WHOLE), reply -> Edmx.outline(reply.asSchema().data())));
    }

    private Entity fetch(String name) {
        if (NAME.matcher(name).matches()) {
            try {
                Entity entity = withCompanions(name).get(name);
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
    private Map<String, Entity> withCompanions(String name) {
        return document(
                name,
                name.equals(LEGACY_OPTION) ? List.of("Picklist", "PicklistLabel") : List.of(LEGACY_OPTION, MDF_OPTION));
    }

    /** A tenant need not have every companion, so they are dropped one by one, the last first. */
    private Map<String, Entity> document(String name, List<String> companions) {
        String names =
                Stream.concat(Stream.of(name), companions.stream()).distinct().collect(Collectors.joining(","));
        try {
            return service.get(
                    service.address(names + "/" + WHOLE),
                    reply -> Edmx.read(reply.asSchema().data()));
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
