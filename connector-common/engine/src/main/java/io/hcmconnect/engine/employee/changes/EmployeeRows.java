package io.hcmconnect.engine.employee.changes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.changes.KeyScan;
import io.hcmconnect.engine.changes.RelativeDates;
import io.hcmconnect.engine.changes.Window;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.EmployeeSource;
import io.hcmconnect.engine.employee.RecordFilter;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.json.ValueCoercion;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.path.Selection;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reads that one feed makes of {@code Employee}. */
final class EmployeeRows {
    static final int BATCH = 500;

    private static final String ID = EmployeeField.EMPLOYEE_ID.fieldName();
    private static final String STATUS = EmployeeField.STATUS.fieldName();

    private final QueryOperation queries;
    private final ObjectType type;
    private final Query query;
    private final FeedScope scope;
    private final List<String> fields;
    private final List<String> filtered;
    private final boolean filtersByStatus;
    private final boolean preHires;

    /** @param query the user's, which has been checked, without the feed's own options */
    EmployeeRows(QueryOperation queries, ObjectType type, Query query, Structure shape, boolean preHires) {
        this.preHires = preHires;
        this.queries = queries;
        this.type = type;
        this.query = query.withFilter(query.filter().map(this::typed));
        Map<String, String> aliased = query.select().stream()
                .flatMap(text -> Selection.parse(text).stream())
                .collect(Collectors.toMap(Selection::title, one -> one.path().names(), (first, second) -> first));
        Map<String, String> columns = new LinkedHashMap<>();
        shape.fields().forEach(field -> columns.put(field.name(), aliased.getOrDefault(field.name(), field.name())));
        scope = new FeedScope(columns, RecordFilter.of(this.query.filter()));
        filtered = query.filter().comparisons().map(Filter.Comparison::field).toList();
        filtersByStatus = filtered.contains(STATUS) || filtered.contains(EmployeeField.ACTIVE.fieldName());
        // These fields are always read, so that a hire or termination changes the row whatever is selected.
        List<String> own = List.of(ID, STATUS, EmployeeField.HIRE_DATE.fieldName());
        fields = Stream.of(columns.values(), filtered, own)
                .flatMap(Collection::stream)
                .distinct()
                .toList();
    }

    private Filter typed(Filter.Comparison leaf) {
        Scalar scalar = (Scalar) field(leaf.field()).type();
        return leaf.withValues(leaf.values().stream()
                .map(value -> ValueCoercion.as(value, scalar, ZoneOffset.UTC).orElse(value))
                .toList());
    }

    FeedScope scope() {
        return scope;
    }

    /** The names of a row's fields. */
    List<String> fields() {
        return fields;
    }

    /** Those that say who is in the feed, and who has joined or left. */
    List<String> decisiveFields() {
        return Stream.concat(filtered.stream(), Stream.of(STATUS)).distinct().toList();
    }

    /** Some fields of today's employees, whether or not they match. Whoever cannot be read is left out. */
    Stream<JsonNode> ofAnybody(List<String> names, OptionalInt limit) {
        Query all = Query.of(query.object()).withSelect(names).withOption(EmployeeSource.PRE_HIRES.name(), "false");
        return queries.read(limit.isPresent() ? all.withLimit(limit.getAsInt()) : all).stream()
                .flatMap(item -> item instanceof Document one ? Stream.of(JsonTrees.read(one.json())) : Stream.empty());
    }

    Field field(String name) {
        return type.record().field(name).orElseThrow();
    }

    Filter filter() {
        return query.filter();
    }

    Plan plan() {
        return queries.plan(query.withOption(EmployeeSource.PRE_HIRES.name(), Boolean.toString(preHires)));
    }

    /**
     * The records that match on a day, in one read.
     *
     * @param skipped tests an employee ID
     */
    Results<FeedItem> matching(LocalDate day, Instant knownAt, Predicate<String> skipped) {
        return new FlatMappedResults<ReadItem, FeedItem>(queries.read(asOf(query.withSelect(fields), day, knownAt))) {
            @Override
            protected void accept(ReadItem item) {
                if (item instanceof Document document) {
                    ObjectNode row = (ObjectNode) JsonTrees.read(document.json());
                    String id = row.path(ID).asText();
                    if (!skipped.test(id)) {
                        emit(scope.change(id, Optional.of(row)));
                    }
                } else if (item instanceof Rejected unknown && unknown.code() == Rejected.Code.UNKNOWN_ID) {
                    // Whoever gets that ID later comes as a change, so there is nothing to try again.
                    emit(Notice.of(Notice.Code.UNKNOWN_ID, unknown.reason()).at(unknown.place()));
                } else if (item instanceof Rejected rejected
                        && rejected.key()
                                .filter(key -> skipped.test(FeedScope.employeeIdOf(key)))
                                .isEmpty()) {
                    emit(rejected);
                } else if (item instanceof Notice notice && !isNeedless(notice)) {
                    emit(notice);
                }
            }
        };
    }

