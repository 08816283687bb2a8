package io.hcmconnect.tenants.successfactors.odata;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.successfactors.auth.Accounts;
import io.hcmconnect.tenants.successfactors.odata.query.ODataQuery;
import io.hcmconnect.tenants.successfactors.odata.query.ODataQuirks;
import io.hcmconnect.tenants.successfactors.odata.query.QueryHandler;
import io.hcmconnect.tenants.successfactors.odata.query.ReplyFormat;
import io.hcmconnect.tenants.successfactors.odata.query.ResourcePath;
import io.hcmconnect.tenants.successfactors.odata.query.Snapshots;
import io.hcmconnect.tenants.successfactors.odata.schema.EdmxWriter;
import io.hcmconnect.tenants.successfactors.odata.schema.EntityType;
import io.hcmconnect.tenants.successfactors.odata.schema.ODataFault;
import io.hcmconnect.tenants.successfactors.odata.schema.ODataSchema;
import io.hcmconnect.tenants.successfactors.odata.store.EntityRow;
import io.hcmconnect.tenants.successfactors.odata.store.Store;
import io.hcmconnect.tenants.successfactors.odata.store.Table;
import io.hcmconnect.tenants.successfactors.odata.write.WriteHandler;
import io.hcmconnect.tenants.successfactors.picklist.TenantPickLists;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The service at {@code /odata/v2}, and the controls that tests have over it. Thread-safe. */
public final class SimulatedOData {
    public static final String PATH = "/odata/v2";

    private static final int LONGEST_REQUEST_LINE = 8192;

    private final Store store;
    private final ODataSessions sessions;
    private final Snapshots snapshots;
    private final ODataQuirks quirks = new ODataQuirks();
    private final QueryHandler reads;
    private final WriteHandler writes;

    public SimulatedOData(Company company, Accounts accounts, TenantPickLists pickLists) {
        store = new Store(company, pickLists);
        sessions = new ODataSessions(accounts, company.clock());
        snapshots = new Snapshots(company.clock());
        reads = new QueryHandler(store, snapshots, quirks);
        writes = new WriteHandler(store, reads);
    }

    public ODataSessions sessions() {
        return sessions;
    }

    public Snapshots snapshots() {
        return snapshots;
    }

    public WriteHandler writes() {
        return writes;
    }

    public ODataQuirks quirks() {
        return quirks;
    }

    /** As {@link Company#conceal}, but SFAPI, which has permissions of its own, still shows these workers. */
    public void conceal(Set<Integer> workers) {
        store.conceal(workers);
    }

    /**
     * Adds or replaces a row of an entity that does not come from the company, such as {@code cust_Specimen}. Values
     * are natural Java values ({@code LocalDate}, {@code Instant}, numbers, {@code byte[]}) or their XML text.
     */
    public void put(String entity, Map<String, ?> values) {
        EntityRow.Builder row = EntityRow.of(ODataSchema.entity(entity));
        values.forEach(row::set);
        store.put(row.build());
    }

    /** Every row of an entity, with all its slices. */
    public List<EntityRow> rows(String entity) {
        Table table = store.view().table(ODataSchema.entity(entity));
        return table.groups().mapToObj(table::rows).flatMap(List::stream).toList();
    }

    /** Deletes the rows of an entity that does not come from the company, in which the property has this value. */
    public void remove(String entity, String property, Object value) {
        Object held = ODataSchema.entity(entity).property(property).type().hold(value);
        store.removeIf(ODataSchema.entity(entity), row -> held.equals(row.get(property)));
    }

    /** Deletes every row of such an entity. */
    public void clear(String entity) {
        store.removeIf(ODataSchema.entity(entity), row -> true);
    }

    public Reply answer(Request request) {
        Reply reply = (request + " HTTP/1.1").length() > LONGEST_REQUEST_LINE
                ? Reply.of(414, Reply.HTML, "<html><body><h1>Request-URI Too Long</h1></body></html>")
                : sessions.serve(request, session -> dispatch(request, session));
        return reply.withHeader("DataServiceVersion", "2.0");
    }

    private Reply dispatch(Request request, String session) {
        String root = "http://" + request.header("Host").orElse("") + PATH + "/";
        String path = request.path().substring(Math.min(request.path().length(), PATH.length() + 1));
        try {
            if (path.equals("$batch") && request.method().equals("POST")) {
                return new BatchRequest(
                                request, part -> dispatch(part, session), parts -> writes.changeSet(parts, root))
                        .answer();
            }
            if (!request.method().equals("GET")) {
                return writes.answer(request, root);
            }
            if (path.isEmpty()) {
                return ReplyFormat.wanted(request).serviceDocument(root);
            }
            if (path.equals("$metadata") || path.endsWith("/$metadata")) {
                return metadata(path.substring(0, Math.max(0, path.lastIndexOf('/'))));
            }
            return reads.answer(
                    new ODataQuery(ResourcePath.parse(path), request.query(), root, session),
                    ReplyFormat.wanted(request));
        } catch (ODataFault fault) {
            return ReplyFormat.wanted(request).error(fault);
        }
    }

    private Reply metadata(String names) {
        Stream<EntityType> entities = names.isEmpty()
                ? ODataSchema.entities().stream()
                : Stream.of(names.split(",")).distinct().map(ODataSchema::entity);
        return Reply.of(
                200,
                "application/xml;charset=utf-8",
                EdmxWriter.of(entities.map(quirks::declared).toList()));
    }
}
