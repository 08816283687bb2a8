package io.hcmconnect.flows.source;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.Pickup;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.source.InboxJournal.Entry;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.StateStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files that arrive for a flow. A run takes the oldest that is not done. Each is noted before it is read, and moved
 * only after its run has completed, so that a crash at any step neither loses a file nor loads it twice.
 */
public final class Inbox {
    /** Hidden files, a spreadsheet's lock files, and the names under which programs upload. */
    private static final Pattern UNFINISHED =
            Pattern.compile("(?is)(\\.|~\\$).*|.*\\.(part|partial|filepart|tmp|temp|crdownload)");

    private static final Pattern WILDCARD = Pattern.compile("\\*+|\\?|[^*?]+");

    private final Pickup.Once spec;
    private final FileStore files;
    private final String folder;
    private final Pattern names;
    private final Optional<String> archive;
    private final Parameters parameters;
    private Optional<InboxJournal> journal = Optional.empty();
    private Optional<FileStore.Listed> taken = Optional.empty();

    /** @throws ConnectorException of kind {@code INVALID} if the archive cannot be one */
    public Inbox(Pickup.Once spec, FileStore files, String path, Optional<String> archive, Parameters parameters) {
        int slash = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
        this.spec = spec;
        this.files = files;
        this.parameters = parameters;
        this.folder = path.substring(0, slash);
        this.names = pattern(path.substring(slash));
        this.archive = Optional.of(archive.orElse(folder + "archive").replaceFirst("[/\\\\]*$", "/"))
                .filter(any -> spec.moves());
        this.archive.ifPresent(place -> {
            files.check(place + "x");
            if (Path.of(place).normalize().equals(Path.of(folder).normalize())) {
                throw ConnectorException.invalid("the archive must be another folder than the one that is read.");
            }
        });
    }

    /** Senders spell an extension in either case, and a file that is passed over would go unnoticed. */
    private static Pattern pattern(String wildcard) {
        return Pattern.compile(
                WILDCARD.matcher(wildcard)
                        .replaceAll(part -> switch (part.group().charAt(0)) {
                            case '*' -> ".*";
                            case '?' -> ".";
                            default -> Matcher.quoteReplacement(Pattern.quote(part.group()));
                        }),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }

    /** Until this is called, every file counts as new. */
    public void remember(StateStore store, FlowFile flow) {
        journal = Optional.of(new InboxJournal(store, flow));
    }

    /** The files that are not done, oldest first. */
    public List<FileStore.Listed> waiting() {
        Set<String> done = entries().stream()
                .filter(entry -> !entry.archived())
                .map(Entry::version)
                .collect(Collectors.toSet());
        return listed().filter(file -> !done.contains(version(file)))
                .sorted(Comparator.comparing(FileStore.Listed::modified).thenComparing(FileStore.Listed::name))
                .toList();
    }

    /** Whether it has been unchanged for long enough to count as whole. */
    public boolean isQuiet(FileStore.Listed file) {
        return spec.quietFor().isZero()
                || !file.modified()
                        .plus(spec.quietFor())
                        .isAfter(parameters.clock().instant());
    }

    /** Makes it the file of this run. Without one, a run reads the file that was done last. */
    public void take(FileStore.Listed file) {
        taken = Optional.of(file);
    }

    /** Text that differs for any other file, and for this one once it has changed. */
    public Optional<String> takenVersion() {
        return taken.map(this::version);
    }

    public String path(FileStore.Listed file) {
        return folder + file.name();
    }

    /** Nothing if the file that was done last is gone. */
    Optional<String> current() {
        return taken.map(this::path)
                .or(() -> Streams.findLast(entries().stream())
                        .filter(this::isIntact)
                        .map(Entry::place));
    }

    /**
     * The files before the current one that may have rows to try again, newest first. They end at one that is gone, since
     * an older one could have an outdated row.
     */
    List<String> earlier() {
        Optional<String> current = current();
        return Lists.reverse(entries()).stream()
                .filter(Entry::owed)
                .takeWhile(this::isIntact)
                .map(Entry::place)
                .filter(place -> !current.equals(Optional.of(place)))
                .toList();
    }

    /** Is told once the run has its copy, and before any row is sent. */
    void copied() {
        taken.ifPresent(file -> {
            if (!waiting().contains(file)) {
                throw FileStore.stillBeingWritten(path(file));
            }
            if (parameters.run() != 0) {
                Entry reading = new Entry(version(file), path(file), parameters.run(), false, false, true);
                journal.orElseThrow()
                        .write(Stream.concat(entries().stream(), Stream.of(reading))
                                .toList());
            }
        });
    }

    /**
     * Archives every file whose run has completed. The caller has the flow's lease.
     *
     * @param anyOwed whether any record is still to be delivered
     * @param owes tells whether the file at a place has a row that is still to be delivered
     * @return a line for each file that was moved
     */
    List<String> tidy(boolean anyOwed, Predicate<String> owes) {
        List<Entry> before = entries();
        List<Entry> entries = new ArrayList<>(before);
        List<String> moved = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            boolean owed = anyOwed
                    && (entry.owed() || i == entries.size() - 1)
                    && (!isIntact(entry) || owes.test(entry.place()));
            String place = entry.done() ? entry.place() : archived(entry);
            entries.set(i, entry.finished(place, owed));
            if (!place.equals(entry.place())) {
                moved.add("%s is done, and was moved to %s.".formatted(entry.place(), place));
            }
        }
        if (!entries.equals(before)) {
            journal.orElseThrow().write(entries);
        }
        return moved;
    }

    /** A file that has changed since it was read is a new one, and stays. */
    private String archived(Entry entry) {
        if (archive.isEmpty() || !entry.place().startsWith(folder)) {
            return entry.place();
        }
        String place = archive.get() + entry.run() + "_" + entry.place().substring(folder.length());
        if (isIntact(entry)) {
            files.move(entry.place(), place);
            return place;
        }
        return files.exists(place) ? place : entry.place();
    }

    private boolean isIntact(Entry entry) {
        return entry.archived()
                ? files.exists(entry.place())
                : listed().anyMatch(file -> version(file).equals(entry.version()));
    }

    private Stream<FileStore.Listed> listed() {
        return files.list(folder).stream()
                .filter(file -> names.matcher(file.name()).matches()
                        && !UNFINISHED.matcher(file.name()).matches());
    }

    private String version(FileStore.Listed file) {
        return path(file) + " " + file.size() + " " + file.modified();
    }

    private List<Entry> entries() {
        return journal.map(InboxJournal::read).orElse(List.of());
    }
}
