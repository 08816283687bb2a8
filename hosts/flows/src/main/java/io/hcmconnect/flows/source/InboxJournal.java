package io.hcmconnect.flows.source;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.endpoint.StateFiles;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** What a flow remembers of the files that it has read, oldest first. It is changed only under the flow's lease. */
public final class InboxJournal {
    /**
     * One file.
     *
     * @param version its path, size and time of change when it arrived
     * @param place where it is now
     * @param done false until its run is known to have completed
     * @param owed whether it has a row that is still to be delivered
     */
    public record Entry(String version, String place, long run, boolean done, boolean archived, boolean owed) {
        Entry finished(String newPlace, boolean stillOwed) {
            return new Entry(version, newPlace, run, true, archived || !newPlace.equals(place), stillOwed);
        }
    }

    private final StateStore store;
    private final FlowFile flow;

    public InboxJournal(StateStore store, FlowFile flow) {
        this.store = store;
        this.flow = flow;
    }

    /** The files that are done. A process can die just after its run completed, so the receipt has the last word. */
    List<Entry> read() {
        return Stream.concat(Stream.of(flow.name()), flow.renamedFrom().stream())
                .map(name -> file(store, name))
                .filter(Files::exists)
                .limit(1)
                .flatMap(file -> Stream.of(StateFiles.read(file, Entry[].class)))
                .filter(entry -> entry.done()
                        || store.run(entry.run())
                                .filter(receipt -> receipt.status() == Receipt.Status.COMPLETE)
                                .isPresent())
                .toList();
    }

    /** An archived file is forgotten once a later one is done and none of its rows is owed. */
    void write(List<Entry> entries) {
        long latest = entries.stream().filter(Entry::done).mapToLong(Entry::run).reduce(0, (earlier, later) -> later);
        StateFiles.write(
                file(store, flow.name()),
                entries.stream()
                        .filter(entry -> !entry.archived() || entry.owed() || entry.run() == latest)
                        .toList());
    }

    /** Stores under the flow's own name what so far is only under its {@code renamedFrom}. */
    public void adopt() {
        List<Entry> entries = read();
        if (!entries.isEmpty() && !Files.exists(file(store, flow.name()))) {
            write(entries);
        }
    }

    /** What was known under the new name is lost. */
    public static void rename(StateStore store, String from, String to) {
        try {
            if (Files.exists(file(store, from))) {
                Files.move(file(store, from), file(store, to), StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.deleteIfExists(file(store, to));
            }
        } catch (IOException e) {
            throw FileFailure.writing(file(store, to), e);
        }
    }

    private static Path file(StateStore store, String name) {
        return store.folder().resolve("inbox").resolve(name + ".json");
    }
}
