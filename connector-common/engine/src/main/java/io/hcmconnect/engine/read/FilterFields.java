package io.hcmconnect.engine.read;

import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks up the names in filters and sorts: among an object's criteria first, then in its record. */
record FilterFields(ObjectType type) {
    /** The field at each step. */
    List<Field> resolve(String name) {
        Optional<Field> criterion = type.criteria().field(name);
        if (criterion.isPresent()) {
            return List.of(criterion.get());
        }
        FieldPath path = FieldPath.plain(name);
        String first = path.steps().get(0).name();
        if (type.criteria().field(first).isPresent()) {
            return path.resolve(type.name(), type.criteria());
        }
        if (type.record().field(first).isEmpty()) {
            List<String> known = topNames(field -> !field.operators().isEmpty() || field.is(Field.Trait.NAVIGATION));
            throw ConnectorException.invalid(
                    Code.UNKNOWN_NAME,
                    Place.NONE,
                    "%s has no field '%s' to filter or sort by.%s %s"
                            .formatted(type.name(), name, Spelling.suggestion(first, known), filterable()));
        }
        return path.resolve(type.name(), type.record());
    }

    Field field(String name) {
        List<Field> along = resolve(name);
        return along.get(along.size() - 1);
    }

    /** The path of the first repeating part that the field lies in. */
    Optional<String> collectionOf(String name) {
        List<Field> along = resolve(name);
        return IntStream.range(0, along.size() - 1)
                .filter(i -> along.get(i).repeated())
                .mapToObj(i -> along.subList(0, i + 1).stream().map(Field::name).collect(Collectors.joining("/")))
                .findFirst();
    }

    /** Whether a record can be asked to show the field. */
    boolean isReadable(String name) {
        return type.record().field(FieldPath.plain(name).steps().get(0).name()).isPresent()
                && FieldPath.plain(name).resolve(type.name(), type.record()).stream()
                        .allMatch(field -> field.is(Field.Trait.SELECTABLE));
    }

    String filterable() {
        return allowed("Filterable", topNames(field -> !field.operators().isEmpty()));
    }

    String sortable() {
        return allowed("Sortable", topNames(field -> field.is(Field.Trait.SORTABLE)));
    }

    private static String allowed(String use, List<String> names) {
        return use + ": " + (names.isEmpty() ? "none" : Spelling.fields(names)) + ".";
    }

    private List<String> topNames(Predicate<Field> wanted) {
        return Stream.concat(type.criteria().fields().stream(), type.record().fields().stream())
                .filter(wanted)
                .map(Field::name)
                .distinct()
                .toList();
    }
}
