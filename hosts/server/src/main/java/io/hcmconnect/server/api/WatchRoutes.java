package io.hcmconnect.server.api;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.flows.Explanation;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.audit.AuditEntry;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.FolderSnapshot;
import io.hcmconnect.server.http.HttpCall;
import io.hcmconnect.server.input.WholeNumber;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.Receipt;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Flows, receipts and records, as they stand. */
record WatchRoutes(Api api) {
    private record FlowList(List<FlowView> flows) {}

    private record RunPage(List<ReceiptView> runs, Optional<Long> next) {}

    private record RecordPage(List<KeyStateView> records, long total, Optional<String> next) {}

    private record AuditPage(List<AuditEntry> entries, Optional<Long> next) {}

    List<ApiRoute> routes() {
        return List.of(
                get(
                        "/api/flows",
                        asked -> new FlowList(api.contents().flows().stream()
                                .map(flow -> FlowView.of(flow, api))
                                .toList())),
                get("/api/flows/{flow}", asked -> FlowView.of(api.flow(asked), api)),
                get(
                        "/api/flows/{flow}/runs",
                        asked -> runs(
                                asked.call(),
                                (before, limit) ->
                                        api.store().runs(api.flow(asked).name(), before, limit))),
                get("/api/runs", asked -> runs(asked.call(), api.store()::runs)),
                get("/api/audit", asked -> audit(asked.call())),
                get("/api/runs/{run}", this::receipt),
                get("/api/flows/{flow}/parked", asked -> records(asked, api.store()::parked, api.store()::parkedCount)),
                get("/api/flows/{flow}/held", asked -> records(asked, api.store()::held, api.store()::heldCount)),
                get("/api/flows/{flow}/why", asked -> ExplanationView.of(why(asked))));
    }

    private static ApiRoute get(String path, Function<ApiRoute.Asked, Object> answer) {
        return ApiRoute.json("GET", path, Role.OPERATOR, answer);
    }

    private Explanation why(ApiRoute.Asked asked) {
        FlowEntry flow = api.flow(asked);
        String key = asked.call().required("key").strip();
        if (key.isEmpty()) {
            throw ConnectorException.invalid("Name an employee's ID, or a record's key.");
        } else if (flow.file().isEmpty()) {
            return Explanation.withoutSource(key, api.store().why(flow.name(), key), flow.problem());
        }
        Map<String, String> parameters = new HashMap<>();
        flow.working()
                .parameters()
                .forEach(parameter -> asked.call()
                        .parameter("params." + parameter.name())
                        .ifPresent(value -> parameters.put(parameter.name(), value)));
        return api.resolver().flow(flow, api.clock()).why(Optional.of(api.store()), key, parameters);
    }

    private RunPage runs(HttpCall call, BiFunction<Long, Integer, List<Receipt>> pages) {
        int limit = call.limit();
        List<Receipt> found = pages.apply(call.number("before", 0, Long.MAX_VALUE, Long.MAX_VALUE), limit + 1);
        FolderSnapshot contents = api.contents();
        return new RunPage(
                found.stream()
                        .limit(limit)
                        .map(receipt -> ReceiptView.of(receipt, contents.idOf(receipt.name())))
                        .toList(),
                found.size() > limit ? Optional.of(found.get(limit - 1).run()) : Optional.empty());
    }

    private AuditPage audit(HttpCall call) {
        int limit = call.limit();
        List<AuditEntry> found = api.audit()
                .entries(
                        call.parameter("search").orElse("").strip(),
                        call.number("before", 0, Long.MAX_VALUE, Long.MAX_VALUE),
                        limit + 1);
        return new AuditPage(
                found.stream().limit(limit).toList(),
                found.size() > limit ? Optional.of(found.get(limit - 1).id()) : Optional.empty());
    }

    private ReceiptView receipt(ApiRoute.Asked asked) {
        Receipt receipt = api.store()
                .run(WholeNumber.parse("run", asked.variable(), 0, Long.MAX_VALUE))
                .orElseThrow(() -> RefusedException.notFound("run", asked.variable()));
        return ReceiptView.of(receipt, api.contents().idOf(receipt.name()));
    }

    @FunctionalInterface
    private interface KeyPages {
        List<KeyState> page(String flow, Optional<KeyState> after, int limit);
    }

    /** A page's mark is its last key, after a letter that says whether that is an announcement's. */
    private RecordPage records(ApiRoute.Asked asked, KeyPages pages, ToLongFunction<String> total) {
        String name = api.flow(asked).name();
        int limit = asked.call().limit();
        Optional<KeyState> after = asked.call()
                .parameter("after")
                .map(mark -> new KeyState(
                        mark.substring(1),
                        mark.startsWith("a"),
                        Optional.empty(),
                        KeyState.Status.PARKED,
                        "",
                        Instant.EPOCH,
                        0,
                        Optional.empty()));
        List<KeyState> found = pages.page(name, after, limit + 1);
        Optional<KeyState> last = found.size() > limit ? Optional.of(found.get(limit - 1)) : Optional.empty();
        return new RecordPage(
                found.stream().limit(limit).map(KeyStateView::of).toList(),
                total.applyAsLong(name),
                last.map(state -> (state.announcement() ? "a" : "r") + state.key()));
    }
}
