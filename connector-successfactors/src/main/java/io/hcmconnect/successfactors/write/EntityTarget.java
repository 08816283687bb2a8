package io.hcmconnect.successfactors.write;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.write.Batch;
import io.hcmconnect.engine.write.Group;
import io.hcmconnect.engine.write.MetadataTarget;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.write.WriteRequest.Action;
import io.hcmconnect.successfactors.odata.http.ODataService;
import io.hcmconnect.successfactors.odata.metadata.EntityDescriber;
import io.hcmconnect.successfactors.odata.metadata.ODataEntity;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One action on one entity. */
final class EntityTarget extends MetadataTarget {
    private final ODataEntity entity;
    private final WriteOptions options;
    private final PayloadWriter payloads;
    private final ImportShorthands shorthands;
    private final DatedLinks links;
    private final SameDayChanges sameDay;
    private final RowSender sender;
    private final PurgePreview purge;
    private final List<String> required;

    EntityTarget(
            EntityDescriber schema,
            ODataEntity entity,
            Action action,
            WriteOptions options,
            ODataService service,
            QueryOperation queries) {
        super(schema.describe(entity).build(), action);
        this.entity = entity;
        this.options = options;
        this.payloads = new PayloadWriter(schema);
        this.shorthands = new ImportShorthands(schema, entity, action, options.purge());
        this.links = new DatedLinks(schema, entity, new ExistingRecords(queries));
        this.sameDay = new SameDayChanges(entity, new ExistingRecords(queries));
        this.sender = sender(service, new ExistingRecords(queries));
        this.purge = new PurgePreview(queries, entity, type().writeGroup(), options.purge());
        this.required = type().record().nearFields().stream()
                .filter(this::isRequired)
                .map(Field::name)
                .toList();
    }

    private RowSender sender(ODataService service, ExistingRecords existing) {
        boolean background = BackgroundRows.holds(entity);
        boolean upserts = switch (action()) {
            case UPSERT -> true;
            case CREATE -> false;
            // A background element takes no MERGE, and an upsert with its ID creates none.
            case UPDATE -> background;
            case DELETE -> entity.deletesByOperation();
        };
        SingleRequestSender single = new SingleRequestSender(service, entity, payloads, action());
        RowSender plain = upserts
                ? new UpsertSender(service, entity, payloads, options, action() == Action.DELETE)
                : background ? single : new BatchRequestSender(service, single, this::isSafeToRepeat);
        return background && action() != Action.DELETE ? new BackgroundRows(entity, plain, existing) : plain;
    }

    private boolean isRequired(Field field) {
        boolean key = entity.keys().contains(field.name());
        boolean declared = field.is(Field.Trait.REQUIRED)
                && accepts(field)
                && !field.is(Field.Trait.NAVIGATION)
                && !field.name().equals(BackgroundRows.ID);
        return switch (action()) {
            case CREATE -> declared;
            case UPDATE -> key;
            // An incremental upsert may leave a required field as it is; only the service knows if the record is new.
            case UPSERT ->
                (declared && (key || options.purge() != WriteOptions.Purge.INCREMENTAL))
                        || (replacesGroups() && type().writeGroup().contains(field.name()));
            // The service parses flags such as isPrimary even in a row that it is to delete.
            case DELETE -> key || (entity.deletesByOperation() && declared && field.type() == Scalar.BOOLEAN);
        };
    }

    @Override
    public Limits limits() {
        int rows = sender instanceof BatchRequestSender ? BatchRequestSender.MAX_ROWS : WriteOptions.MAX_ROWS;
        return new Limits(
                sender instanceof SingleRequestSender ? 1 : Math.min(rows, options.batchSize()),
                WriteOptions.MAX_ROWS,
                options.parallel());
    }

    @Override
    public List<String> required() {
        return required;
    }

    @Override
    public boolean replacesGroups() {
        return options.purge() == WriteOptions.Purge.FULL;
    }

    @Override
    public boolean clearsAbsentFields() {
        return options.purge() != WriteOptions.Purge.INCREMENTAL;
    }

    @Override
    public boolean isSystemOfRecord() {
        return true;
    }

    /** A row may name a slice that is not today's. */
    @Override
    public Query readBack() {
        Query records = Query.of(entity.name());
        return entity.startDate().isPresent() ? records.withOption("history", "true") : records;
    }

    @Override
    public void expand(ObjectNode row, Consumer<String> faults) {
        shorthands.expand(row, faults);
        if (BackgroundRows.holds(entity)) {
            BackgroundRows.dropNewId(row);
        }
    }

    @Override
    public List<String> faults(ObjectNode values) {
        return action() == Action.DELETE ? List.of() : payloads.incompleteLinks(entity, links.withoutUndated(values));
    }

    @Override
    public Plan plan(Batch batch) {
        Plan plan = sender.plan(completed(batch));
        return new Plan(
                plan.requests(),
                Stream.concat(plan.notes().stream(), purge.notes(batch.groups()).stream())
                        .toList());
    }

    @Override
    public void send(Batch batch) {
        sender.send(completed(batch), new BatchAttempts(batch, options.resendDelay()));
    }

    @Override
    public boolean isSafeToRepeat(ObjectNode values) {
        if (action() == Action.DELETE || values.hasNonNull(ODataEntity.OPERATION)) {
            return !sameDay.renumbers();
        } else if (replacesGroups() || payloads.hasEveryKey(entity, links.withoutUndated(values))) {
            // A second create of one key is refused, and so adds nothing.
            return true;
        }
        return sender instanceof BackgroundRows background
                ? background.wouldRecognise(values)
                : action() == Action.UPSERT && sameDay.wouldRecognise(values);
    }

    private List<Group> completed(Batch batch) {
        List<Group> linked = action() == Action.DELETE ? batch.groups() : links.completed(batch.groups());
        return action() == Action.UPSERT && !replacesGroups() ? sameDay.numbered(linked) : linked;
    }
}
