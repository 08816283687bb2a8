package io.hcmconnect.flows;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.flows.definition.NamedId;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.sync.source.QueryFeed;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The employees and records that an ID, as a user typed it, refers to.
 *
 * @param employeeIds in the kind of ID that the source's object takes
 * @param isMeant chooses among the keys of those employees' records
 */
record EmployeeSelection(List<String> employeeIds, Predicate<String> isMeant) {
    /** @param asked an employee's ID, {@code KIND=ID}, or a key that the ledger has */
    static EmployeeSelection of(String asked, BoundFlow flow, List<KeyState> ledger) {
        Optional<String> owner = ledger.stream()
                .filter(state -> state.key().equals(asked))
                .flatMap(state -> state.employeeId().stream())
                .filter(id -> !id.equals(asked))
                .findFirst();
        if (owner.isPresent() && ledger.stream().allMatch(state -> state.key().equals(asked))) {
            return new EmployeeSelection(List.of(owner.get()), asked::equals);
        }
        return ofCriterion(asked, flow)
                .or(() -> flow.requested().map(employees -> {
                    employees.add(asked);
                    return new EmployeeSelection(employees.knownIds(), employees::mayMean);
                }))
                .orElseGet(() -> new EmployeeSelection(List.of(asked), key -> true));
    }

    /** Asks the source whom {@code KIND=ID} means, if its connector does not translate between kinds of ID. */
    static Optional<EmployeeSelection> ofCriterion(String asked, BoundFlow flow) {
        return flow.requested()
                .filter(employees -> employees.kinds().isEmpty())
                .flatMap(any -> byCriterion(asked, flow))
                .map(query -> found(query, flow));
    }

    /** A service without a translator has its kinds of ID among the criteria, as in {@code Contingent_Worker_ID=8}. */
    private static Optional<Query> byCriterion(String asked, BoundFlow flow) {
        String[] parts = asked.split("=", 2);
        if (parts.length < 2) {
            return Optional.empty();
        }
        NamedId named = new NamedId(parts[0].strip(), parts[1].strip());
        ObjectType type = flow.connection().browser().describe(flow.source().object());
        return type.employeeId()
                .flatMap(id -> Stream.concat(
                                Stream.of(id.filterField()),
                                type.criteria().fields().stream().map(Field::name))
                        .filter(named::isCalled)
                        // Employee_ID finds only employees, while employeeId finds contingent workers too.
                        .max(Comparator.comparing(named.name()::equalsIgnoreCase))
                        .map(kind -> Query.of(flow.source().object())
                                .withSelect(List.of(id.path() + " as id"))
                                .withFilter(Filter.field(kind).in(List.of(named.id())))));
    }

    private static EmployeeSelection found(Query query, BoundFlow flow) {
        try (Stream<FeedItem> items =
                QueryFeed.of(flow.connection(), query, flow.parameters().clock()).snapshot().stream()) {
            List<Change> records = items.filter(Change.class::isInstance)
                    .map(Change.class::cast)
                    .limit(EmployeeExplainer.MAX_RECORDS)
                    .toList();
            return new EmployeeSelection(
                    records.stream()
                            .flatMap(record -> record.employeeId().stream())
                            .distinct()
                            .toList(),
                    records.stream().map(Change::key).toList()::contains);
        }
    }
}
