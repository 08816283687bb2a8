package io.hcmconnect.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.flows.Flow;
import io.hcmconnect.flows.FlowOutline;
import io.hcmconnect.flows.Rehearsal;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.definition.FlowError;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.flows.definition.Parameter;
import io.hcmconnect.formats.yaml.YamlParser;
import io.hcmconnect.server.edit.YamlDocument;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.http.HttpFailure;
import io.hcmconnect.server.input.JsonFields;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.sync.state.Trigger;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A flow as a builder has it, which is not saved yet.
 *
 * @param saved the file that it is an edit of
 */
record FlowDraft(String label, String text, Optional<FlowEntry> saved, Map<String, String> parameters) {
    private static final int MAX_BYTES = 1 << 20;

    static FlowDraft of(JsonFields body, String id, Optional<FlowEntry> saved) {
        if (body.node("document").isEmpty() && body.node("text").isEmpty()) {
            throw ConnectorException.invalid("Give 'document', 'text' or both.");
        }
        String base = body.text("text").or(() -> saved.flatMap(FlowEntry::text)).orElse("");
        String text = body.object("document")
                .map(document -> YamlDocument.write(document, base))
                .orElse(base);
        if (text.getBytes(UTF_8).length > MAX_BYTES) {
            throw new HttpFailure(413, "A flow file can be 1 MB at most.");
        }
        FlowDraft draft =
                new FlowDraft(saved.map(FlowEntry::label).orElse(id + ".yaml"), text, saved, body.values("params"));
        return body.text("renamedFrom")
                .map(name -> draft.with("renamedFrom", name))
                .orElse(draft);
    }

    /** With one top-level key set. One that is new follows the name. */
    FlowDraft with(String key, String value) {
        return edited(document -> {
            ObjectNode rest = document.deepCopy();
            if (!document.has(key)) {
                document.retain("name").put(key, value).setAll(rest);
            }
            document.put(key, value);
        });
    }

    /** As its runs will have it: a value that was only tried counts where the parameter has no default. */
    FlowDraft withoutTrialValues() {
        Map<String, String> needed = new HashMap<>(parameters);
        needed.keySet().retainAll(withoutDefault().map(Parameter::name).toList());
        return new FlowDraft(label, text, saved, needed);
    }

    /** Just what makes its rows and spells them, so that it can be previewed before the rest is right. */
    FlowDraft forPreview() {
        return edited(document -> {
            document.remove(List.of("schedule", "on", "webhook"));
            document.put("name", saved.map(FlowEntry::name).orElse("preview"));
            if (document.path("source").path("changes") instanceof ObjectNode changes
                    && changes.path("since").asText().equals("now")
                    // Everybody is a fair sample of what will change, but not of who is hired.
                    && !changes.has("events")) {
                changes.remove("since");
            }
        });
    }

    /** With a CSV file in place of a target that is missing or wrong. */
    FlowDraft withStandInTarget() {
        return edited(document -> document.remove(List.of("onDelete", "onAnnouncement", "orphans", "targetKey"))
                .put("onError", "park")
                .putObject("target")
                .put("file", "out/preview.csv")
                .put("repeats", "joined")
                .put("guardFormulas", "false"));
    }

    private FlowDraft edited(Consumer<ObjectNode> edit) {
        YamlParser.parse(label, text);
        ObjectNode document = YamlDocument.read(text).orElseThrow();
        edit.accept(document);
        return new FlowDraft(label, YamlDocument.write(document, text), saved, parameters);
    }

    /** The shape of its source's records, if nothing is wrong with the source itself. */
    Optional<Structure> sourceShape(Api api) {
        return new ValidationErrors()
                .attempt(() -> forPreview()
                        .withStandInTarget()
                        .edited(document -> document.retain("name", "timeZone", "params", "source", "target"))
                        .flow(api)
                        .check(parameters)
                        .source());
    }

