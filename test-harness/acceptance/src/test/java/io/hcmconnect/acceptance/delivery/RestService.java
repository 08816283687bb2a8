package io.hcmconnect.acceptance.delivery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.LoopbackServer;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.server.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A REST service at two addresses. It keeps each row with the value of a header that came with it. */
final class RestService implements Receiver {
    static final String HEADER = "X-Team";

    private static final ObjectMapper JSON = new ObjectMapper();

    private final World world;
    private final KillSwitch killSwitch;
    private final String method;
    private final Dialect dialect;
    private final List<Table> tables = Stream.generate(Table::new).limit(4).toList();
    private final List<Arrival> arrivals = new ArrayList<>();
    private final LoopbackServer server;
    private Map<String, Integer> refusals = Map.of();

    /** @param method PUT replaces the row at its address, and PATCH merges into it. POST replaces the one that it names. */
    RestService(World world, KillSwitch killSwitch, String method, Dialect dialect) {
        this.world = world;
        this.killSwitch = killSwitch;
        this.method = method;
        this.dialect = dialect;
        server = LoopbackServer.start(ServerOptions.DEFAULT.withoutGzip(), this::serve);
        int concurrency = world.pick(1, 8);
        for (int target = 0; target < 2; target++) {
            world.write(
                    "target" + target + ".yaml",
                    "url: " + url(target) + "\nhttp: {retries: 1, retryDelay: 1ms, concurrency: " + concurrency
                            + "}\n");
        }
    }

    String url(int target) {
        return server.url() + "/" + target;
    }

    @Override
    public String yaml(Blueprint flow, Design design) {
        String folder = design.folder().text(flow.source()::vocabulary);
        String path = isAddressedByRecord()
                ? folder + "/{" + design.id().text(flow.source().vocabulary()) + "}"
                : folder;
        String pathOfDeletes = folder + "/{" + design.id().textInDeletes() + "}";
        String onDelete = switch (flow.deletes()) {
            case UNSTATED -> "";
            case DELETE -> "onDelete: delete\n";
            case REMOVE -> "onDelete: {target: {method: DELETE, path: \"%s\"}}\n".formatted(pathOfDeletes);
            case DISABLE ->
                "onDelete: {%s, target: {path: \"%s\"}}\n"
                        .formatted(Blueprint.disablingMap(design), isAddressedByRecord() ? pathOfDeletes : folder);
        };
        return flow.map(design, UnaryOperator.identity())
                + "target: {rest: target%d.yaml, method: %s, path: \"%s\", headers: {%s: %s, X-Run: \"{run}\"}}\n"
                        .formatted(design.target(), method, path, HEADER, design.header())
                + onDelete;
    }

    private synchronized Reply serve(Request request) {
        if (!killSwitch.survivesStep()) {
            return Reply.empty(503);
        }
        int target = targetOf(request.path().charAt(1) - '0', request.path().contains("/staff"));
        JsonNode message = read(request);
        String place = request.path().substring("/0/".length())
                + (request.method().equals("POST") ? "/" + dialect.idOf(message) : "");
        int status = refusals.containsKey(place) ? refusals.get(place) : apply(request, target, place, message);
        world.tell("    %s %s: %d %s".formatted(request.method(), request.path(), status, request.text()));
        return Reply.empty(killSwitch.survivesStep() ? status : 503);
    }

    private int apply(Request request, int target, String place, JsonNode message) {
        Table table = tables.get(target);
        if (request.method().equals("DELETE")) {
            if (!table.remove(place)) {
                return 404;
            }
            arrivals.add(new Arrival(target, place, true));
            return 204;
        }
        ObjectNode row = dialect.rowOf(message, table.get(place))
                .put(HEADER, request.header(HEADER).orElse(""));
        arrivals.add(new Arrival(target, place, Table.disables(row)));
        if (request.method().equals("PATCH")) {
            table.merge(place, row);
        } else {
            table.replace(place, row);
        }
        return 204;
    }

    private static JsonNode read(Request request) {
        try {
            return JSON.readTree(request.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized Map<String, ObjectNode> holdings(int target) {
        return tables.get(target).enabled();
    }

    @Override
    public synchronized List<Arrival> collect() {
        refusals = Map.of();
        server.faults().clear();
        List<Arrival> collected = List.copyOf(arrivals);
        arrivals.clear();
        return collected;
    }

    @Override
    public synchronized boolean disturb(String place) {
        if (world.oneIn(2)) {
            refusals = Map.of(place, world.pick(422, 500, 403));
            world.tell("  the target answers " + refusals);
            return true;
        }
        int first = 1 + world.random.nextInt(4);
        int times = world.pick(1, 100);
        Fault fault = world.pick(Fault.unavailable(), Fault.lostReply(), Fault.reset());
        world.tell("  the target fails %d times from request %d on".formatted(times, first));
        server.faults().onAny().when(count -> count >= first && count < first + times, fault);
        return false;
    }

    @Override
    public int targets() {
        return tables.size();
    }

    @Override
    public int targetOf(Design design) {
        return targetOf(design.target(), design.folder() == Design.Folder.STAFF);
    }

    /** Each collection that takes posts is a target of its own. */
    private int targetOf(int address, boolean staff) {
        return address + (staff && !isAddressedByRecord() ? 2 : 0);
    }

    @Override
    public String placeOf(SourceRecord record, Design design) {
        return design.folder().of(record) + "/" + design.id().of(record);
    }

    @Override
    public void annotate(ObjectNode row, SourceRecord record, Design design) {
        row.put(HEADER, design.header());
    }

    @Override
    public boolean isAddressedByRecord() {
        return !method.equals("POST");
    }

    @Override
    public boolean deletesOrphans() {
        return isAddressedByRecord();
    }

    @Override
    public void close() {
        server.close();
    }
}
