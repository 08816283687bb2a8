package io.hcmconnect.engine.read;

import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.Projection;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Join;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.Sort;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;

/** Checks one query against metadata, and reports all its mistakes at once. */
final class QueryCheck {
    private final Function<String, Source> sources;
    private final Query query;
    private final Source source;
    private final ObjectType type;
    private final ValidationErrors errors = new ValidationErrors();
    private final SharedReadState shared = new SharedReadState();

    QueryCheck(Function<String, Source> sources, Query query) {
        this.sources = sources;
        this.query = query;
        Source listed = queryable(sources.apply(query.object()));
        this.source = ValidationErrors.at(Place.FILTER, () -> listed.withCriteriaOf(query.filter()));
        this.type = source.type();
    }

    private static Source queryable(Source source) {
        if (!source.type().uses().contains(ObjectType.Use.QUERY)) {
            boolean executable = source.type().uses().contains(ObjectType.Use.EXECUTE);
            throw ConnectorException.invalid(
                    Code.UNSUPPORTED,
                    Place.NONE,
                    source.type().name() + " cannot be queried." + (executable ? " It can be executed." : ""));
        }
        return source;
    }

    CheckedQuery check(Optional<PickListCache> pickLists) {
        if (query.pickLists().isPresent() && pickLists.isEmpty()) {
            errors.add(Code.UNSUPPORTED, Place.PICK_LISTS, "This connector has no pick lists to translate.");
        }
        Optional<PickListRequest> pickListRequest =
                query.pickLists().flatMap(form -> pickLists.map(cache -> new PickListRequest(cache, form)));
        Map<Join, Source> joined = joinedSources();
        Structure record = withChildren(joined);
        SelectList select = SelectList.check(query, source, record, errors);
        Optional<Filter> filter = new FilterCheck(source, pickLists, pickListRequest, errors).check(query.filter());
        List<CheckedJoin> children = new ArrayList<>();
        joined.forEach((join, child) -> errors.attempt(
                        Place.join(join.name()),
                        () -> CheckedJoin.check(join, type, child, select, query.options(), shared))
                .ifPresent(children::add));
        Read read = read(select, filter.orElse(Filter.none()), children);
        if (!read.filter().equals(Filter.none())) {
            source.problems(read).forEach(errors::add);
        }
        errors.throwIfAny();
        return new CheckedQuery(
                new SplitRead(source, read),
                query.limit(),
                children,
                record,
                pickListRequest,
                new Projection(record, select.selections(), select.keepsAll()));
    }

    private Read read(SelectList select, Filter filter, List<CheckedJoin> children) {
        List<String> fields = new ArrayList<>(select.needs());
        fields.removeIf(path -> query.joins().stream().anyMatch(join -> (path + "/").startsWith(join.name() + "/")));
        type.keys().forEach(key -> fields.addAll(FieldPath.parse(key).needs()));
        children.forEach(child -> fields.addAll(child.parentPath().needs()));
        if (query.limit().orElse(0) < 0) {
            errors.add(Code.BAD_VALUE, Place.LIMIT, "The limit cannot be negative.");
        }
        boolean sized = query.pageSize().orElse(1) > 0;
        if (!sized) {
            errors.add(Code.BAD_VALUE, Place.PAGE_SIZE, "The page size must be at least 1.");
        }
        List<Sort> orderBy = query.orderBy().stream()
                .flatMap(sort -> errors.attempt(Place.ORDER_BY, () -> sortable(sort)).stream())
                .toList();
        return new Read(
                fields,
                query.select().isEmpty(),
                select.sections(),
                filter,
                orderBy,
                query.limit(),
                sized ? query.pageSize() : OptionalInt.empty(),
                Settings.options(type.options(), query.options(), errors),
                shared);
    }

    private Sort sortable(Sort sort) {
        FilterFields fields = new FilterFields(type);
        if (!fields.field(sort.field()).is(Field.Trait.SORTABLE)) {
            throw ConnectorException.invalid(
                    Code.UNSUPPORTED,
                    Place.ORDER_BY,
                    "'%s' is not sortable. %s".formatted(sort.field(), fields.sortable()));
        }
        return sort;
    }

    private Map<Join, Source> joinedSources() {
        Map<Join, Source> joined = new LinkedHashMap<>();
        Set<String> names = new HashSet<>();
        for (Join join : query.joins()) {
            if (type.record().field(join.name()).isPresent() || !names.add(join.name())) {
                errors.add(
                        Code.CONFLICT,
                        Place.join(join.name()),
                        "The name '%s' is taken. Give the join another with 'as'.".formatted(join.name()));
            } else {
                errors.attempt(Place.join(join.name()), () -> queryable(sources.apply(join.child())))
                        .ifPresent(child -> joined.put(join, child));
            }
        }
        return joined;
    }

    private Structure withChildren(Map<Join, Source> joined) {
        if (joined.isEmpty()) {
            return type.record();
        }
        List<Field> fields = new ArrayList<>(type.record().fields());
        joined.forEach((join, child) ->
                fields.add(Field.of(join.name(), child.type().record(), Field.Trait.REPEATED, Field.Trait.SELECTABLE)));
        return Structure.of(type.record().name(), fields);
    }
}
