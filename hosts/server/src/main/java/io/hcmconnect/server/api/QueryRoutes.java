package io.hcmconnect.server.api;

import io.hcmconnect.engine.filter.ClauseText;
import io.hcmconnect.engine.filter.WhereText;
import io.hcmconnect.engine.path.Selection;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.http.Body;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Queries for runtimes that cannot load a connector. */
record QueryRoutes(Api api) {
    List<Route> routes() {
        return List.of(
                Route.of("POST", "/api/query", Role.BUILDER, this::read),
                Route.json("POST", "/api/query/plan", Role.BUILDER, asked -> {
                    Body body = body(asked);
                    return api.connections()
                            .with(
                                    body.required("connection"),
                                    connection ->
                                            Views.plan(connection.queries().plan(query(body))));
                }));
    }

    private void read(Route.Asked asked) {
        Body body = body(asked);
        Query query = query(body);
        RecordStream stream = new RecordStream(asked.call(), body.flag("envelope", false));
        api.connections().with(body.required("connection"), connection -> {
            try (Results<ReadItem> items = connection.queries().read(query)) {
                stream.send(items);
            }
            return true;
        });
    }

    private static Body body(Route.Asked asked) {
        return asked.call()
                .body(
                        "connection",
                        "object",
                        "select",
                        "where",
                        "params",
                        "orderBy",
                        "join",
                        "limit",
                        "pageSize",
                        "options",
                        "picklists",
                        "envelope");
    }

    private Query query(Body body) {
        return new Query(
                body.required("object"),
                body.texts("select").stream()
                        .flatMap(text -> Selection.parse(text).stream())
                        .map(Selection::toString)
                        .toList(),
                filter(body.text("where"), body.valuesOrLists("params")),
                body.text("orderBy").map(ClauseText::orderBy).orElse(List.of()),
                body.number("limit", 0, Long.MAX_VALUE).map(OptionalLong::of).orElse(OptionalLong.empty()),
                body.number("pageSize", 1, Integer.MAX_VALUE)
                        .map(size -> OptionalInt.of(size.intValue()))
                        .orElse(OptionalInt.empty()),
                body.values("options"),
                body.text("picklists").filter(form -> !form.equals("raw")).map(QueryRoutes::form),
                body.texts("join").stream().map(ClauseText::join).toList());
    }

    private Filter filter(Optional<String> where, Map<String, Object> parameters) {
        for (String name : parameters.keySet()) {
            // Without this, a forgotten filter would read the whole tenant.
            if (!Pattern.compile(":" + Pattern.quote(name) + "\\b")
                    .matcher(where.orElse(""))
                    .find()) {
                throw ConnectorException.invalid(
                        "The parameter %s is given, but 'where' does not use :%s.".formatted(name, name));
            }
        }
        return where.map(text -> WhereText.parse(text, parameters, api.clock())).orElse(Filter.all());
    }

    private static PickListForm form(String label) {
        return Stream.of(PickListForm.values())
                .filter(form -> Views.label(form).equals(label))
                .findFirst()
                .orElseThrow(() -> ConnectorException.invalid("'picklists' is raw, label, code or id."));
    }
}
