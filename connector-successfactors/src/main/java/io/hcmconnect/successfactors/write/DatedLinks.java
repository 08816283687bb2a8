package io.hcmconnect.successfactors.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.write.Group;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.successfactors.odata.metadata.EntityDescriber;
import io.hcmconnect.successfactors.odata.metadata.NavigationProperty;
import io.hcmconnect.successfactors.odata.metadata.ODataEntity;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Completes links that name an effective-dated record by its code alone, as {@code parentPosition.code} does. OData
 * addresses a slice, so each gets the start of the slice that is valid when its row starts.
 */
record DatedLinks(EntityDescriber schema, ODataEntity entity, ExistingRecords existing) {
    private static final String OPEN_END = "9999-12-31";

    /** The row without the links whose dates {@link #completed} will add. */
    ObjectNode withoutUndated(ObjectNode values) {
        ObjectNode rest = JsonTrees.object().setAll(values);
        schema.navigationsIn(entity, values).stream()
                .filter(navigation -> isUndated(navigation, values))
                .forEach(navigation -> rest.remove(navigation.name()));
        return rest;
    }

    List<Group> completed(List<Group> groups) {
        List<Group> completed = groups;
        List<NavigationProperty> named = Group.rowsOf(groups).stream()
                .flatMap(row -> schema.navigationsIn(entity, row.values()).stream())
                .distinct()
                .toList();
        for (NavigationProperty navigation : named) {
            if (Group.rowsOf(groups).stream().anyMatch(row -> isUndated(navigation, row.values()))) {
                Map<String, NavigableSet<String>> starts = starts(navigation, Group.rowsOf(groups));
                completed = completed.stream()
                        .map(group -> group.withRows(group.rows().stream()
                                .map(row -> isUndated(navigation, row.values()) ? dated(row, navigation, starts) : row)
                                .toList()))
                        .toList();
            }
        }
        return completed;
    }

    private boolean isUndated(NavigationProperty navigation, JsonNode values) {
        JsonNode link = values.path(navigation.name());
        if (!link.isObject() || link.size() != 1) {
            return false;
        }
        ODataEntity target = schema.entity(navigation.target());
        return target.keys().size() == 2
                && target.startDate().isPresent()
                && link.hasNonNull(target.recordKeys().get(0));
    }

    /** By code, the first days of the slices that exist or that these rows write. */
    private Map<String, NavigableSet<String>> starts(NavigationProperty navigation, List<Row> rows) {
        ODataEntity target = schema.entity(navigation.target());
        String code = target.recordKeys().get(0);
        String start = target.startDate().orElseThrow();
        List<JsonNode> stored = existing.where(
                Query.of(target.name()).withSelect(target.keys()).withOption("history", "true"),
                code,
                rows.stream()
                        .filter(row -> isUndated(navigation, row.values()))
                        .map(row -> row.values().path(navigation.name()).path(code)));
        Stream<JsonNode> written =
                target.name().equals(entity.name()) ? rows.stream().map(Row::values) : Stream.empty();
        return Stream.concat(stored.stream(), written)
                .filter(slice -> slice.hasNonNull(start))
                .collect(Collectors.groupingBy(
                        slice -> JsonTrees.text(slice.path(code)),
                        Collectors.mapping(
                                slice -> slice.path(start).asText(), Collectors.toCollection(TreeSet::new))));
    }

    /** Where no slice is known to be valid, the link has the row's own date, and the service decides. */
    private Row dated(Row row, NavigationProperty navigation, Map<String, NavigableSet<String>> starts) {
        ODataEntity target = schema.entity(navigation.target());
        ObjectNode values = row.values().deepCopy();
        ObjectNode link = values.withObjectProperty(navigation.name());
        String day = entity.startDate()
                .filter(values::hasNonNull)
                .map(start -> values.path(start).asText())
                .orElse(OPEN_END);
        String valid = starts.getOrDefault(
                        JsonTrees.text(link.path(target.recordKeys().get(0))), new TreeSet<>())
                .floor(day);
        link.put(target.startDate().orElseThrow(), valid == null ? day : valid);
        return row.withValues(values);
    }
}
