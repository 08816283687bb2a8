package io.hcmconnect.successfactors.ids;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.PathReader;
import io.hcmconnect.engine.read.PreparingQueryOperation;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.PreparedQuery;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.successfactors.sfapi.compound.CompoundEmployeeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Queries that name each user ID or person ID in their filter that nobody has. The service matches nothing for such an
 * ID, in silence, as when a spreadsheet has turned 000021 into 21. The IDs that a read did not show are looked up
 * afterwards without the rest of the filter, so an employee who merely has no matching record is not named.
 */
public final class UnknownIds implements PreparingQueryOperation {
    private final QueryOperation queries;
    private final IdDirectory directory;
    private final Function<String, ObjectType> types;

    public UnknownIds(QueryOperation queries, Function<String, ObjectType> types) {
        this.queries = queries;
        this.directory = new IdDirectory(queries);
        this.types = types;
    }

    @Override
    public PreparedQuery prepare(Query query) {
        PreparedQuery prepared = queries.prepare(query);
        return new PreparedQuery() {
            @Override
            public Structure shape() {
                return prepared.shape();
            }

            @Override
            public Plan plan() {
                return withLookups(query, prepared.plan());
            }

            @Override
            public Results<ReadItem> read() {
                return readAndLookUp(query, prepared);
            }
        };
    }

    private static Plan withLookups(Query query, Plan plan) {
        return IdList.in(query).stream().allMatch(list -> list.unseen().isEmpty())
                ? plan
                : plan.and(new Plan(
                        List.of(), List.of("IDs that no record shows are looked up, and the unknown ones rejected.")));
    }

    private Results<ReadItem> readAndLookUp(Query query, PreparedQuery prepared) {
        List<IdList> lists = IdList.in(query);
        if (lists.isEmpty()) {
            return prepared.read();
        }
        ObjectType type = types.apply(query.object());
        List<Consumer<Document>> sightings =
                lists.stream().map(list -> sighting(list, type)).toList();
        return new FlatMappedResults<ReadItem, ReadItem>(prepared.read()) {
            private long records;

            @Override
            protected void accept(ReadItem item) {
                if (item instanceof Document document) {
                    records++;
                    sightings.forEach(sighting -> sighting.accept(document));
                }
                emit(item);
            }

            @Override
            protected void finish() {
                if (records >= query.limit().orElse(Long.MAX_VALUE)) {
                    return;
                }
                for (IdList list : lists) {
                    // Under a record's own key, a host would take a purged record for an unreadable one, and keep it.
                    String prefix = type.keys().equals(List.of(list.field()))
                            ? list.kind().property() + "="
                            : "";
                    lookUp(
                            list,
                            query.object(),
                            (id, reason) -> emit(Rejected.of(Rejected.Code.UNKNOWN_ID, prefix + id, reason)
                                    .at(Place.FILTER)),
                            this::emit);
                }
            }
        };
    }

    /** For a feed's full read, in which an employee who has been purged is no fault. */
    public Results<FeedItem> notices(Query query) {
        List<FeedItem> notices = new ArrayList<>();
        for (IdList list : IdList.in(query)) {
            lookUp(
                    list,
                    query.object(),
                    (id, reason) -> notices.add(
                            Notice.of(Notice.Code.UNKNOWN_ID, reason).at(Place.FILTER)),
                    notices::add);
        }
        return AbstractResults.of(notices);
    }

    /** What a feed found for some employee IDs, and then a rejection under each that nobody has. */
    public Results<FeedItem> rejecting(ObjectType type, List<String> employeeIds, Results<FeedItem> found) {
        String field = type.employeeId().orElseThrow().filterField();
        IdList list = new IdList(field, IdKind.of(type.name(), field).orElseThrow());
        employeeIds.forEach(list::add);
        return new FlatMappedResults<FeedItem, FeedItem>(found) {
            @Override
            protected void accept(FeedItem item) {
                if (item instanceof Change change) {
                    change.employeeId().ifPresent(list::see);
                }
                emit(item);
            }

            @Override
            protected void finish() {
                lookUp(
                        list,
                        type.name(),
                        (id, reason) -> emit(
                                Rejected.of(Rejected.Code.NO_MATCH, id, reason).at(Place.FILTER)),
                        doubt -> {});
            }
        };
    }

    /** Notes the IDs in a record: from its key if they are there, so that it need not be parsed. */
    private static Consumer<Document> sighting(IdList list, ObjectType type) {
        int place = type.keys().indexOf(list.field());
        if (place >= 0) {
            return document -> document.key()
                    .ifPresent(key -> list.see(RecordKey.split(key).get(place)));
        }
        FieldPath path = FieldPath.plain(
                type.name().equals(CompoundEmployeeSource.NAME) ? list.kind().path() : list.field());
        PathReader reader = PathReader.of(List.of(path));
        return document -> path.values(reader.read(document.json())).stream()
                .filter(value -> !value.isNull())
                .forEach(value -> list.see(JsonTrees.text(value)));
    }

    /**
     * @param unknown takes each ID that nobody has, with a sentence that says so
     * @param doubt is told if the IDs cannot be looked up
     */
    private void lookUp(IdList list, String object, BiConsumer<String, String> unknown, Consumer<Notice> doubt) {
        if (list.unseen().isEmpty()) {
            return;
        }
        try {
            directory.existing(list.kind(), list.unseen(), object).forEach(list::see);
        } catch (ConnectorException e) {
            if (!IdDirectory.isNotAllowed(e) && e.kind() != ConnectorException.Kind.RECORD) {
                throw e;
            }
            doubt.accept(Notice.of(
                            Notice.Code.UNVERIFIED,
                            "It could not be checked whether these values of %s exist: %s. %s"
                                    .formatted(list.field(), Spelling.list(list.unseen()), e.getMessage()))
                    .at(Place.FILTER));
            return;
        }
        String name = list.field().substring(list.field().lastIndexOf('/') + 1);
        list.unseen()
                .forEach(id -> unknown.accept(
                        id, "SuccessFactors knows no %s '%s' that this account may see.".formatted(name, id)));
    }
}
