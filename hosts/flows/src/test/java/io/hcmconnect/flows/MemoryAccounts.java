package io.hcmconnect.flows;

import static io.hcmconnect.spi.metadata.Field.Trait.SELECTABLE;
import static io.hcmconnect.spi.metadata.Field.Trait.UPSERTABLE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.write.Batch;
import io.hcmconnect.engine.write.Group;
import io.hcmconnect.engine.write.MetadataTarget;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.engine.write.WritePipeline;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.ObjectType.Use;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A connector whose accounts a test can see and edit. A delete disables. */
final class MemoryAccounts implements Connection, Browser, Source, Scan {
    private static final ObjectType TYPE = ObjectType.builder(
                    "Account",
                    Structure.of(
                            "Account",
                            List.of(
                                    Field.of("id", Scalar.TEXT, SELECTABLE, Field.Trait.SORTABLE)
                                            .withOperators(Set.of(Operator.IN)),
                                    Field.of("title", Scalar.TEXT, SELECTABLE, UPSERTABLE),
                                    Field.of("pay", Scalar.DECIMAL, SELECTABLE, UPSERTABLE),
                                    Field.of("seen", Scalar.INSTANT, SELECTABLE, UPSERTABLE),
                                    Field.of("tags", Scalar.TEXT, SELECTABLE, UPSERTABLE, Field.Trait.REPEATED),
                                    Field.of("password", Scalar.TEXT, UPSERTABLE),
                                    Field.of("active", Scalar.BOOLEAN, SELECTABLE, UPSERTABLE))))
            .keys(List.of("id"))
            .uses(Set.of(Use.QUERY, Use.UPSERT, Use.DELETE))
            .build();

    final Map<String, ObjectNode> held = new ConcurrentSkipListMap<>();
    final List<String> written = new CopyOnWriteArrayList<>();
    final AtomicInteger reads = new AtomicInteger();
    volatile boolean readable = true;
    volatile boolean garbled;
    volatile boolean systemOfRecord;

    ObjectNode account(Object id) {
        return held.computeIfAbsent(id.toString(), key -> JsonTrees.object().put("id", key));
    }

    long enabled() {
        return held.values().stream()
                .filter(account -> account.path("active").asBoolean())
                .count();
    }

    private final class Writes extends MetadataTarget {
        Writes(Action action) {
            super(TYPE, action);
        }

        @Override
        public Optional<ObjectNode> disabledValues() {
            return Optional.of(JsonTrees.object().put("active", false));
        }

        @Override
        public boolean deleteDisables() {
            return true;
        }

        @Override
        public boolean isSystemOfRecord() {
            return systemOfRecord;
        }

        @Override
        public Limits limits() {
            return new Limits(100, 100, 1);
        }

        @Override
        public Plan plan(Batch batch) {
            return new Plan(List.of(), List.of());
        }

        @Override
        public void send(Batch batch) {
            for (Row row : Group.rowsOf(batch.groups())) {
                String id = row.values().path("id").asText();
                account(id).setAll(action() == Action.DELETE ? disabledValues().orElseThrow() : row.values());
                written.add(id);
                batch.settle(row, Outcome.Status.APPLIED, "");
            }
        }
    }

    @Override
    public Optional<WriteOperation> writes() {
        return Optional.of(
                new WritePipeline((request, options) -> new Writes(request.action())).comparingWith(queries()));
    }

    @Override
    public void read(Filter part, Sink sink) {
        reads.incrementAndGet();
        if (!readable) {
            throw new ConnectorException(ConnectorException.Kind.PERMISSION, "No reading.");
        }
        held.forEach((id, account) -> sink.add(new Document(Optional.of(id), JsonTrees.write(account))));
        if (garbled) {
            sink.add(new Rejected(Optional.empty(), "It is garbled."));
        }
    }

    @Override
    public QueryOperation queries() {
        return new Pipeline(object -> this);
    }

    @Override
    public Browser browser() {
        return this;
    }

    @Override
    public List<ObjectSummary> objects() {
        return List.of();
    }

    @Override
    public ObjectType describe(String object) {
        return TYPE;
    }

    @Override
    public ObjectType type() {
        return TYPE;
    }

    @Override
    public Scan scan(Read read) {
        return this;
    }

    @Override
    public int concurrency() {
        return 1;
    }

    @Override
    public Plan plan(Filter part) {
        return new Plan(List.of(), List.of());
    }

    @Override
    public long requestCount() {
        return reads.get();
    }

    @Override
    public void close() {}
}