    /** A feed selects the default fields by name. Its user did not, and need not hear that nobody has a middle name. */
    private boolean isNeedless(Notice notice) {
        return query.select().isEmpty()
                && notice.code() == Notice.Code.FIELD_NEVER_RETURNED
                && Stream.of(EmployeeField.values())
                        .filter(EmployeeField::isOftenEmpty)
                        .map(EmployeeField::fieldName)
                        .anyMatch(name -> notice.isAbout(name) && !filtered.contains(name));
    }

    /** Those whom a date in the filter, such as {@code today}, has passed over since the last run. */
    Results<String> passedOver(Window window, LocalDate day) {
        Filter passed = new RelativeDates(filter()).passedSince(window.remembered());
        if (passed.equals(Filter.none())) {
            return AbstractResults.of(List.of());
        }
        Query ids = Query.of(query.object()).withSelect(List.of(ID)).withFilter(passed);
        return FlatMappedResults.map(
                KeyScan.of(queries.read(asOf(ids, day, window.through()))), FeedScope::employeeIdOf);
    }

    /** Some people's rows on a day, whether or not they match. */
    Map<String, ObjectNode> on(
            LocalDate day, Collection<String> employeeIds, Instant knownAt, Map<String, String> unreadable) {
        Map<String, ObjectNode> rows = read(fields, day, employeeIds, knownAt, unreadable);
        rows.forEach((id, row) -> {
            if (filtersByStatus && !row.hasNonNull(STATUS)) {
                unreadable.put(
                        id,
                        "The filter needs the status, which the service did not send. Check the account's permission to read it.");
            }
        });
        return rows;
    }

    /** Each person's row on a day of their own. */
    Map<String, ObjectNode> on(
            Function<String, LocalDate> dayOf,
            Collection<String> employeeIds,
            Instant knownAt,
            Map<String, String> unreadable) {
        Map<String, ObjectNode> rows = new HashMap<>();
        employeeIds.stream()
                .collect(Collectors.groupingBy(dayOf))
                .forEach((day, some) -> rows.putAll(on(day, some, knownAt, unreadable)));
        return rows;
    }

    Map<String, ObjectNode> read(
            List<String> names,
            LocalDate day,
            Collection<String> employeeIds,
            Instant knownAt,
            Map<String, String> unreadable) {
        Map<String, ObjectNode> rows = new HashMap<>();
        Query some = Query.of(query.object())
                .withSelect(names)
                .withFilter(Filter.field(ID).in(employeeIds));
        try (Results<ReadItem> items = queries.read(asOf(some, day, knownAt))) {
            items.forEachRemaining(item -> {
                if (item instanceof Document document) {
                    rows.put(FeedScope.employeeIdOf(KeyScan.keyOf(document)), (ObjectNode)
                            JsonTrees.read(document.json()));
                } else if (item instanceof Rejected rejected && rejected.code() != Rejected.Code.UNKNOWN_ID) {
                    // A rejection without a key could be that of any of these employees.
                    rejected.key()
                            .<Collection<String>>map(key -> List.of(FeedScope.employeeIdOf(key)))
                            .orElse(employeeIds)
                            .forEach(id -> unreadable.put(id, rejected.reason()));
                }
            });
        }
        return rows;
    }

    private Query asOf(Query plain, LocalDate day, Instant knownAt) {
        Query dated = plain.withOption(EmployeeSource.AS_OF_DATE.name(), day.toString())
                .withOption(EmployeeSource.PRE_HIRES.name(), Boolean.toString(preHires));
        return type.options().contains(EmployeeSource.AS_OF_ENTRY)
                ? dated.withOption(EmployeeSource.AS_OF_ENTRY.name(), knownAt.toString())
                : dated;
    }
}
