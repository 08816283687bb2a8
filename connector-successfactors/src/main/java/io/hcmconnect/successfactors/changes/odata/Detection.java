package io.hcmconnect.successfactors.changes.odata;

import io.hcmconnect.engine.changes.Window;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.Mistakes;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.successfactors.odata.OData;
import io.hcmconnect.successfactors.odata.metadata.Entity;
import io.hcmconnect.successfactors.odata.metadata.Navigation;
import io.hcmconnect.successfactors.odata.metadata.Property;
import io.hcmconnect.successfactors.odata.metadata.Reach;
import io.hcmconnect.successfactors.odata.metadata.Schema;
import io.hcmconnect.successfactors.odata.query.Dating;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The queries that find the rows of one entity in which anything at some paths may have changed. */
final class Detection {
    private static final String AS_OF = Dating.AS_OF.name();
    private static final LocalDate END_OF_TIME = LocalDate.of(9999, 12, 31);

    private final Schema schema;
    private final Watched root;
    private final List<Watched> below;
    private final Map<String, String> dating;

    /** @param options those of the user's query, which have been checked */
    Detection(OData odata, String object, List<String> paths, Map<String, String> options) {
        String name = OData.entityName(object);
        Schema near = odata.schema(Reach.NEAR);
        boolean explained = paths.stream().allMatch(path -> explains(near, near.entity(name), path));
        schema = explained ? near : odata.schema(Reach.WHOLE_TENANT);
        root = Watched.root(schema.entity(name));
        Map<String, Watched> byPrefix = new LinkedHashMap<>();
        for (String path : paths) {
            Watched reached = root;
            for (Navigation step : schema.navigations(root.entity(), path)) {
                reached = reached.through(step, schema.entity(step.target()));
                byPrefix.put(reached.prefix(), reached);
            }
        }
        below = List.copyOf(byPrefix.values());
        dating = new HashMap<>(options);
        dating.keySet()
                .retainAll(Dating.options(root.entity()).stream()
                        .map(Setting::name)
                        .toList());
    }

    Entity entity() {
        return root.entity();
    }

    /** Whether the query gives each record's one slice of a day, rather than a range of slices. */
    boolean readsOneDay() {
        return !Dating.of(Settings.options(Dating.options(entity()), dating, new Mistakes()))
                .isRange();
    }

    /** A read of the same slices as the user's, with nothing selected yet. */
    Query rows(Filter filter) {
        return Query.of(entity().name()).withOptions(dating).withFilter(filter);
    }

    boolean canFilter(String path) {
        List<Navigation> steps = schema.navigations(entity(), path);
        return steps.stream().allMatch(Navigation::filterable)
                && propertyAt(schema, entity(), path)
                        .filter(Property::filterable)
                        .isPresent();
    }

    /** Each entity whose changes cannot be asked for, as the user knows it. */
    List<String> invisible(String rootPrefix) {
        return Stream.concat(Stream.of(root), below.stream())
                .filter(watched -> !watched.isVisible())
                .map(watched -> "%s (%s)"
                        .formatted(
                                (rootPrefix + watched.prefix()).replaceAll("/$", ""),
                                watched.entity().name()))
                .toList();
    }

    /** @param also further rows that count as changed */
    List<Query> queries(Window window, Filter also) {
        boolean moves = dating.getOrDefault(AS_OF, "").isBlank();
        boolean allSlices = root.isDated() && readsOneDay();
        List<Query> queries = new ArrayList<>();
        queries.add(rows(Filter.anyOf(List.of(
                allSlices ? Filter.none() : root.modified(window),
                anyBelow(watched -> watched.modified(window)),
                moves ? anyBelow(watched -> watched.started(window)) : Filter.none(),
                also))));
        if (allSlices) {
            // A record that has lost its slice of the day shows only in its other slices.
            Filter turned = moves ? root.started(window).or(root.ended(window)) : Filter.none();
            queries.add(rows(root.modified(window).or(turned)).withOptions(Map.of(Dating.HISTORY.name(), "true")));
        }
        if (readsOneDay()) {
            queries.addAll(forLostSlices(window, moves));
        }
        return queries.stream()
                .filter(query -> !query.filter().equals(Filter.none()))
                .toList();
    }

    /** A filter sees only one day's slices of a navigation. These see those that were postponed, or ran out. */
    private List<Query> forLostSlices(Window window, boolean moves) {
        List<Query> queries = new ArrayList<>();
        queries.add(asOf(END_OF_TIME, anyBelow(dated -> dated.isDated() ? dated.modified(window) : Filter.none())));
        if (moves) {
            Days.earliestAt(window.from())
                    .datesUntil(Days.latestAt(window.last()).plusDays(1))
                    .filter(Days.latestAt(window.through())::isAfter)
                    .forEach(day -> queries.add(asOf(day, anyBelow(watched -> watched.ended(window)))));
        }
        return queries;
    }

    private Query asOf(LocalDate day, Filter filter) {
        return rows(filter).withOptions(Map.of(AS_OF, day.toString()));
    }

    private Filter anyBelow(Function<Watched, Filter> condition) {
        return Filter.anyOf(below.stream().map(condition).toList());
    }

    /** Most navigations are declared only in the whole tenant's metadata, which is slow to fetch. */
    private static boolean explains(Schema schema, Entity root, String path) {
        return schema.navigations(root, path).size()
                        == FieldPath.plain(path).steps().size()
                || propertyAt(schema, root, path).isPresent();
    }

    private static Optional<Property> propertyAt(Schema schema, Entity root, String path) {
        List<Navigation> steps = schema.navigations(root, path);
        Entity end = steps.isEmpty()
                ? root
                : schema.entity(steps.get(steps.size() - 1).target());
        return FieldPath.plain(path).steps().stream()
                .skip(steps.size())
                .findFirst()
                .flatMap(step -> end.property(step.name()));
    }
}
