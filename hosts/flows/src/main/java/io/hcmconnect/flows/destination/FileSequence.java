package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.MapSpec;
import io.hcmconnect.flows.definition.Parameter;
import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.flows.definition.Steps;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.FileNumber;
import io.hcmconnect.sync.state.ReconciliationState;
import io.hcmconnect.sync.state.StateStore;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers a flow's files so that no number is skipped or used twice. After a run that died at its rename, the
 * {@link RenameEvidence} decides. If it cannot, a person must say.
 */
public final class FileSequence {
    /** The name of the built-in parameter. */
    public static final String NAME = "sequence";

    private static final Pattern IN_PATH = Pattern.compile("\\{\\s*sequence\\s*}|\\bparams\\.sequence\\b");

    private final Parameters parameters;
    private final RenameEvidence evidence;
    private final StateStore store;
    private final String flow;
    private final @Nullable Long given;
    private long number;

    /**
     * Gives the parameter the number that a preview shows.
     *
     * @param isGiven whether a person has set the parameter. Its value does not tell, since a sequence sets it too.
     */
    public FileSequence(Parameters parameters, boolean isGiven, FileStore files, StateStore store, String flow) {
        this.parameters = parameters;
        this.evidence = new RenameEvidence(files);
        this.store = store;
        this.flow = flow;
        this.given = isGiven ? parameters.value(NAME).asLong() : null;
        if (given != null && given < 0) {
            throw ConnectorException.invalid("A sequence number is not negative.");
        }
        use(given != null ? given : store.fileNumber(flow).next());
    }

    /** Whether the flow asks for the number. A parameter of its own by that name stays its own. */
    public static boolean isUsedBy(FlowFile flow) {
        if (!(flow.target().orElse(null) instanceof TargetSpec.File file)
                || !file.isPerRun()
                || flow.parameters().stream()
                        .anyMatch(parameter -> parameter.name().equals(NAME))) {
            return false;
        }
        Steps steps = flow.steps();
        Stream<MapSpec.Group> maps = Stream.of(
                        steps.map(),
                        steps.onDelete().map(),
                        steps.onAnnouncement().map())
                .flatMap(Optional::stream);
        return IN_PATH.matcher(file.path().text()).find()
                || namesIn(maps).anyMatch("params.sequence"::equals)
                || namesIn(file.layout().controlRecords()).anyMatch(name -> name.matches("(params\\.)?sequence"));
    }

    private static Stream<String> namesIn(Stream<MapSpec.Group> maps) {
        return maps.flatMap(MapSpec::calculations).flatMap(place -> ReferencedNames.of(place.text()).names().stream());
    }

    /** For a run that writes no file, where a number that was given must not be lost. Call it under the flow's lock. */
    public void keepGiven() {
        if (given != null) {
            begin();
        }
    }

    /** Whether the number that was given says that the file in doubt has arrived. Ask before {@link #begin}. */
    boolean confirmsArrival() {
        FileNumber stored = store.fileNumber(flow);
        return given != null && stored.handover().isPresent() && given == stored.next() + 1;
    }

    /** Settles this run's number. Call it under the flow's lock, and before a write clears old drafts away. */
    void begin() {
        FileNumber stored = store.fileNumber(flow);
        use(given != null ? given : afterLastDelivered(stored));
        if (!stored.equals(FileNumber.next(number))) {
            store.noteFileNumber(flow, FileNumber.next(number));
        }
    }

    /** Delivers the draft, and takes the next number only if that worked. */
    void commit(FileStore.Draft draft) {
        if (draft == FileStore.Draft.NOTHING) {
            return;
        }
        FileNumber.Handover names = evidence.before(draft);
        store.noteFileNumber(flow, new FileNumber(number, Optional.of(names)));
        evidence.attempt(names, draft::commit, () -> store.noteFileNumber(flow, FileNumber.next(number)));
        store.noteFileNumber(flow, FileNumber.next(number + 1));
    }

    private long afterLastDelivered(FileNumber stored) {
        ReconciliationState.Trust trust = store.position(flow).compared().trust();
        if (trust == ReconciliationState.Trust.RESTORED || trust == ReconciliationState.Trust.LOST) {
            throw new ConnectorException(
                    ConnectorException.Kind.STORAGE,
                    "The state file is an old copy, has been emptied or has lost its lock file, so the number of the next"
                            + " file is not known. Ask the receiver, and run the flow once with --param sequence=NUMBER.");
        }
        return switch (stored.handover().map(evidence::fate).orElse(RenameEvidence.Fate.NOT_DELIVERED)) {
            case NOT_DELIVERED -> stored.next();
            case DELIVERED -> stored.next() + 1;
            case UNKNOWN ->
                throw new ConnectorException(
                        ConnectorException.Kind.STORAGE,
                        ("A run ended while it was handing over file %1$d, and nothing shows whether that arrived. Ask the"
                                        + " receiver. Then run the flow once with --param sequence=%2$d if it did, or with"
                                        + " --param sequence=%1$d if not.")
                                .formatted(stored.next(), stored.next() + 1));
        };
    }

    private void use(long next) {
        number = next;
        parameters.set(NAME, Parameter.Kind.INTEGER, Long.toString(next));
    }
}