    /** The next times of its schedule, in its own zone. A zone that is missing or wrong gives none. */
    List<ZonedDateTime> nextRuns(Instant now, int count) {
        FlowFile file = file();
        String given = YamlDocument.read(text).orElseThrow().path("timeZone").asText();
        return file
                .schedule()
                .filter(any -> given.strip().equalsIgnoreCase(file.zone().getId()))
                .stream()
                .flatMap(schedule ->
                        Stream.iterate(schedule.next(now), schedule::next).limit(count))
                .map(moment -> moment.atZone(file.zone()))
                .toList();
    }

    /** As much as can be read of it, whatever its mistakes. */
    FlowFile file() {
        return FlowFile.read(YamlParser.parse(label, text), new FlowErrors(label));
    }

    /** @throws ConnectorException of kind {@code INVALID} if it is wrong, or reaches for what a builder must not */
    Flow flow(Api api) {
        FlowErrors errors = new FlowErrors(label);
        api.resolver().vet(file(), saved.flatMap(FlowEntry::file), errors);
        errors.throwIfAny();
        return api.resolver().flow(label, text, api.clock());
    }

    Rehearsal rehearsal(Api api, RunRequest.Mode mode, Trigger trigger) {
        return flow(api)
                .rehearsal(
                        Optional.of(api.store()), RunRequest.of(mode, trigger).withParameters(parameters));
    }

    /** Under the name that its state has until it is saved. */
    FlowDraft underFormerName(Api api) {
        return replacesNamesake(api)
                ? with("name", api.lifecycle().unusedName(file().name()))
                : formerName(api).map(name -> with("name", name)).orElse(this);
    }

    /** The flows that have gone and that this one may be, if it must still say so. One may have had the same name. */
    List<String> possibleFormerNames(Api api) {
        FlowFile file = file();
        if (hasNamesake(api) && !replacesNamesake(api)) {
            return file.renamedFrom().equals(Optional.of(file.name())) ? List.of() : List.of(file.name());
        }
        return underFormerName(api).flow(api).possibleFormerNames(api.store());
    }

    /** Whether it says that it is new, where a flow whose file was removed has left state under the same name. */
    boolean replacesNamesake(Api api) {
        return hasNamesake(api) && file().renamedFrom().equals(Optional.of("none"));
    }

    private boolean hasNamesake(Api api) {
        return saved.isEmpty() && hasRun(api, file().name()) && !api.resolver().hasFlow(file().name());
    }

    /** Checks it against metadata, that its name is its own, and that it can run with nobody there. */
    FlowOutline check(Api api) {
        Flow flow = flow(api);
        String name = flow.file().name();
        for (FlowEntry other : api.contents().flows()) {
            if (other.name().equals(name) && !saved.map(FlowEntry::id).equals(Optional.of(other.id()))) {
                throw mistake("name", other.label() + " has this name. Give each flow its own.");
            }
        }
        if (formerName(api).isPresent() && hasRun(api, name)) {
            throw mistake(
                    "name", "an earlier flow has run under this name, and its state is still kept. Choose another.");
        }
        if (flow.file().schedule().isPresent() || flow.file().on().isPresent()) {
            FlowErrors errors = new FlowErrors(label);
            withoutDefault()
                    .forEach(parameter -> errors.add(
                            parameter.place(), "a run on a schedule or an event has nobody to ask. Give it a value."));
            errors.throwIfAny();
        }
        return flow.check(parameters);
    }

    /** The saved file's name, if the draft has another and the flow has run. */
    Optional<String> formerName(Api api) {
        return saved.map(FlowEntry::name).filter(old -> !old.equals(file().name()) && hasRun(api, old));
    }

    InvalidFlowException mistake(String key, String problem) {
        return new InvalidFlowException(label, List.of(new FlowError(0, key, problem)));
    }

    private Stream<Parameter> withoutDefault() {
        return file().parameters().stream()
                .filter(parameter -> parameter.place().text().isBlank());
    }

    private static boolean hasRun(Api api, String name) {
        return !api.store().runs(name, Long.MAX_VALUE, 1).isEmpty();
    }
}
