package io.hcmconnect.server.folder;

import io.hcmconnect.flows.definition.FlowError;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.formats.yaml.YamlParser;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.server.refusal.RefusedException.Reason;
import io.hcmconnect.spi.ConnectorException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A file that is served as a flow.
 *
 * @param id the file's name without its extension
 * @param text absent unless the file is surely a flow: any other may hold secrets
 * @param file absent if there are mistakes
 */
public record FlowEntry(String id, Path path, Optional<String> text, Optional<FlowFile> file, List<FlowError> errors) {
    /** Sends no request, so it finds only the mistakes that need no metadata. */
    public static FlowEntry of(String id, Path path, String text) {
        FlowEntry entry = new FlowEntry(id, path, Optional.of(text), Optional.empty(), List.of());
        try {
            FlowErrors errors = new FlowErrors(entry.label());
            FlowFile file = FlowFile.read(YamlParser.parse(entry.label(), text), errors);
            errors.throwIfAny();
            return new FlowEntry(id, path, entry.text(), Optional.of(file), List.of());
        } catch (ConnectorException e) {
            return new FlowEntry(id, path, entry.text(), Optional.empty(), errorsIn(e));
        }
    }

    /** A mistake that has no place is on line 0. */
    public static List<FlowError> errorsIn(ConnectorException failure) {
        return failure instanceof InvalidFlowException invalid
                ? invalid.errors()
                : List.of(new FlowError(0, "", String.valueOf(failure.getMessage())));
    }

    static FlowEntry unreadable(String id, Path path, String problem) {
        return new FlowEntry(id, path, Optional.empty(), Optional.empty(), List.of()).broken(problem);
    }

    FlowEntry broken(String problem) {
        return new FlowEntry(id, path, text, Optional.empty(), List.of(new FlowError(0, "", problem)));
    }

    /** What its state is kept under. A broken file's is taken from its text if that can be done. */
    public String name() {
        return file.map(FlowFile::name)
                .or(() -> text.flatMap(source -> Pattern.compile("(?m)^name:\\s*[\"']?([\\w.-]+)")
                                .matcher(source)
                                .results()
                                .findFirst())
                        .map(found -> found.group(1)))
                .orElse(id);
    }

    /** Whether its text has this connection, service or server as a value. */
    public boolean uses(String setUpName) {
        Pattern value =
                Pattern.compile("(?m)^[^#\\n]*:\\s+[\"']?(\\./)?" + Pattern.quote(setUpName) + "[\"']?\\s*([,}#]|$)");
        return text.filter(value.asPredicate()).isPresent();
    }

    public String label() {
        return String.valueOf(path.getFileName());
    }

    /** @throws RefusedException if it is broken */
    public FlowFile working() {
        return file.orElseThrow(() -> new RefusedException(Reason.BROKEN_FLOW, problem()));
    }

    /** The flow's first mistake, as a sentence. The flow must be broken. */
    public String problem() {
        return "The flow %s is broken: %s".formatted(id, errors.get(0).problem());
    }
}
