package io.hcmconnect.engine.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonCoercion;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.spi.write.Difference.Effect;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares rows with the records that they name, which it reads through the connection's own queries. */
record RowComparison(Target target, Action action, QueryOperation queries) {
    /** What a read by key found. */
    private record Found(Map<String, JsonNode> records, Predicate<String> unreadable) {}

    /** One for each row, in their order. */
    List<Difference> of(List<Row> rows) {
        return rows.isEmpty() ? List.of() : target.compare(rows).orElseGet(() -> byQuery(rows));
    }

    private List<Difference> byQuery(List<Row> rows) {
        // A write that also clears what its rows lack does more than the rows show.
        List<Row> named = rows.stream()
                .filter(row -> !target.clearsAbsentFields() && key(row.values()).isPresent())
                .toList();
        Optional<Found> found =
                query(named).map(query -> target.isMissing() ? new Found(Map.of(), key -> false) : read(query, named));
        return rows.stream()
                .map(row -> found.flatMap(known -> key(row.values())
                                .filter(known.unreadable().negate())
                                .map(key -> difference(
                                        row, Optional.ofNullable(known.records().get(key)))))
                        .orElse(Difference.unknown(row.index())))
                .toList();
    }

    /** Whether a row's or a record's values are those of a disabled account. */
    static boolean isDisabled(Target target, JsonNode values) {
        return target.disabledValues()
                .filter(marks -> marks.properties().stream()
                        .allMatch(mark -> JsonCoercion.as(values.path(mark.getKey()), typeOf(target, mark.getKey()))
                                .equals(Optional.of(mark.getValue()))))
                .isPresent();
    }

    /** The same without the values of fields that cannot be read, since those are secrets. */
    List<Difference> toShow(List<Row> rows) {
        Predicate<Difference.Value> readable = value -> target.type()
                .record()
                .field(value.path().get(0))
                .filter(FieldComparison::isReadable)
                .isPresent();
        return of(rows).stream()
                .map(row -> new Difference(
                        row.index(),
                        row.effect(),
                        row.values().stream().filter(readable).toList()))
                .toList();
    }

    private static Scalar typeOf(Target target, String name) {
        return target.type().record().field(name).map(Field::type).orElse(null) instanceof Scalar scalar
                ? scalar
                : Scalar.TEXT;
    }

    private Optional<Query> query(List<Row> rows) {
        ObjectType type = target.type();
        List<Field> listable = type.keys().stream()
                .flatMap(name -> type.record().field(name).stream())
                .filter(field -> field.operators().contains(Operator.IN))
                .toList();
        if (rows.isEmpty() || listable.isEmpty() || !type.uses().contains(ObjectType.Use.QUERY)) {
            return Optional.empty();
        }
        // One list keeps the filter short. The key with the most values, such as the person's ID, narrows it best.
        Field narrowest = Collections.max(
                listable, Comparator.comparingInt(field -> values(rows, field).size() * 2 + preference(field)));
        Stream<String> given = action == Action.DELETE
                ? Stream.empty()
                : rows.stream().flatMap(row -> row.values().propertyStream().map(Map.Entry::getKey));
        Stream<String> marks = target.disabledValues().stream()
                .flatMap(ObjectNode::propertyStream)
                .map(Map.Entry::getKey);
        List<String> select = Stream.of(type.keys().stream(), given, marks)
                .flatMap(names -> names)
                .distinct()
                .filter(name -> type.record()
                        .field(name)
                        .filter(FieldComparison::isReadable)
                        .isPresent())
                .map(RowComparison::path)
                .toList();
        List<Filter> conditions = listable.stream()
                .filter(field ->
                        field.equals(narrowest) || (values(rows, field).size() == 1 && field.type() == Scalar.TEXT))
                .<Filter>map(field -> Filter.field(path(field.name())).in(values(rows, field)))
                .toList();
        Query all = target.readBack();
        return Optional.of(all.withSelect(select).withFilter(all.filter().and(Filter.allOf(conditions))));
    }

    private int preference(Field key) {
        return target.type().writeGroup().contains(key.name()) ? 1 : 0;
    }

    private static String path(String field) {
        return new FieldPath.Step(field, List.of()).toString();
    }

    private static List<String> values(List<Row> rows, Field key) {
        return rows.stream()
                .map(row -> JsonTrees.text(row.values().path(key.name())))
                .distinct()
                .toList();
    }

    private Found read(Query query, List<Row> rows) {
        Set<String> wanted =
                rows.stream().flatMap(row -> key(row.values()).stream()).collect(Collectors.toSet());
        Map<String, JsonNode> records = new HashMap<>();
        Set<String> unreadable = new HashSet<>();
        boolean incomplete = false;
        try (Results<ReadItem> items = queries.read(query)) {
            while (items.hasNext()) {
                ReadItem item = items.next();
                if (item instanceof Document document) {
                    JsonNode record = JsonTrees.read(document.json());
                    Optional<String> key = key(record);
                    incomplete |= key.isEmpty();
                    key.filter(wanted::contains)
                            .filter(known -> records.put(known, record) != null)
                            .ifPresent(unreadable::add);
                } else if (item instanceof Rejected rejected && rejected.code() != Rejected.Code.UNKNOWN_ID) {
                    Optional<String> key = rejected.key().filter(wanted::contains);
                    key.ifPresent(unreadable::add);
                    incomplete |= key.isEmpty();
                }
            }
        }
        // A record that was rejected without a known key may be any of those that seem to be missing.
        boolean missingIsUnsure = incomplete;
        return new Found(records, key -> unreadable.contains(key) || (missingIsUnsure && !records.containsKey(key)));
    }

    private Optional<String> key(JsonNode values) {
        List<String> keys = target.type().keys();
        return Row.key(values, keys)
                .map(any -> RecordKey.join(keys.stream()
                        .map(name -> FieldComparison.canonical(values.path(name), typeOf(target, name)))
                        .toList()));
    }

    private Difference difference(Row row, Optional<JsonNode> held) {
        Structure shape = target.type().record();
        if (action == Action.DELETE && (held.isEmpty() || !target.deleteDisables())) {
            return new Difference(row.index(), held.isEmpty() ? Effect.NONE : Effect.DELETE, List.of());
        } else if (held.isEmpty()) {
            return new Difference(
                    row.index(), Effect.CREATE, new FieldComparison(row.values(), JsonTrees.object(), shape).changes());
        }
        ObjectNode wanted = action == Action.DELETE
                ? target.disabledValues().orElseThrow()
                : target.asRead(row.values().deepCopy(), held.get());
        FieldComparison fields = new FieldComparison(wanted, held.get(), shape);
        if (fields.changes().isEmpty()) {
            return new Difference(row.index(), fields.isComplete() ? Effect.NONE : Effect.UNKNOWN, List.of());
        } else if (action == Action.CREATE) {
            // The service would refuse such a row, so there is no difference to show.
            return Difference.unknown(row.index());
        }
        boolean disables = isDisabled(target, wanted) && !isDisabled(target, held.get());
        return new Difference(row.index(), disables ? Effect.DISABLE : Effect.UPDATE, fields.changes());
    }
}
