package io.hcmconnect.engine.employee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Passes on the employees who match a filter, and warns if a field that it compares was empty for everybody. */
final class MatchingEmployees {

    private static final int BETWEEN_PAUSES = 200;

    private final EmployeeRecords records;
    private final Predicate<JsonNode> matches;
    private final Set<String> shown;
    private final Sink sink;
    private final boolean byStatus;
    private final Set<String> neverFilled = new TreeSet<>();
    private long offered;

    /** @param shown the fields that stay in a record. The others are there for the filter. */
    MatchingEmployees(EmployeeRecords records, Filter filter, List<String> shown, Sink sink) {
        this.records = records;
        this.matches = RecordFilter.of(filter);
        this.shown = Set.copyOf(shown);
        this.sink = sink;
        byStatus = filter.comparisons().map(Filter.Comparison::field).anyMatch(EmployeeRecords::isStatus);
        filter.comparisons().filter(leaf -> !leaf.values().isEmpty()).forEach(leaf -> neverFilled.add(leaf.field()));
    }

    void offer(String employeeId, Employment employment, Optional<EmployeeStatus> status) {
        Optional<String> key = Optional.of(RecordKey.join(List.of(employeeId)));
        if (byStatus && status.isEmpty()) {
            // Reject the person: if they were left out, a feed would take that for a termination.
            String reason =
                    "The filter needs the status, which the service did not send. Check the account's permission to read it.";
            sink.add(new Rejected(Rejected.Code.INCOMPLETE, Place.FILTER, key, reason, Optional.of(employeeId)));
            return;
        }
        ObjectNode record;
        try {
            record = records.of(employeeId, employment, status);
        } catch (ConnectorException e) {
            sink.add(new Rejected(Rejected.Code.BAD_VALUE, e.place(), key, e.getMessage(), Optional.of(employeeId)));
            return;
        }
        neverFilled.removeIf(record::hasNonNull);
        if (matches.test(record)) {
            sink.add(new Document(key, JsonTrees.write(record.retain(shown))));
        }
        if (++offered % BETWEEN_PAUSES == 0) {
            sink.awaitRoom();
        }
    }

    void finish() {
        for (String field : offered == 0 ? Set.<String>of() : neverFilled) {
            sink.add(Notice.of(
                            Notice.Code.FIELD_NEVER_RETURNED,
                            ("The filter compares '%s', which was empty for all %d who were read. Either it is unused,"
                                            + " or this account lacks the permission to read it.")
                                    .formatted(field, offered))
                    .at(Place.field(field)));
        }
    }
}
