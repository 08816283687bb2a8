package io.hcmconnect.workday.changes;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.changes.KeyScan;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.EmployeeSource;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.workday.criteria.LogCriteria;
import io.hcmconnect.workday.schema.XmlType;
import io.hcmconnect.workday.wws.GetSource;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the employees whose manager, organization or location has another name. That leaves no trace in their own log.
 *
 * @param fields those of {@code Employee} that the feed reads
 */
record RenamedReferents(WorkerReads workers, Browser browser, Set<String> fields, Consumer<String> warnings) {
    private static final String NAMES = "Worker_Data/Personal_Data/Name_Data";

    /** An organization also says who its manager is. */
    private static final Map<EmployeeField, EmployeeField> ORGANIZATION_IDS = new EnumMap<>(Map.of(
            EmployeeField.DEPARTMENT, EmployeeField.DEPARTMENT_ID,
            EmployeeField.MANAGER_ID, EmployeeField.DEPARTMENT_ID,
            EmployeeField.MANAGER_NAME, EmployeeField.DEPARTMENT_ID,
            EmployeeField.COST_CENTER, EmployeeField.COST_CENTER_ID,
            EmployeeField.COMPANY, EmployeeField.COMPANY_ID));

    Results<String> referring(Instant from, Instant now, LocalDate first, LocalDate last) {
        List<Filter> logged = first.isAfter(last)
                ? List.of(LogCriteria.entered(from, now))
                : List.of(LogCriteria.entered(from, now), LogCriteria.effectiveOn(first, last));
        AsOf before = new AsOf(from.minusMillis(1), first.minusDays(1));
        AsOf after = new AsOf(now, last);
        List<AsOf> others = otherViews(before, after);
        List<Filter> any = new ArrayList<>();
        List<EmployeeField> ids = ORGANIZATION_IDS.entrySet().stream()
                .filter(field -> reads(field.getKey()))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        if (!ids.isEmpty()) {
            List<String> organizations = ifAllowed("Get_Organizations", reader -> organizations(reader, logged, after));
            ids.forEach(id -> addAmong(any, id, organizations));
        }
        if (reads(EmployeeField.LOCATION)) {
            addAmong(
                    any,
                    EmployeeField.LOCATION_ID,
                    ifAllowed("Get_Locations", reader -> locations(reader, others, after)));
        }
        if (reads(EmployeeField.MANAGER_NAME)) {
            addAmong(any, EmployeeField.MANAGER_ID, renamedWorkers(logged, others, after));
        }
        // Somebody may move to another department between the two days.
        return ConcatenatedResults.of(
                Stream.of(before.day(), last)
                        .distinct()
                        .filter(day -> !any.isEmpty())
                        .iterator(),
                day -> employees(Filter.anyOf(any), after.on(day)));
    }

    /**
     * The other days and moments whose names an employee may have been sent, or be due. Employees' local days are up to
     * two apart, so somebody in Tokyo may already have been sent a name that has been rescinded since.
     */
    private static List<AsOf> otherViews(AsOf before, AsOf after) {
        return IntStream.rangeClosed(0, 2)
                .boxed()
                .flatMap(days -> Stream.of(
                        before.on(before.day().plusDays(days)),
                        after.on(after.day().minusDays(days))))
                .filter(view -> !view.equals(after)
                        && !view.day().isBefore(before.day())
                        && !view.day().isAfter(after.day()))
                .toList();
    }

    private boolean reads(EmployeeField field) {
        return fields.contains(field.fieldName());
    }

    private static void addAmong(List<Filter> any, EmployeeField field, List<String> values) {
        if (!values.isEmpty()) {
            any.add(Filter.field(field.fieldName()).in(values));
        }
    }

    private Results<String> employees(Filter filter, AsOf asOf) {
        Query query = Query.of(EmployeeSource.NAME)
                .withSelect(List.of(EmployeeField.EMPLOYEE_ID.fieldName()))
                .withFilter(filter)
                .withOption(EmployeeSource.AS_OF_DATE.name(), asOf.day().toString())
                .withOption(EmployeeSource.AS_OF_ENTRY.name(), asOf.entry().toString());
        return FlatMappedResults.map(
                KeyScan.of(workers.reader().read(query)),
                key -> RecordKey.split(key).get(0));
    }

    private static List<String> organizations(FeedReader reader, List<Filter> logged, AsOf now) {
        String id = "Organization_Data/Reference_ID";
        return logged.stream()
                .flatMap(filter -> texts(reader, reader.fields(List.of(id), filter, now), id).stream())
                .distinct()
                .toList();
    }

    /** Locations have no log, so they are compared. */
    private static List<String> locations(FeedReader reader, List<AsOf> others, AsOf after) {
        String id = "Location_Data/Location_ID";
        List<String> name = List.of("Location_Data/Location_Name");
        List<String> keys = ConcatenatedResults.of(
                        others.iterator(),
                        other -> reader.keysThatDiffer(
                                reader.fields(name, Filter.all(), other), reader.fields(name, Filter.all(), after)))
                .toList();
        return texts(
                reader, reader.fields(List.of(id), Filter.field(XmlType.WID).in(keys), after), id);
    }

    private static List<String> texts(FeedReader reader, Query query, String path) {
        try (Stream<ReadItem> items = reader.read(query).stream()) {
            return items.flatMap(item -> item instanceof Document one
                            ? FieldPath.plain(path).text(JsonTrees.read(one.json())).stream()
                            : Stream.empty())
                    .toList();
        }
    }

    private List<String> renamedWorkers(List<Filter> logged, List<AsOf> others, AsOf after) {
        Results<String> changed =
                ConcatenatedResults.of(logged.iterator(), filter -> workers.employeeIds(filter, after.entry()));
        return ConcatenatedResults.inBatches(
                        changed,
                        GetSource.LARGEST_PAGE / 2,
                        ids -> AbstractResults.of(renamedAmong(ids, others, after)))
                .toList();
    }

    private Set<String> renamedAmong(List<String> ids, List<AsOf> others, AsOf after) {
        Map<String, String> unreadable = new HashMap<>();
        Map<String, JsonNode> names = new HashMap<>();
        Set<String> renamed = new TreeSet<>();
        // By person, since a conversion can come with another name.
        Stream.concat(others.stream(), Stream.of(after))
                .forEach(view -> workers.forEach(ids, List.of(NAMES), Filter.all(), view, unreadable, worker -> {
                    JsonNode name = worker.json().at("/" + NAMES);
                    if (!names.computeIfAbsent(worker.employeeId(), first -> name)
                            .equals(name)) {
                        renamed.add(worker.employeeId());
                    }
                }));
        renamed.addAll(unreadable.keySet());
        return renamed;
    }

    private List<String> ifAllowed(String operation, Function<FeedReader, List<String>> search) {
        try {
            return search.apply(
                    new FeedReader(workers.reader().queries(), browser.describe(operation), Query.of(operation)));
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.PERMISSION) {
                throw e;
            }
            warnings.accept("This account may not run %s, so only a reconciliation finds a new name there."
                    .formatted(operation));
            return List.of();
        }
    }
}
