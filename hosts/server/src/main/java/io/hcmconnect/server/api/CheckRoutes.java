package io.hcmconnect.server.api;

import io.hcmconnect.flows.endpoint.CertificateExpiry;
import io.hcmconnect.flows.endpoint.EndpointCheck;
import io.hcmconnect.flows.endpoint.EndpointProvider;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.FolderSnapshot;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectorException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the administrator has set up, and whether it works. */
record CheckRoutes(Api api) {
    private record SetUpList(List<SetUpView> connections) {}

    /** @param flows the IDs of those that name it */
    private record SetUpView(String name, FolderSnapshot.Kind kind, List<String> flows) {}

    private record CheckView(List<ConnectionCheck.Finding> findings) {}

    List<ApiRoute> routes() {
        return List.of(
                ApiRoute.json("GET", "/api/checks", Role.OPERATOR, asked -> list()),
                ApiRoute.json("POST", "/api/checks", Role.OPERATOR, this::check));
    }

    private SetUpList list() {
        FolderSnapshot contents = api.contents();
        return new SetUpList(Stream.of(FolderSnapshot.Kind.values())
                .flatMap(kind -> contents.names(kind).stream()
                        .map(name -> new SetUpView(
                                name,
                                kind,
                                contents.flows().stream()
                                        .filter(flow -> flow.uses(name))
                                        .map(FlowEntry::id)
                                        .toList())))
                .toList());
    }

    private CheckView check(ApiRoute.Asked asked) {
        String name = asked.call().body("name").required("name");
        FolderSnapshot.Kind kind = Optional.ofNullable(api.contents().setUp().get(name))
                .orElseThrow(() -> RefusedException.notFound("connection", name));
        try {
            return new CheckView(
                    kind == FolderSnapshot.Kind.CONNECTION
                            ? connection(name)
                            : EndpointCheck.of(api.resolver().endpoint(name)).run());
        } catch (ConnectorException e) {
            return new CheckView(List.of(new ConnectionCheck.Finding(
                    "settings", ConnectionCheck.Status.FAILED, String.valueOf(e.getMessage()))));
        }
    }

    /** It is opened anew: a shared one may hold a token from before its password was revoked. */
    private List<ConnectionCheck.Finding> connection(String name) {
        try (Connection connection = api.resolver().connection(name)) {
            List<ConnectionCheck.Finding> findings = new ArrayList<>(connection
                    .check()
                    .map(ConnectionCheck::run)
                    .orElse(List.of(new ConnectionCheck.Finding(
                            "connector", ConnectionCheck.Status.SKIPPED, "This connector has no check."))));
            if (!name.startsWith(EndpointProvider.PREFIX)) {
                findings.addAll(
                        CertificateExpiry.inFiles(api.resolver().unbounded().endpoint(name)));
            }
            return findings;
        }
    }
}
