package io.hcmconnect.sync.source;

import static io.hcmconnect.spi.SupportedFor.Audience.CLIENTS;
import static io.hcmconnect.spi.SupportedFor.Audience.NOBODY;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A plain query, joins and all, as a feed whose every run is a full read. */
@SupportedFor(CLIENTS)
public final class QueryFeed extends FullReadFeed {
    /** The name under which the employee ID is read beside the user's fields. Neither records nor notices show it. */
    private static final String EMPLOYEE = "$employeeId";

    private final QueryOperation queries;
    private final ObjectType type;
    private final Query query;
    private final Query withEmployee;
    private final Structure shape;
    private final Optional<FieldPath> employeePath;
    private final Clock clock;

    private QueryFeed(QueryOperation queries, ObjectType type, Query query, Clock clock) {
        super(clock);
        this.queries = queries;
        this.type = type;
        this.query = query;
        this.clock = clock;
        this.shape = queries.shape(query);
        Optional<String> path = type.employeeId().map(ObjectType.EmployeeId::path);
        boolean added = path.isPresent() && !query.select().isEmpty();
        this.employeePath = added ? Optional.of(FieldPath.plain(EMPLOYEE)) : path.map(FieldPath::parse);
        this.withEmployee = added
                ? query.withSelect(Stream.concat(query.select().stream(), Stream.of(path.get() + " as " + EMPLOYEE))
                        .toList())
                : query;
    }

    /**
     * Checks the query and sends no data request.
     *
     * @throws ConnectorException of kind {@code INVALID}, also for a query with a limit
     */
    public static QueryFeed of(Connection connection, Query query, Clock clock) {
        if (query.limit().isPresent()) {
            throw ConnectorException.invalid(
                    Code.UNSUPPORTED,
                    Place.LIMIT,
                    "A source cannot have a limit: the records past it would seem to be gone.");
        }
        return new QueryFeed(connection.queries(), connection.browser().describe(query.object()), query, clock);
    }

    /** The same records whether or not they match the filter. Criteria that are parameters of the read stay. */
    public QueryFeed unfiltered() {
        return keepingOnly(Filter.all());
    }

    /** As {@link #unfiltered}, but these parts of the filter stay too. */
    @SupportedFor(NOBODY)
    public QueryFeed keepingOnly(Filter conditions) {
        List<Filter> kept = query.filter().conjuncts().stream()
                .filter(part -> conditions.conjuncts().contains(part)
                        || part.comparisons().allMatch(leaf -> isParameter(leaf.field())))
                .toList();
        return new QueryFeed(queries, type, query.withFilter(Filter.allOf(kept)), clock);
    }

    private boolean isParameter(String name) {
        return type.criteria()
                .field(name)
                .filter(field -> field.is(Field.Trait.CONSTRAINT) || field.is(Field.Trait.REQUIRED))
                .isPresent();
    }

    @Override
    public Structure shape() {
        return shape;
    }

    @Override
    public Plan plan(Start start) {
        return queries.plan(withEmployee);
    }

    @Override
    protected Results<ReadItem> readAll() {
        return read(withEmployee);
    }

    /** Narrows the query by each part of the key that the service can filter on. */
    @Override
    protected Results<ReadItem> readKeys(Collection<String> keys) {
        List<List<String>> parts = keys.stream().map(RecordKey::split).toList();
        Query narrowed = withEmployee;
        if (parts.stream().allMatch(key -> key.size() == type.keys().size())) {
            for (int i = 0; i < type.keys().size(); i++) {
                int index = i;
                List<String> values =
                        parts.stream().map(key -> key.get(index)).distinct().toList();
                // An empty part may stand for null, which no list matches.
                if (!values.contains("")) {
                    narrowed = narrowed(narrowed, filterField(type.keys().get(i)), values);
                }
            }
        }
        Results<ReadItem> found = read(narrowed);
        return type.employeeId().isPresent() ? withoutUnknownIds(found) : found;
    }

    /** The user did not select the employee ID, so a notice about it would only puzzle them. */
    private Results<ReadItem> read(Query asked) {
        return without(queries.read(asked), item -> item instanceof Notice notice && notice.isAbout(EMPLOYEE));
    }

    /** An employee whom the service does not know is gone. Other objects may merely lack a lookup by key. */
    private static Results<ReadItem> withoutUnknownIds(Results<ReadItem> items) {
        return without(items, item -> item instanceof Rejected rejected && rejected.code() == Rejected.Code.UNKNOWN_ID);
    }

    private static Results<ReadItem> without(Results<ReadItem> items, Predicate<ReadItem> unwanted) {
        return new FlatMappedResults<ReadItem, ReadItem>(items) {
            @Override
            protected void accept(ReadItem item) {
                if (!unwanted.test(item)) {
                    emit(item);
                }
            }
        };
    }

    /** A key such as {@code Worker_Reference/WID} is filtered on by the criterion {@code WID}. */
    private String filterField(String keyPath) {
        String last = keyPath.substring(keyPath.lastIndexOf('/') + 1);
        return type.criteria().field(last).isPresent() ? last : keyPath;
    }

    @Override
    protected Results<ReadItem> readEmployees(Collection<String> employeeIds) {
        return type.employeeId()
                .map(id -> read(narrowed(withEmployee, id.filterField(), employeeIds)))
                .orElseGet(() -> super.readEmployees(employeeIds));
    }

    /** The query with a list added to its filter, or as it is if the service cannot evaluate that. */
    private Query narrowed(Query wide, String field, Collection<String> values) {
        Query narrow = wide.withFilter(wide.filter().and(Filter.field(field).in(values)));
        try {
            queries.plan(narrow);
            return narrow;
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.INVALID) {
                throw e;
            }
            return wide;
        }
    }

    @Override
    protected Change upsert(String key, Json record) {
        if (employeePath.isEmpty()) {
            return super.upsert(key, record);
        }
        ObjectNode tree = (ObjectNode) JsonTrees.read(record);
        Optional<String> id = employeePath.get().values(tree).stream()
                .filter(value -> value.isValueNode() && !value.isNull())
                .map(JsonTrees::text)
                .findFirst();
        return super.upsert(key, tree.remove(EMPLOYEE) == null ? record : JsonTrees.write(tree))
                .withEmployeeId(id);
    }
}
