package io.hcmconnect.engine.write;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.engine.picklist.PickListTranslator;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WritePlan;
import io.hcmconnect.spi.write.WriteRequest;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A connection's writes. Every row is read and checked before the first is sent. */
@SupportedFor(CONNECTORS)
public final class WritePipeline implements WriteOperation {
    /** What a connector can write. */
    public interface Targets {
        default List<Setting> options(String object) {
            return List.of();
        }

        /** As {@link WriteOperation#objectToCreate}. */
        default Optional<ObjectType> objectToCreate(WriteRequest request, Settings options) {
            return Optional.empty();
        }

        /** @throws ConnectorException of kind {@code INVALID} if the object does not take this action or options */
        Target target(WriteRequest request, Settings options);
    }

    private final Targets targets;
    private final Optional<PickListCache> pickLists;
    private final Optional<QueryOperation> queries;
    private final GroupLocks locks = new GroupLocks();

    /** For a service without pick lists. */
    public WritePipeline(Targets targets) {
        this(targets, Optional.empty(), Optional.empty());
    }

    public WritePipeline(Targets targets, PickListCache pickLists) {
        this(targets, Optional.of(pickLists), Optional.empty());
    }

    private WritePipeline(Targets targets, Optional<PickListCache> pickLists, Optional<QueryOperation> queries) {
        this.targets = targets;
        this.pickLists = pickLists;
        this.queries = queries;
    }

    /**
     * The same for a service that can read what it writes. Plans then show old and new values, and flows can repair
     * what somebody changed there. One of an object's keys must take {@code in}.
     */
    public WritePipeline comparingWith(QueryOperation reads) {
        return new WritePipeline(targets, pickLists, Optional.of(reads));
    }

    @Override
    public List<Setting> options(String object) {
        return targets.options(object);
    }

    @Override
    public WritePlan plan(WriteRequest request, Iterator<Json> rows) {
        return plan(request, rows, queries);
    }

    @Override
    public List<Outcome> refusals(WriteRequest request, Iterator<Json> rows) {
        return plan(request, rows, Optional.empty()).refusals();
    }

    @Override
    public List<Difference> compare(WriteRequest request, List<Json> rows) {
        if (queries.isEmpty()) {
            return WriteOperation.super.compare(request, rows);
        }
        Target target = target(request);
        RowCheck check = check(request, target);
        // Without its values a faulty row names no record, and so nothing is known of it.
        List<Row> checked = IntStream.range(0, rows.size())
                .mapToObj(index -> check.check(index, rows.get(index)))
                .map(row -> row.fault().isEmpty() ? row.row() : row.row().withValues(JsonTrees.object()))
                .toList();
        return new RowComparison(target, request.action(), queries.get()).of(checked);
    }

    @Override
    public Predicate<Json> disables(WriteRequest request) {
        Target target = target(request);
        if (request.action() == WriteRequest.Action.DELETE
                || target.disabledValues().isEmpty()) {
            // A real delete also counts as disabling the account.
            return row -> target.disabledValues().isPresent();
        }
        return row -> RowComparison.isDisabled(target, JsonTrees.read(row));
    }

    private WritePlan plan(WriteRequest request, Iterator<Json> rows, Optional<QueryOperation> reads) {
        Target target = target(request);
        try (GroupedRows grouped = new GroupedRows()) {
            grouped.load(rows, check(request, target));
            if (grouped.failure().isPresent()) {
                throw grouped.failure().get();
            }
            WritePreview preview =
                    new WritePreview(target, reads.map(known -> new RowComparison(target, request.action(), known)));
            for (Batcher batcher = new Batcher(grouped, target); !batcher.ended(); ) {
                batcher.step(preview::refuse, preview::add);
            }
            return preview.plan();
        }
    }

    @Override
    public Results<Outcome> write(WriteRequest request, Iterator<Json> rows) {
        Target target = target(request);
        return new WriteRun(target, locks, rows, check(request, target));
    }

    @Override
    public Predicate<Json> safeToRepeat(WriteRequest request) {
        Target target = target(request);
        return row -> {
            // The write itself rejects a row that is no object, or that has faults.
            if (!(JsonTrees.read(row) instanceof ObjectNode values)) {
                return true;
            }
            target.expand(values, fault -> {});
            return target.isSafeToRepeat(values);
        };
    }

    @Override
    public Optional<ObjectType> objectToCreate(WriteRequest request) {
        return targets.objectToCreate(request, options(request));
    }

    private Target target(WriteRequest request) {
        return targets.target(request, options(request));
    }

    private Settings options(WriteRequest request) {
        ValidationErrors errors = new ValidationErrors();
        Settings options = Settings.options(options(request.object()), request.options(), errors);
        errors.throwIfAny();
        return options;
    }

    private RowCheck check(WriteRequest request, Target target) {
        return new RowCheck(
                target,
                request.action(),
                pickLists.flatMap(lists -> request.pickLists().map(form -> PickListTranslator.writing(lists, form))));
    }
}
