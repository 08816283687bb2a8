package io.hcmconnect.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.FlowOutline;
import io.hcmconnect.flows.FlowPreview;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.access.Tokens;
import io.hcmconnect.server.edit.FilterTree;
import io.hcmconnect.server.edit.YamlDocument;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.FlowFolder;
import io.hcmconnect.server.http.HttpFailure;
import io.hcmconnect.server.input.JsonFields;
import io.hcmconnect.server.run.RunMessages;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.sync.state.Trigger;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Opens, checks, tries and saves flow files. */
final class BuildRoutes {
    private static final String DEFINITION = "/api/flows/{flow}/definition";
    private static final int USUAL_ROWS = 20;

    private record FilterText(String where) {}

    /** @param document absent if the text is not YAML that the forms can edit */
    private record Definition(String id, String version, Optional<ObjectNode> document, String text) {}

    /** With mistakes it has no columns and no reads, and has source fields only if the source itself is right. */
    private record CheckResult(
            Optional<ObjectNode> document,
            String text,
            List<Instant> nextRuns,
            List<FlowErrorView> mistakes,
            Optional<List<String>> sourceFields,
            Optional<List<String>> columns,
            Optional<Plan> reads) {}

    /** @param writes of a dry run only */
    private record Preview(
            boolean limited,
            List<String> columns,
            List<JsonNode> rows,
            CountsView counts,
            @OmitIfEmpty Optional<String> held,
            Plan reads,
            Optional<Plan> writes,
            List<RejectedView> parked,
            List<String> notices) {}

    private final Api api;

    BuildRoutes(Api api) {
        this.api = api;
    }

    List<ApiRoute> routes() {
        return List.of(
                ApiRoute.json(
                        "GET", DEFINITION, Role.BUILDER, asked -> definition(asked.variable(), text(api.flow(asked)))),
                ApiRoute.json("PUT", DEFINITION, Role.BUILDER, this::save),
                ApiRoute.json("POST", "/api/drafts/check", Role.BUILDER, asked -> check(draft(draftBody(asked)))),
                ApiRoute.json("POST", "/api/drafts/preview", Role.BUILDER, asked -> preview(asked, false)),
                ApiRoute.json("POST", "/api/drafts/dry-run", Role.BUILDER, asked -> preview(asked, true)),
                ApiRoute.json(
                        "POST",
                        "/api/filter/tree",
                        Role.BUILDER,
                        asked -> FilterTree.parse(asked.call().body("where").required("where"))),
                ApiRoute.json(
                        "POST",
                        "/api/filter/text",
                        Role.BUILDER,
                        asked -> new FilterText(FilterTree.text(asked.call()
                                .body("and", "or", "field", "operator", "values", "spelling")
                                .json()))));
    }

    private static String text(FlowEntry flow) {
        return flow.text()
                .orElseThrow(
                        () -> new HttpFailure(409, flow.label() + " is not a flow file, so it cannot be opened here."));
    }

    private static Definition definition(String id, String text) {
        return new Definition(id, Tokens.digest(text), YamlDocument.read(text), text);
    }

    private Definition save(ApiRoute.Asked asked) {
        String id = asked.variable();
        JsonFields body = asked.call().body("document", "text", "version", "params");
        FlowDraft draft = FlowDraft.of(body, id, atVersion(id, body.text("version")));
        draft.check(api);
        api.resolver()
                .folder()
                .edit(() -> FlowFolder.write(
                        atVersion(id, body.text("version")).map(FlowEntry::path).orElseGet(() -> newFile(id)),
                        draft.text()));
        api.scheduler().wake();
        return definition(id, draft.text());
    }

    /** The flow as the caller last saw it; nothing for a new one. */
    private Optional<FlowEntry> atVersion(String id, Optional<String> version) {
        Optional<FlowEntry> saved = api.contents().find(id);
        if (!saved.map(flow -> Tokens.digest(text(flow))).equals(version)) {
            throw new HttpFailure(
                    409,
                    version.isEmpty()
                            ? "There is a flow '" + id + "' already. Choose another name."
                            : "The file has been changed or removed since you opened it. Open it again.");
        } else if (saved.isEmpty()) {
            newFile(id);
        }
        return saved;
    }

    private Path newFile(String id) {
        Path path = api.resolver().folder().fileFor(id);
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new HttpFailure(409, "There is a file " + id + ".yaml already. Choose another name.");
        }
        return path;
    }

    private static JsonFields draftBody(ApiRoute.Asked asked) {
        return asked.call().body("flow", "document", "text", "params", "limit");
    }

    private FlowDraft draft(JsonFields body) {
        return FlowDraft.of(body, "flow", body.text("flow").flatMap(api.contents()::find));
    }

    private CheckResult check(FlowDraft draft) {
        Optional<ObjectNode> document = YamlDocument.read(draft.text());
        List<Instant> nextRuns = new ArrayList<>();
        try {
            draft.file()
                    .schedule()
                    .ifPresent(schedule -> Stream.iterate(api.clock().instant(), schedule::next)
                            .skip(1)
                            .limit(3)
                            .forEach(nextRuns::add));
            FlowOutline outline = draft.check(api);
            return new CheckResult(
                    document,
                    draft.text(),
                    nextRuns,
                    List.of(),
                    Optional.of(names(outline.source())),
                    Optional.of(names(outline.rows())),
                    Optional.of(outline.reads()));
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.INVALID) {
                throw e;
            }
            return new CheckResult(
                    document,
                    draft.text(),
                    nextRuns,
                    FlowErrorView.of(FlowEntry.errorsIn(e)),
                    draft.sourceShape(api).map(BuildRoutes::names),
                    Optional.empty(),
                    Optional.empty());
        }
    }

    private static List<String> names(Structure shape) {
        return shape.fields().stream().map(Field::name).toList();
    }

    /** @param whole whether the target and the stored state count too */
    private Preview preview(ApiRoute.Asked asked, boolean whole) {
        JsonFields body = draftBody(asked);
        long limit = body.number("limit", 1, FlowPreview.KEPT).orElse((long) USUAL_ROWS);
        FlowDraft draft = whole ? draft(body) : draft(body).rowsOnly();
        RunMessages runMessages = new RunMessages();
        RunRequest request = RunRequest.of(
                        RunRequest.Mode.RUN, Trigger.request(asked.user().name()))
                .withParameters(draft.parameters());
        FlowPreview preview =
                draft.flow(api).preview(Optional.of(api.store()).filter(any -> whole), request, limit, runMessages);
        List<JsonNode> rows = preview.outgoingChanges().stream()
                .flatMap(outgoing -> outgoing.rows().stream())
                .map(JsonTrees::read)
                .toList();
        return new Preview(
                preview.outgoingChanges().size() >= limit,
                rows.stream()
                        .flatMap(JsonNode::propertyStream)
                        .map(Map.Entry::getKey)
                        .distinct()
                        .toList(),
                rows,
                CountsView.of(preview.report().receipts().get(0).counts()),
                preview.held(),
                preview.reads(),
                whole ? Optional.of(preview.writes()) : Optional.empty(),
                runMessages.parkedRecords().stream().map(RejectedView::of).toList(),
                runMessages.notices());
    }
}
