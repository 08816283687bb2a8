package io.hcmconnect.formats.input;

import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The columns of a CSV file that have a title, each with the expected field that it gives.
 *
 * @param exact whether the file must have every expected column, and may have others
 * @param template whether the header is an import template's
 */
record CsvColumns(List<CsvColumn> all, Structure expected, boolean exact, boolean template) {
    /** @throws ConnectorException of kind {@code INVALID} with each mistake in the header */
    static CsvColumns of(InputText text, CsvHeader header, Structure expected, boolean exact) {
        FieldNameMatcher names = new FieldNameMatcher();
        boolean template = ImportTemplate.isHeader(header.titles());
        List<CsvColumn> all = new ArrayList<>();
        for (int place = 0; place < header.titles().size(); place++) {
            String title = header.titles().get(place);
            if (title.isBlank() || title.equalsIgnoreCase(FieldNameMatcher.REASON)) {
                continue;
            }
            List<Field> path = template || !exact ? path(names, expected, title) : names.path(expected, title);
            boolean operator = path.isEmpty() && !exact && title.equalsIgnoreCase(ImportTemplate.OPERATOR);
            all.add(new CsvColumn(
                    place, title, operator ? List.of(Field.of(ImportTemplate.OPERATOR, Scalar.TEXT)) : path));
        }
        CsvColumns columns = new CsvColumns(all, expected, exact, template);
        if (columns.read().isEmpty()) {
            throw text.error(
                    Code.MISSING,
                    Place.option(InputSettings.SEPARATOR.name()),
                    header.line(),
                    "no header was found. It names fields such as %s; if it does, set 'separator'."
                            .formatted(Spelling.list(columns.known())));
        }
        ValidationErrors errors = new ValidationErrors();
        columns.mistakes(header)
                .forEach(what -> text.error(header.line(), what).problems().forEach(errors::add));
        errors.throwIfAny();
        return columns;
    }

    /** By the field's own name, or else as an import template names it. */
    static List<Field> path(FieldNameMatcher names, Structure expected, String title) {
        List<Field> path = names.path(expected, title);
        return path.isEmpty() ? ImportTemplate.path(names, expected, title) : path;
    }

    List<CsvColumn> read() {
        return all.stream().filter(CsvColumn::isRead).toList();
    }

    /**
     * Why a column that is not read must be empty, if it must. A template has every column, most of them unused, so
     * only a value there is a mistake.
     */
    Optional<String> whyEmpty(CsvColumn column) {
        if (!exact) {
            return Optional.of(unknown(column));
        }
        return template && ImportTemplate.isOperator(column.title())
                ? Optional.of(
                        "the column '%s' asks for something other than an upsert. Add operation to 'columns', and map it or filter on it."
                                .formatted(column.title()))
                : Optional.empty();
    }

    private List<String> mistakes(CsvHeader header) {

        List<String> errors = new ArrayList<>();
        for (CsvColumn column : all) {
            all.stream()
                    .filter(other -> other.place() < column.place() && other.overlaps(column))
                    .forEach(other -> errors.add("the columns '%s' and '%s' are both %s. Remove one."
                            .formatted(other.title(), column.title(), column.name())));
            if (!column.isRead() && !exact && !template) {
                errors.add(unknown(column));
            }
        }
        (exact ? known() : List.<String>of())
                .stream()
                        .filter(name ->
                                all.stream().noneMatch(column -> column.name().equals(name)))
                        .forEach(name -> errors.add("the column '%s' is missing.%s"
                                .formatted(name, Spelling.suggestion(name, header.titles()))));
        return errors;
    }

    private String unknown(CsvColumn column) {
        return "the column '%s' names no single value of %s.%s"
                .formatted(column.title(), expected.name(), Spelling.suggestion(column.title(), known()));
    }

    private List<String> known() {
        return expected.fields().stream().map(Field::name).toList();
    }
}
