package io.hcmconnect.server.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.template.FlowTemplate;
import io.hcmconnect.server.template.TemplateFitter;
import java.util.List;

/** The templates that a new flow starts from. */
record TemplateRoutes(Api api) {
    private record Templates(List<TemplateView> templates) {}

    private record TemplateView(String id, String title, String description, String needs) {}

    private record Blanks(List<TemplateFitter.Blank> blanks) {}

    private record Fitted(ObjectNode document) {}

    List<ApiRoute> routes() {
        TemplateFitter fitter = new TemplateFitter(api.resolver().folder(), api.connections());
        return List.of(
                ApiRoute.json("GET", "/api/templates", Role.BUILDER, asked -> templates()),
                ApiRoute.json(
                        "GET",
                        "/api/templates/{template}/blanks",
                        Role.BUILDER,
                        asked -> new Blanks(fitter.blanks(FlowTemplate.named(asked.variable())))),
                ApiRoute.json(
                        "GET",
                        "/api/templates/{template}/flow",
                        Role.BUILDER,
                        asked -> new Fitted(fitter.fit(FlowTemplate.named(asked.variable()), asked.call()::required))));
    }

    private static Templates templates() {
        return new Templates(FlowTemplate.all().stream()
                .map(one -> new TemplateView(one.id(), one.title(), one.description(), one.needs()))
                .toList());
    }
}
