package io.hcmconnect.flows.source;

import io.hcmconnect.engine.filter.FilterParser;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A flow's query, with one run's parameters bound. Mistakes are noted under the key that holds them. */
public final class ConnectorSource {
    /** The built-in parameters whose values differ from run to run. */
    private static final List<String> MOVING_PARAMETERS = List.of(
            "windowStart",
            "windowStartDate",
            "windowEnd",
            "windowEndDate",
            "effectiveDate",
            "periodStart",
            "periodEnd");

    private final SourceSpec.Connector spec;
    private final Connection connection;
    private final ObjectType type;
    private final FlowErrors validationErrors;

    private ConnectorSource(
            SourceSpec.Connector spec, Connection connection, ObjectType type, FlowErrors validationErrors) {
        this.spec = spec;
        this.connection = connection;
        this.type = type;
        this.validationErrors = validationErrors;
    }

    public static Optional<ConnectorSource> of(
            SourceSpec.Connector spec, Connection connection, FlowErrors validationErrors) {
        return validationErrors
                .attempt(spec.object(), connection.browser()::describe)
                .map(type -> new ConnectorSource(spec, connection, type, validationErrors));
    }

    /** The last name in the path of the employee ID, if the object has one. */
    public Optional<String> employeeIdField() {
        return type.employeeId()
                .map(ObjectType.EmployeeId::filterField)
                .map(path -> path.substring(path.lastIndexOf('/') + 1));
    }

    public ObjectType type() {
        return type;
    }

    /** Nobody yet. */
    public RequestedEmployees requestedEmployees() {
        return new RequestedEmployees(connection, spec.object().text(), type);
    }

    public Optional<Query> query(Parameters parameters, Calculator calculator) {
        Map<String, String> options = new HashMap<>();
        spec.options()
                .forEach((name, value) -> validationErrors
                        .attempt(value, text -> parameters.fill(text, calculator, UnaryOperator.identity()))
                        .ifPresent(text -> options.put(name, text)));
        return filter(parameters, parameters.clock()).map(spec.query().withOptions(options)::withFilter);
    }

    /**
     * The query without the conditions that move with time. A parked record may no longer match those when it is retried.
     * The service's own criteria stay, since a request may need them.
     */
    public Query timeless(Query query, Parameters parameters) {
        List<Filter> fixed = fixedConditions(parameters);
        return query.withFilter(Filter.allOf(query.filter().conjuncts().stream()
                .filter(part -> fixed.contains(part) || isCriterion(part))
                .toList()));
    }

    /**
     * What a record must still meet however late it is sent. Of {@code hireDate = today and active = true}, that is
     * {@code active = true}.
     */
    public Filter lastingConditions(Query query, Parameters parameters) {
        List<Filter> fixed = fixedConditions(parameters);
        List<Filter> parts = query.filter().conjuncts();
        // Criteria can come in pairs, such as the two ends of a range, and a service refuses one without the other.
        boolean criteriaMove = parts.stream().anyMatch(part -> isCriterion(part) && !fixed.contains(part));
        return Filter.allOf(parts.stream()
                .filter(part -> fixed.contains(part) && !(criteriaMove && isCriterion(part)))
                .toList());
    }

    private List<Filter> fixedConditions(Parameters parameters) {
        return spec.where().stream()
                .flatMap(where -> FilterParser.parse(where.text()).conjuncts())
                .filter(part -> !part.usesClock() && MOVING_PARAMETERS.stream().noneMatch(part::uses))
                .flatMap(part -> part.bind(parameters.operands(), parameters.clock()).conjuncts().stream())
                .toList();
    }

    private boolean isCriterion(Filter part) {
        return part.comparisons()
                .anyMatch(leaf -> type.criteria().field(leaf.field()).isPresent());
    }

    /** Opens a feed of the query. If that is refused, each problem is noted under the key that is to blame. */
    public <F extends Feed> Optional<F> open(Query query, Function<Query, F> opener) {
        ValidationErrors errors = new ValidationErrors();
        Optional<F> feed = errors.attempt(() -> opener.apply(query));
        errors.problems().forEach(problem -> validationErrors.add(keyOf(problem.place()), problem.message()));
        return feed;
    }

    /** The object stands in for a clause or option that the file does not have. */
    private Located keyOf(Place place) {
        return switch (place.kind()) {
            case OPTION -> spec.options().getOrDefault(place.name(), spec.object());
            case FILTER -> spec.where().orElse(spec.object());
            case SELECT -> spec.query().select().isEmpty() ? spec.object() : spec.selectPlace();
            default -> spec.object();
        };
    }

    /** The records' shape whatever is wrong with the filter, so that calculations can still be checked. */
    public Optional<Structure> shapeOfSelection() {
        return new ValidationErrors().attempt(() -> connection.queries().shape(spec.query()));
    }

    private Optional<Filter> filter(Parameters parameters, Clock clock) {
        return spec.where().isEmpty()
                ? Optional.of(Filter.all())
                : validationErrors.attempt(
                        spec.where().get(), text -> FilterParser.parse(text, parameters.operands(), clock));
    }
}
