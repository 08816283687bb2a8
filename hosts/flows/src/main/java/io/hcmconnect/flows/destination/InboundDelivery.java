package io.hcmconnect.flows.destination;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.hcmconnect.flows.destination.RenameEvidence.Fate;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.StateFiles;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.FileNumber;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Keeps an inbound file's rows from being delivered twice. A run that dies just after it has renamed its file has not
 * completed, so the next one reads the inbound file again. If that gives the very same rows, it sends no second file.
 */
public final class InboundDelivery {
    /**
     * The last file that was handed over.
     *
     * @param sentBy the run that wrote it
     * @param settledBy the last run that relied on it. Once that has completed, the same rows are a new delivery.
     * @param content a hash of the inbound file's version, and of the rows
     */
    private record Note(long sentBy, long settledBy, String content, FileNumber.Handover names, Fate fate) {
        Note with(long run, Fate known) {
            return new Note(sentBy, run, content, names, known);
        }
    }

    private final Supplier<Optional<String>> inbound;
    private final RenameEvidence evidence;
    private final StateStore store;
    private final Path file;
    private final RunListener listener;
    private final Hasher rows = Hashing.sha256().newHasher();
    private Optional<Note> unfinished = Optional.empty();
    private Optional<String> content = Optional.empty();
    private long run;

    /** @param inbound gives the version of the file that the run has taken, if it has taken one */
    public InboundDelivery(
            Supplier<Optional<String>> inbound, FileStore files, StateStore store, String flow, RunListener listener) {
        this.inbound = inbound;
        this.evidence = new RenameEvidence(files);
        this.store = store;
        this.file = store.folder().resolve("handover").resolve(flow + ".json");
        this.listener = listener;
    }

    /**
     * Every run looks first, since its own file could later pass for the one in doubt.
     *
     * @param confirmed whether a person has said that the file in doubt has arrived
     */
    void begin(long number, boolean confirmed) {
        run = number;
        unfinished = Optional.of(file)
                .filter(Files::exists)
                .map(path -> StateFiles.read(path, Note.class))
                .filter(note -> store.run(note.settledBy())
                        .filter(receipt -> receipt.run() != run && receipt.status() != Receipt.Status.COMPLETE)
                        .isPresent())
                .map(note -> note.fate() == Fate.UNKNOWN ? settled(note, confirmed) : note);
    }

    void add(Json row) {
        rows.putBytes(row.bytes()).putByte((byte) '\n');
    }

    /** Whether the rows that were added have reached the target already. Ask once. */
    boolean hasArrived() {
        content = inbound.get()
                .map(version -> rows.putUnencodedChars(version).hash().toString());
        Optional<Note> arrived =
                unfinished.filter(note -> note.fate() == Fate.DELIVERED && content.equals(Optional.of(note.content())));
        arrived.ifPresent(note -> {
            save(note.with(run, Fate.DELIVERED));
            listener.remark("Run %d had delivered these rows when it was stopped, so no second file is sent."
                    .formatted(note.sentBy()));
        });
        return arrived.isPresent();
    }

    /** @param rename delivers the draft */
    void commit(FileStore.Draft draft, Runnable rename) {
        if (content.isEmpty() || draft == FileStore.Draft.NOTHING) {
            rename.run();
            return;
        }
        Note note = save(new Note(run, run, content.get(), evidence.before(draft), Fate.UNKNOWN));
        evidence.attempt(note.names(), rename, () -> save(note.with(run, Fate.NOT_DELIVERED)));
        save(note.with(run, Fate.DELIVERED));
    }

    /** What stays in doubt is sent again: a second file can be noticed, and a missing one cannot. */
    private Note settled(Note note, boolean confirmed) {
        Fate seen = evidence.fate(note.names());
        boolean arrived = seen == Fate.DELIVERED || (seen == Fate.UNKNOWN && confirmed);
        if (seen == Fate.UNKNOWN && !arrived) {
            listener.notice(Notice.of(
                    Notice.Code.DELIVERY,
                    "Nothing shows whether the file of run %d arrived, so its rows are sent again."
                            .formatted(note.sentBy())));
        }
        return save(note.with(note.settledBy(), arrived ? Fate.DELIVERED : Fate.NOT_DELIVERED));
    }

    private Note save(Note note) {
        StateFiles.write(file, note);
        return note;
    }
}
