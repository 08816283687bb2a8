package io.hcmconnect.server.api;

import io.hcmconnect.server.access.Role;
import java.util.List;

/** Renames and deletes flows. */
record LifecycleRoutes(Api api) {
    private record Deleted(String keptAs) {}

    List<ApiRoute> routes() {
        return List.of(
                ApiRoute.json("POST", "/api/flows/{flow}/rename", Role.BUILDER, this::rename),
                ApiRoute.json(
                        "DELETE",
                        "/api/flows/{flow}",
                        Role.BUILDER,
                        asked -> new Deleted(api.lifecycle().delete(api.flow(asked)))));
    }

    private FlowView rename(ApiRoute.Asked asked) {
        String name = asked.call().body("name").required("name").strip();
        api.lifecycle().rename(api.flow(asked), name);
        return FlowView.of(api.contents().flow(name), api);
    }
}
