package io.hcmconnect.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hcmconnect.server.access.Authenticator;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.access.User;
import io.hcmconnect.server.alert.Alerts;
import io.hcmconnect.server.audit.AuditTrail;
import io.hcmconnect.server.folder.DataFiles;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.FolderSnapshot;
import io.hcmconnect.server.folder.RestrictedResolver;
import io.hcmconnect.server.folder.SharedConnections;
import io.hcmconnect.server.input.JsonFields;
import io.hcmconnect.server.lifecycle.FlowLifecycle;
import io.hcmconnect.server.monitor.Metrics;
import io.hcmconnect.server.run.JobRunner;
import io.hcmconnect.server.run.JobStore;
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
        RestrictedResolver resolver,
        SharedConnections connections,
        StateStore store,
        JobStore jobStore,
        JobRunner runner,
        Scheduler scheduler,
        Authenticator authenticator,
        AuditTrail audit,
        Alerts alerts,
        Metrics metrics,
        Clock clock) {
    private static final int SIGN_IN_BYTES = 4096;

    private record Health(String status) {}

    private record UserView(String name, Role role) {}

    public List<ApiRoute> routes() {
        return Stream.of(
                        entrance(),
                        new WatchRoutes(this).routes(),
                        new TriggerRoutes(this).routes(),
                        new MetricsRoutes(this).routes(),
                        new ControlRoutes(this).routes(),
                        new EventRoutes(this).routes(),
                        new LifecycleRoutes(this).routes(),
                        new FileRoutes(new DataFiles(resolver, store.folder())).routes(),
                        new CheckRoutes(this).routes(),
                        new BrowseRoutes(this).routes(),
                        new TemplateRoutes(this).routes(),
                        new BuildRoutes(this).routes(),
                        new QueryRoutes(this).routes())
                .flatMap(List::stream)
                .toList();
    }

    FlowLifecycle lifecycle() {
        return new FlowLifecycle(resolver, store, jobStore, scheduler);
    }

    FolderSnapshot contents() {
        return resolver.folder().look();
    }

    /** The flow that the path names. */
    FlowEntry flow(ApiRoute.Asked asked) {
        return contents().flow(asked.variable());
    }

    private List<ApiRoute> entrance() {
        return List.of(
                new ApiRoute(
                        "GET",
                        "/health",
                        Optional.empty(),
                        asked -> asked.call().answer(new Health("up"))),
                new ApiRoute("POST", "/api/session", Optional.empty(), asked -> {
                    JsonFields body = asked.call().body(SIGN_IN_BYTES, "name", "password");
                    asked.call()
                            .answer(user(authenticator.signIn(
                                    asked.call(), body.required("name").strip(), body.required("password"))));
                }),
                ApiRoute.json("GET", "/api/session", Role.OPERATOR, asked -> user(asked.user())),
                ApiRoute.of("DELETE", "/api/session", Role.SENDER, asked -> {
                    authenticator.signOut(asked.call());
                    asked.call().answerEmpty(204);
                }),
                ApiRoute.json("GET", "/api/openapi.json", Role.OPERATOR, asked -> description()));
    }

    private static UserView user(User user) {
        return new UserView(user.name(), user.role());
    }

    private static JsonNode description() {
        try {
            return new YAMLMapper()
                    .readTree(ConsolePages.resource("openapi.yaml").orElseThrow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
