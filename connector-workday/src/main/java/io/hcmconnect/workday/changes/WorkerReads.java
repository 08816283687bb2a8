package io.hcmconnect.workday.changes;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.changes.KeyScan;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads of {@code Get_Workers} that go by employee ID. A contractor turned employee has two records under one. */
record WorkerReads(FeedReader reader) {
    private static final String ID = "id";

    /** @param key the record's WID */
    record Worker(String key, String employeeId, JsonNode json) {}

    Query query(List<String> paths, Filter filter, AsOf asOf) {
        String id = reader.type().employeeId().orElseThrow().path() + " as " + ID;
        return reader.fields(Stream.concat(Stream.of(id), paths.stream()).toList(), filter, asOf);
    }

    /** A worker without an ID is no employee, and is left out. */
    Results<String> employeeIds(Filter filter, Instant now) {
        return new FlatMappedResults<ReadItem, String>(reader.read(query(List.of(), filter, AsOf.moment(now)))) {
            @Override
            protected void accept(ReadItem item) {
                if (item instanceof Document document) {
                    worker(document).map(Worker::employeeId).ifPresent(this::emit);
                } else if (item instanceof Rejected rejected) {
                    emit(rejected.employeeId()
                            .orElseThrow(() -> new ConnectorException(
                                    ConnectorException.Kind.INCOMPLETE,
                                    "A changed worker came without an ID, so the run stops rather than miss the change. "
                                            + rejected.reason())));
                }
            }
        };
    }

    /** The employee ID of each of these people's records, by WID. */
    Map<String, String> ownersOfRecords(List<String> employeeIds, Instant knownAt, Map<String, String> unreadable) {
        Map<String, String> owners = new HashMap<>();
        forEach(
                employeeIds,
                List.of(),
                Filter.all(),
                AsOf.moment(knownAt),
                unreadable,
                worker -> owners.put(worker.key(), worker.employeeId()));
        return owners;
    }

    void forEach(
            List<String> employeeIds,
            List<String> paths,
            Filter criteria,
            AsOf asOf,
            Map<String, String> unreadable,
            Consumer<Worker> found) {
        Filter named = Filter.field(reader.type().employeeId().orElseThrow().filterField())
                .in(employeeIds);
        try (Results<ReadItem> items = reader.read(query(paths, named.and(criteria), asOf))) {
            items.forEachRemaining(item -> {
                if (item instanceof Document document) {
                    worker(document).ifPresent(found);
                } else if (item instanceof Rejected rejected) {
                    // A rejected worker without an ID could be any of these, so all count as unreadable.
                    rejected.employeeId()
                            .map(List::of)
                            .orElse(employeeIds)
                            .forEach(id -> unreadable.put(id, rejected.reason()));
                }
            });
        }
    }

    private static Optional<Worker> worker(Document document) {
        JsonNode json = JsonTrees.read(document.json());
        return FieldPath.plain(ID).text(json).map(id -> new Worker(KeyScan.keyOf(document), id, json));
    }
}
