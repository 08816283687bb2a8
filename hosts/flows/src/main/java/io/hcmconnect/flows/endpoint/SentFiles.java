package io.hcmconnect.flows.endpoint;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.hcmconnect.delivery.ContentHash;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.formats.output.OutputFile;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Copies of the files that flows have sent, as they left: an encrypted file is kept encrypted. A run's copies are in a
 * folder that is named for the run and for the second at which they are to go, such as {@code sent/17-1775736000}.
 */
public final class SentFiles {
    private static final System.Logger LOG = System.getLogger(SentFiles.class.getName());
    private static final Pattern RUN_FOLDER = Pattern.compile("(\\d{1,18})-(\\d{1,18})");

    /**
     * Whose file it was, and where it went.
     *
     * @param server a hash of the server's identity
     * @param recipients the names of the keys that it was encrypted to
     */
    public record Origin(String flow, String server, List<String> recipients) {
        public static Origin of(String flow, TargetSpec.File target, RunResources resources) {
            return new Origin(
                    flow,
                    ContentHash.ofTexts(target.sftp().map(name -> resources.endpointIdentity(name.text())).stream()
                            .toList()),
                    target.handover().encryptTo().stream()
                            .map(Located::text)
                            .sorted()
                            .toList());
        }
    }

    /** What is noted beside a copy. */
    public record Label(Origin origin, String path, String sha256) {}

    /** One file that can be sent again. */
    public record Copy(Label label, Path bytes) {
        /** Fails at the end if the copy is no longer what was sent. */
        public void writeTo(OutputStream out) throws IOException {
            if (!label.sha256().equals(sha256(sink -> Files.copy(bytes, sink), out))) {
                throw new ConnectorException(
                        ConnectorException.Kind.STORAGE, "The kept copy of " + label.path() + " is damaged.");
            }
        }

        public boolean isAlreadyIn(FileStore store) {
            try {
                return store.exists(label.path())
                        && label.sha256()
                                .equals(sha256(out -> store.get(label.path(), out), OutputStream.nullOutputStream()));
            } catch (IOException e) {
                throw FileFailure.reading(label.path(), e);
            }
        }
    }

    private final StateStore store;
    private final Path root;
    private long count;

    public SentFiles(StateStore store) {
        this.store = store;
        this.root = store.folder().resolve("sent");
    }

    /** The same place, and a copy of each file that reaches it. */
    public FileSink keeping(FileSink sink, Origin origin, LongSupplier run, Instant until) {
        return (path, overwrite, content) -> {
            Path folder = root.resolve(run.getAsLong() + "-" + until.getEpochSecond());
            StateFiles.createFolder(folder);
            Path bytes = folder.resolve(String.format(Locale.ROOT, "%09d", ++count));
            AtomicReference<String> hash = new AtomicReference<>("");
            FileStore.Draft draft = sink.put(path, overwrite, out -> {
                try (OutputFile copy = OutputFile.createAnother(bytes)) {
                    hash.set(sha256(content, copy.stream()));
                    copy.commit();
                }
                Files.copy(bytes, out);
            });
            return new FileStore.Draft() {
                @Override
                public void commit() {
                    draft.commit();
                    label(bytes, new Label(origin, path, Objects.requireNonNull(hash.get())));
                }

                @Override
                public Optional<String> temporaryPath() {
                    return draft.temporaryPath();
                }

                @Override
                public Optional<String> path() {
                    return draft.path();
                }

                @Override
                public void close() {
                    draft.close();
                }
            };
        };
    }

    /** In the order in which they were sent. Only a file that was delivered has a label. */
    public List<Copy> of(long run, Instant now) {
        return entries(root).stream()
                .filter(folder -> number(folder, 1) == run && number(folder, 2) > now.getEpochSecond())
                .flatMap(folder -> entries(folder).stream())
                .filter(file -> file.toString().endsWith(".json"))
                .sorted(Comparator.comparing(Path::getFileName))
                .map(file -> new Copy(
                        StateFiles.read(file, Label.class),
                        file.resolveSibling(MoreFiles.getNameWithoutExtension(file))))
                .toList();
    }

    /** Removes the copies whose time is up, and those of an earlier state file, whose run numbers will come again. */
    public void removeExpired(Instant now) {
        List<Path> folders = entries(root);
        long latest = folders.isEmpty()
                ? 0
                : store.runs(Long.MAX_VALUE, 1).stream()
                        .mapToLong(Receipt::run)
                        .max()
                        .orElse(0);
        for (Path folder : folders) {
            if (number(folder, 1) >= 0 && (number(folder, 1) > latest || number(folder, 2) <= now.getEpochSecond())) {
                try {
                    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
                } catch (IOException e) {
                    LOG.log(System.Logger.Level.WARNING, "Cannot remove " + folder + ": " + FileFailure.reason(e));
                }
            }
        }
    }

    /** The file is delivered by now, so failing the run would only send it twice. */
    private static void label(Path bytes, Label label) {
        try {
            StateFiles.write(bytes.resolveSibling(bytes.getFileName() + ".json"), label);
        } catch (ConnectorException e) {
            LOG.log(System.Logger.Level.WARNING, label.path() + " was sent, and cannot be kept. " + e.getMessage());
        }
    }

    private static String sha256(FileStore.Content content, OutputStream out) throws IOException {
        HashingOutputStream hashing = new HashingOutputStream(Hashing.sha256(), out);
        content.writeTo(hashing);
        return hashing.hash().toString();
    }

    private static long number(Path folder, int group) {
        Matcher name = RUN_FOLDER.matcher(String.valueOf(folder.getFileName()));
        return name.matches() ? Long.parseLong(name.group(group)) : -1;
    }

    private static List<Path> entries(Path folder) {
        try {
            return Files.isDirectory(folder) ? MoreFiles.listFiles(folder) : List.of();
        } catch (IOException e) {
            throw FileFailure.reading(folder, e);
        }
    }
}
