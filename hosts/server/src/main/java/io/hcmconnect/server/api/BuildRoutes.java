package io.hcmconnect.server.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.flows.FlowOutline;
import io.hcmconnect.flows.FlowPreview;
import io.hcmconnect.flows.Rehearsal;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.definition.FlowError;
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
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.sync.state.Trigger;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;

/** Opens, checks, tries and saves flow files. */
final class BuildRoutes {
    private static final String DEFINITION = "/api/flows/{flow}/definition";
    private static final int USUAL_ROWS = 20;
    private static final int NEXT_RUNS = 3;

    private record FilterText(String where) {}

    /** @param document absent if the text is not YAML that the forms can edit */
    private record Definition(String id, String version, Optional<ObjectNode> document, String text) {}

    /** With mistakes it has no columns and no reads, and has source fields only if the source itself is right. */
    private record CheckResult(
            Optional<ObjectNode> document,
            String text,
            List<Instant> nextRuns,
            List<String> nextRunsInZone,
            List<FlowErrorView> mistakes,
            Optional<List<String>> sourceFields,
            Optional<List<String>> columns,
            Optional<Plan> reads) {}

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
                ApiRoute.json("POST", "/api/drafts/preview", Role.BUILDER, this::preview),
                ApiRoute.json("POST", "/api/drafts/dry-run", Role.BUILDER, this::dryRun),
                ApiRoute.json(
                        "POST",
                        "/api/drafts/review",
                        Role.BUILDER,
                        asked -> new DraftReviewer(api, draft(draftBody(asked))).review(trigger(asked))),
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
        JsonFields body = asked.call().body("document", "text", "version", "params", "renamedFrom", "newBaseline");
        FlowDraft draft = FlowDraft.of(body, id, atVersion(id, body.text("version")));
        new DraftReviewer(api, draft)
                .save(trigger(asked), body.flag("newBaseline", false), () -> write(id, body.text("version"), draft));
        api.scheduler().wake();
        return definition(id, draft.text());
    }

    private void write(String id, Optional<String> version, FlowDraft draft) {
        api.resolver()
                .folder()
                .edit(() -> FlowFolder.write(
                        atVersion(id, version).map(FlowEntry::path).orElseGet(() -> newFile(id)), draft.text()));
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
        return asked.call().body("flow", "document", "text", "params", "renamedFrom", "limit");
    }

    private FlowDraft draft(JsonFields body) {
        return FlowDraft.of(body, "flow", body.text("flow").flatMap(api.contents()::find));
    }

    private CheckResult check(FlowDraft draft) {
        List<ZonedDateTime> nextRuns = List.of();
        Optional<FlowOutline> outline = Optional.empty();
        List<FlowError> mistakes = List.of();
        try {
            nextRuns = draft.nextRuns(api.clock().instant(), NEXT_RUNS);
            outline = Optional.of(draft.check(api));
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.INVALID) {
                throw e;
            }
            mistakes = FlowEntry.errorsIn(e);
        }
        return new CheckResult(
                YamlDocument.read(draft.text()),
                draft.text(),
                nextRuns.stream().map(ZonedDateTime::toInstant).toList(),
                nextRuns.stream().map(time -> time.toLocalDateTime().toString()).toList(),
                FlowErrorView.of(mistakes),
                outline.map(FlowOutline::source)
                        .or(() -> draft.sourceShape(api))
                        .map(BuildRoutes::names),
                outline.map(FlowOutline::rows).map(BuildRoutes::names),
                outline.map(FlowOutline::reads));
    }

    private static List<String> names(Structure shape) {
        return shape.fields().stream().map(Field::name).toList();
    }

    /** Until the target is right, the rows are shown as a CSV file would have them. */
    private PreviewView preview(ApiRoute.Asked asked) {
        JsonFields body = draftBody(asked);
        FlowDraft draft = draft(body).forPreview();
        boolean ownTarget = new ValidationErrors()
                .attempt(() -> draft.flow(api).check(draft.parameters()))
                .isPresent();
        RunMessages messages = new RunMessages();
        FlowPreview preview =
                rehearsal(ownTarget ? draft : draft.withStandInTarget(), asked).firstRecords(limit(body), messages);
        return PreviewView.of(preview, messages, ownTarget);
    }

    /** That of the run which would follow saving: under a new name with the old state, or with a new baseline. */
    private PreviewView dryRun(ApiRoute.Asked asked) {
        JsonFields body = draftBody(asked);
        FlowDraft draft = draft(body);
        RunMessages messages = new RunMessages();
        if (!draft.possibleFormerNames(api).isEmpty()) {
            messages.notice(
                    Notice.of(Notice.Code.DELIVERY, "It is tried as a new flow. Saving asks whether it is one."));
            draft = draft.with("renamedFrom", "none");
        }
        draft = draft.underFormerName(api);
        Rehearsal rehearsal = rehearsal(draft, asked);
        if (rehearsal.needsNewBaseline()) {
            messages.notice(
                    Notice.of(Notice.Code.DELIVERY, "The source's query has changed, so this is a new baseline."));
            rehearsal = draft.rehearsal(api, RunRequest.Mode.NEW_BASELINE, trigger(asked));
        }
        return PreviewView.of(rehearsal.dryRun(limit(body), messages), messages, true);
    }

    private Rehearsal rehearsal(FlowDraft draft, ApiRoute.Asked asked) {
        return draft.rehearsal(api, RunRequest.Mode.RUN, trigger(asked));
    }

    private static int limit(JsonFields body) {
        return body.number("limit", 1, FlowPreview.KEPT).map(Long::intValue).orElse(USUAL_ROWS);
    }

    private static Trigger trigger(ApiRoute.Asked asked) {
        return Trigger.request(asked.user().name());
    }
}
