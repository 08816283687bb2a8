package io.hcmconnect.flows.endpoint;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.formats.output.OutputFile;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The local files that a host allows. */
final class LocalFiles implements FileStore {
    private static final String VERSION = "size,lastModifiedTime";

    private final ResourceResolver resources;
    private @Nullable Path lastFolder;

    LocalFiles(ResourceResolver resources) {
        this.resources = resources;
    }

    @Override
    public void check(String path) {
        resources.file(path);
    }

    @Override
    public Optional<String> whyNotWritable(String path) {
        Path file = resources.file(path).toAbsolutePath();
        if (Files.isDirectory(file)) {
            return Optional.of("it is a folder");
        }
        // A write makes the folders that are missing.
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .filter(folder -> !Files.isDirectory(folder) || !Files.isWritable(folder))
                .map(folder -> folder.getFileName() + " is not a folder that this account may write to");
    }

    @Override
    public void get(String path, OutputStream out) {
        try {
            Path file = resources.file(path);
            Map<String, Object> before = Files.readAttributes(file, VERSION);
            Files.copy(file, out);
            if (Files.isRegularFile(file) && !before.equals(Files.readAttributes(file, VERSION))) {
                throw FileStore.stillBeingWritten(path);
            }
        } catch (IOException e) {
            throw FileFailure.reading(path, e);
        }
    }

    @Override
    public boolean has(String draftPath) {
        return Files.exists(Path.of(draftPath));
    }

    @Override
    public Draft put(String path, boolean overwrite, Content content) {
        Path file = resources.file(path);
        LocalDraft draft = new LocalDraft(file, overwrite, create(file));
        try {
            draft.refuseExisting();
            content.writeTo(draft.output().stream());
            return draft;
        } catch (IOException e) {
            draft.close();
            throw FileFailure.writing(file, e);
        } catch (RuntimeException | Error e) {
            draft.close();
            throw e;
        }
    }

    @Override
    public List<Listed> list(String folder) {
        // A host confines files, so it is asked for one in the folder.
        Path place = resources.file(folder + "x").toAbsolutePath().resolveSibling("");
        List<Listed> files = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(place, Files::isRegularFile)) {
            for (Path file : entries) {
                try {
                    files.add(new Listed(
                            String.valueOf(file.getFileName()),
                            Files.size(file),
                            Files.getLastModifiedTime(file).toInstant()));
                } catch (NoSuchFileException ignored) {
                    // An upload has just been given its real name.
                }
            }
            return files;
        } catch (IOException e) {
            throw FileFailure.reading(place, e);
        }
    }

    @Override
    public boolean exists(String path) {
        return Files.isRegularFile(resources.file(path));
    }

    @Override
    public void move(String from, String to) {
        Path target = resources.file(to).toAbsolutePath();
        try {
            Files.createDirectories(target.resolveSibling(""));
            Files.move(resources.file(from), target);
        } catch (IOException e) {
            throw new ConnectorException(
                    ConnectorException.Kind.STORAGE,
                    "Cannot move %s to %s: %s.".formatted(from, to, FileFailure.reason(e)),
                    e);
        }
    }

    private OutputFile create(Path file) {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw FileFailure.writing(file, e);
        }
        boolean tidied = folder.equals(lastFolder);
        lastFolder = folder;
        return tidied ? OutputFile.createAnother(file) : OutputFile.create(file);
    }

    private record LocalDraft(Path file, boolean overwrite, OutputFile output) implements Draft {
        void refuseExisting() {
            if (!overwrite && Files.isRegularFile(file)) {
                throw FileStore.taken(file);
            }
        }

        @Override
        public Optional<String> temporaryPath() {
            return output.draft().map(Path::toString);
        }

        @Override
        public Optional<String> path() {
            return Optional.of(file.toAbsolutePath().toString());
        }

        @Override
        public void commit() {
            refuseExisting();
            output.commit();
        }

        @Override
        public void close() {
            output.close();
        }
    }
}
