package io.hcmconnect.server.folder;

import com.google.common.collect.Comparators;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.formats.output.OutputFile;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files in {@code in/} and {@code out/}, as people put and fetch them. Paths are as a flow would write them. */
public final class DataFiles {
    private static final Pattern UNFIT_NAME = Pattern.compile("[\\p{Cc}<>:\"|?*]");

    /** A file or a folder. */
    public record Entry(String name, boolean folder, long size, Instant modified) {}

    private final RestrictedResolver resolver;
    private final List<Path> ownFolders;

    /** @param state any path beside the state file */
    public DataFiles(RestrictedResolver resolver, Path state) {
        this.resolver = resolver;
        this.ownFolders = Stream.concat(
                        Stream.of("", "keys", "connections", "settings", ".hcm")
                                .map(resolver.folder().path()::resolve),
                        Stream.of(state.toAbsolutePath().resolveSibling("")))
                .toList();
    }

    /**
     * A page of a folder, newest first. Hidden files, such as those that are being written, are left out.
     *
     * @param folder such as {@code out} or {@code out/payroll}
     * @param search a part of the name, in any letter case
     */
    public List<Entry> list(String folder, String search, int offset, int limit) {
        Path path = RestrictedResolver.DATA_FOLDERS.contains(folder + "/") ? root(folder + "/") : inside(folder);
        if (!Files.isDirectory(path)) {
            return List.of();
        }
        String wanted = search.toLowerCase(Locale.ROOT);
        Comparator<Entry> order = Comparator.comparing(Entry::folder)
                .thenComparing(Entry::modified)
                .reversed()
                .thenComparing(Entry::name);
        try (Stream<Path> files = Files.list(path)) {
            return files
                    .flatMap(file -> entry(file).stream())
                    .filter(entry -> !entry.name().startsWith(".")
                            && entry.name().toLowerCase(Locale.ROOT).contains(wanted))
                    .collect(Comparators.least(offset + limit, order))
                    .stream()
                    .skip(offset)
                    .toList();
        } catch (IOException e) {
            throw FileFailure.reading(folder, e);
        }
    }

    /** Opens a file in {@code out/}. */
    public FileChannel open(String path) {
        Path file = below("out/", path);
        if (!Files.isRegularFile(file)) {
            throw RefusedException.notFound("file", path);
        }
        try {
            return FileChannel.open(file);
        } catch (IOException e) {
            throw FileFailure.reading(path, e);
        }
    }

    /**
     * Puts a file in {@code in/}. No flow sees it before it is whole.
     *
     * @param content writes the bytes, or throws
     */
    public void put(String path, boolean replace, Consumer<OutputStream> content) {
        if (UNFIT_NAME.matcher(path).find()) {
            throw ConnectorException.invalid("A file's name cannot hold control characters or any of < > : \" | ? *");
        }
        Path file = below("in/", path);
        requireRoom(path, file, replace);
        try {
            Files.createDirectories(file.getParent());
        } catch (IOException e) {
            throw FileFailure.writing(path, e);
        }
        try (OutputFile output = OutputFile.create(file)) {
            content.accept(output.stream());
            synchronized (this) {
                requireRoom(path, file, replace);
                output.commit();
            }
        }
    }

    /** The file that is there may not have been read yet. */
    private static void requireRoom(String path, Path file, boolean replace) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !(replace && Files.isRegularFile(file))) {
            throw new RefusedException(
                    RefusedException.Reason.CONFLICT, path + " is there already. Replace it, or choose another name.");
        }
    }

    private Path below(String folder, String path) {
        if (!path.startsWith(folder)) {
            throw ConnectorException.invalid("Name a file in %s, such as %sstaff.csv.".formatted(folder, folder));
        }
        return inside(path);
    }

    /** The folder itself may be a link, but no link in it may lead out of it. */
    private Path inside(String path) {
        if (!RestrictedResolver.isDataPath(path)) {
            throw ConnectorException.invalid(
                    "Name a path below in/ or out/, with no part that is empty or starts with a dot.");
        }
        Path file = resolver.file(path);
        Path root = root(path);
        Path existing = Stream.iterate(file.toAbsolutePath(), Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        try {
            if (Files.exists(root) && !existing.toRealPath().startsWith(root.toRealPath())) {
                throw new RefusedException(RefusedException.Reason.NOT_ALLOWED, path + " leads out of its folder.");
            }
        } catch (IOException e) {
            throw FileFailure.reading(path, e);
        }
        return file;
    }

    /** A link, or the option that places the state, can put the server's own files below it. */
    private Path root(String path) {
        String name = path.substring(0, path.indexOf('/'));
        Path root = resolver.folder().path().resolve(name);
        try {
            for (Path own : ownFolders) {
                if (Files.exists(root) && Files.exists(own) && own.toRealPath().startsWith(root.toRealPath())) {
                    throw new RefusedException(
                            RefusedException.Reason.NOT_ALLOWED,
                            name + "/ holds the server's settings or state. Give it a folder of its own.");
                }
            }
        } catch (IOException e) {
            throw FileFailure.reading(path, e);
        }
        return root;
    }

    /** Nothing if it has gone since it was listed, or is a link. */
    private static Optional<Entry> entry(Path file) {
        try {
            return Optional.of(Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS))
                    .filter(found -> found.isRegularFile() || found.isDirectory())
                    .map(found -> new Entry(
                            String.valueOf(file.getFileName()),
                            found.isDirectory(),
                            found.size(),
                            found.lastModifiedTime().toInstant()));
        } catch (IOException gone) {
            return Optional.empty();
        }
    }
}
