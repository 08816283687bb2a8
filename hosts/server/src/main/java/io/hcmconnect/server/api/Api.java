package io.hcmconnect.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.server.access.Gate;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.access.User;
import io.hcmconnect.server.folder.Bounds;
import io.hcmconnect.server.folder.Contents;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.SharedConnections;
import io.hcmconnect.server.http.Body;
import io.hcmconnect.server.run.Agenda;
import io.hcmconnect.server.run.Runner;
import io.hcmconnect.server.run.Scheduler;
import io.hcmconnect.sync.state.StateStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the routes work with. */
public record Api(
        Bounds bounds,
        SharedConnections connections,
        StateStore store,
        Agenda agenda,
        Runner runner,
        Scheduler scheduler,
        Gate gate,
        Clock clock) {
    private static final int SIGN_IN_BYTES = 4096;

    public List<Route> routes() {
        return Stream.of(
                        entrance(),
                        new WatchRoutes(this).routes(),
                        new TriggerRoutes(this).routes(),
                        new EventRoutes(this).routes(),
                        new BrowseRoutes(this).routes(),
                        new BuildRoutes(this).routes(),
                        new QueryRoutes(this).routes())
                .flatMap(List::stream)
                .toList();
    }

    Contents contents() {
        return bounds.folder().look();
    }

    /** The flow that the path names. */
    FlowEntry flow(Route.Asked asked) {
        return contents().flow(asked.variable());
    }

    private List<Route> entrance() {
        return List.of(
                new Route(
                        "GET",
                        "/health",
                        Optional.empty(),
                        asked -> asked.call().answer(JsonTrees.object().put("status", "up"))),
                new Route("POST", "/api/session", Optional.empty(), asked -> {
                    Body body = asked.call().body(SIGN_IN_BYTES, "name", "password");
                    asked.call()
                            .answer(user(gate.signIn(
                                    asked.call(), body.required("name").strip(), body.required("password"))));
                }),
                Route.json("GET", "/api/session", Role.OPERATOR, asked -> user(asked.user())),
                Route.of("DELETE", "/api/session", Role.SENDER, asked -> {
                    gate.signOut(asked.call());
                    asked.call().answerEmpty(204);
                }),
                Route.json("GET", "/api/openapi.json", Role.OPERATOR, asked -> description()));
    }

    private static JsonNode user(User user) {
        return JsonTrees.object()
                .put("name", user.name())
                .put("role", user.role().label());
    }

    private static JsonNode description() {
        try {
            return new YAMLMapper().readTree(Pages.resource("openapi.yaml").orElseThrow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
