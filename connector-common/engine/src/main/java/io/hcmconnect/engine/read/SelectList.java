package io.hcmconnect.engine.read;

import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.Selection;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Join;
import io.hcmconnect.spi.query.Query;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A checked select list, with short names replaced by their paths.
 *
 * @param keepsAll whether records stay as the service sends them
 */
record SelectList(List<Selection> selections, List<String> sections, boolean keepsAll) {
    /** @param record the source's, with the joined children added */
    static SelectList check(Query query, Source source, Structure record, ValidationErrors errors) {
        Set<Selection> selections = new LinkedHashSet<>();
        Set<String> sections = new LinkedHashSet<>();
        for (String entry : query.select()) {
            for (Selection given :
                    errors.attempt(Place.SELECT, () -> Selection.parse(entry)).orElse(List.of())) {
                if (source.sections().contains(given.toString())) {
                    sections.add(given.toString());
                } else {
                    errors.attempt(Place.SELECT, () -> resolved(given, source, record))
                            .ifPresent(selections::add);
                }
            }
        }
        boolean keepsAll = query.select().isEmpty() || !sections.isEmpty();
        for (Join join : query.joins()) {
            if (!keepsAll
                    && record.field(join.name()).isPresent()
                    && selections.stream()
                            .noneMatch(selection -> first(selection).equals(join.name()))) {
                selections.add(new Selection(FieldPath.plain(join.name()), Optional.empty()));
            }
        }
        Set<String> taken = new HashSet<>();
        selections.stream().filter(selection -> selection.alias().isEmpty()).forEach(plain -> taken.add(first(plain)));
        selections.stream().flatMap(selection -> selection.alias().stream()).forEach(alias -> {
            if (!taken.add(alias) || (keepsAll && record.field(alias).isPresent())) {
                errors.add(
                        Code.CONFLICT,
                        Place.SELECT,
                        "Two selected fields would be named '" + alias + "'. Rename one with 'as'.");
            }
        });
        return new SelectList(List.copyOf(selections), List.copyOf(sections), keepsAll);
    }

    /** Plain paths for everything that the selections look at. */
    List<String> needs() {
        return selections.stream()
                .flatMap(selection -> selection.path().needs().stream())
                .toList();
    }

    private static String first(Selection selection) {
        return selection.path().steps().get(0).name();
    }

    private static Selection resolved(Selection given, Source source, Structure record) {
        ObjectType type = source.type();
        String longForm = type.shortNames().get(given.path().toString());
        Selection selection = longForm == null
                ? given
                : new Selection(FieldPath.parse(longForm), given.alias().or(() -> Optional.of(first(given))));
        String first = first(selection);
        if (!record.fields().isEmpty() && record.field(first).isEmpty()) {
            List<String> known = selectable(source, record);
            throw ConnectorException.invalid(
                    Code.UNKNOWN_NAME,
                    Place.SELECT,
                    "%s has no field '%s'.%s Selectable: %s."
                            .formatted(type.name(), first, Spelling.suggestion(first, known), Spelling.fields(known)));
        }
        selection.path().resolve(type.name(), record);
        for (String need : selection.path().needs()) {
            if (!FieldPath.plain(need).resolve(type.name(), record).stream()
                    .allMatch(field -> field.is(Field.Trait.SELECTABLE))) {
                throw ConnectorException.invalid(
                        Code.UNSUPPORTED,
                        Place.SELECT,
                        "'%s' is not selectable. Selectable: %s."
                                .formatted(need, Spelling.fields(selectable(source, record))));
            }
        }
        return selection;
    }

    private static List<String> selectable(Source source, Structure record) {
        Set<String> names = new LinkedHashSet<>(source.type().shortNames().keySet());
        names.addAll(new TreeSet<>(source.sections()));
        record.fields().stream()
                .filter(field -> field.is(Field.Trait.SELECTABLE))
                .forEach(field -> names.add(field.name()));
        return List.copyOf(names);
    }
}
