package io.hcmconnect.server.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.endpoint.EndpointProvider;
import io.hcmconnect.formats.input.TextFile;
import io.hcmconnect.formats.output.OutputFile;
import io.hcmconnect.formats.yaml.YamlParser;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Sorts a folder's YAML files into flows, connections and targets by their top-level keys. The last two may also be in
 * {@code connections/}. Each look sees the files as they are then, and reads only those that changed. Thread-safe.
 */
public final class FlowFolder {
    private static final Pattern YAML = Pattern.compile("(?i)([^.].*)\\.ya?ml");
    private static final String SET_UP = "connections";

    /** A file is one of the two, or neither if it is in the subfolder. */
    private record Sorted(Optional<FlowEntry> flow, Optional<FolderSnapshot.Kind> kind) {}

    private record Version(Path path, String stamp) {}

    private final Path path;
    private final Map<String, FolderSnapshot.Kind> demo = new HashMap<>();
    private final Object editing = new Object();
    private Map<Version, Sorted> known = Map.of();

    /** The demo's connections and endpoints count as set up once a flow in the folder reads from one of them. */
    public FlowFolder(Path path, List<String> demoConnections, Map<String, EndpointProvider.Kind> demoEndpoints) {
        this.path = path;
        demoConnections.forEach(name -> demo.put(name, FolderSnapshot.Kind.CONNECTION));
        demoEndpoints.forEach((name, kind) -> demo.put(
                name,
                switch (kind) {
                    case SERVICE -> FolderSnapshot.Kind.SERVICE;
                    case SFTP -> FolderSnapshot.Kind.SFTP;
                }));
    }

    public Path path() {
        return path;
    }

    /** Where a flow with this ID is saved. */
    public Path fileFor(String id) {
        if (!id.matches("[A-Za-z0-9][\\w.-]{0,99}")) {
            throw ConnectorException.invalid(
                    "A flow's ID has up to 100 letters, digits, dots, hyphens and underscores.");
        }
        return path.resolve(id + ".yaml");
    }

    /** Lets one caller at a time look at flow files and then change them. */
    public void edit(Runnable change) {
        synchronized (editing) {
            change.run();
        }
    }

    /** Replaces a flow's file in one step. */
    public static void write(Path file, String text) {
        try (OutputFile output = OutputFile.create(file)) {
            output.stream().write(text.getBytes(UTF_8));
            output.commit();
        } catch (IOException e) {
            throw FileFailure.writing(String.valueOf(file.getFileName()), e);
        }
    }

    public synchronized FolderSnapshot look() {
        Map<Version, Sorted> now = new LinkedHashMap<>();
        for (Path file : Stream.concat(list(path), list(path.resolve(SET_UP))).toList()) {
            Version version = new Version(file, stamp(file));
            now.put(version, Optional.ofNullable(known.get(version)).orElseGet(() -> sort(file)));
        }
        known = now;
        List<FlowEntry> flows =
                now.values().stream().flatMap(sorted -> sorted.flow().stream()).toList();
        Map<String, FolderSnapshot.Kind> setUp = new HashMap<>();
        now.forEach((version, sorted) -> sorted.kind()
                .ifPresent(kind ->
                        setUp.put(path.relativize(version.path()).toString().replace('\\', '/'), kind)));
        if (flows.stream().anyMatch(this::readsDemo)) {
            setUp.putAll(demo);
        }
        return new FolderSnapshot(
                flows.stream().map(flow -> unlessShared(flow, flows)).toList(), Map.copyOf(setUp));
    }

    /** Differs once the file has been changed or replaced. */
    static String stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.lastModifiedTime() + " " + attributes.size() + " " + attributes.fileKey() + " "
                    + Files.isReadable(file);
        } catch (IOException e) {
            return "";
        }
    }

    private boolean readsDemo(FlowEntry flow) {
        return flow.file()
                .flatMap(FlowFile::source)
                .flatMap(source -> source instanceof SourceSpec.File file
                        ? file.sftp()
                        : Optional.of(((SourceSpec.Connector) source).connection()))
                .filter(name -> name.text().startsWith(EndpointProvider.PREFIX))
                .isPresent();
    }

    /** Flows of one name would share a watermark, and each would miss what the other read. */
    private static FlowEntry unlessShared(FlowEntry flow, List<FlowEntry> all) {
        return all.stream()
                .filter(other -> !other.path().equals(flow.path())
                        && flow.file().isPresent()
                        && other.file().isPresent())
                .filter(other -> other.name().equals(flow.name()) || other.id().equals(flow.id()))
                .findFirst()
                .map(other -> flow.broken(other.label() + " has the same name. Give each flow its own."))
                .orElse(flow);
    }

    private Sorted sort(Path file) {
        String id = YAML.matcher(String.valueOf(file.getFileName())).replaceFirst("$1");
        Optional<FlowEntry> flow;
        try {
            String text = TextFile.read(file, 1);
            Optional<FolderSnapshot.Kind> kind = kind(text);
            if (kind.isPresent()) {
                return new Sorted(Optional.empty(), kind);
            }
            flow = Optional.of(
                    hasKey(text, "source|target")
                            ? FlowEntry.of(id, file, text)
                            : FlowEntry.unreadable(
                                    id, file, "A flow has a 'source' and a 'target', and this file has neither."));
        } catch (ConnectorException e) {
            flow = Optional.of(FlowEntry.unreadable(id, file, String.valueOf(e.getMessage())));
        }
        return new Sorted(flow.filter(any -> path.equals(file.getParent())), Optional.empty());
    }

    private static Optional<FolderSnapshot.Kind> kind(String text) {
        if (hasKey(text, "source|target")) {
            return Optional.empty();
        } else if (hasKey(text, "connector")) {
            return Optional.of(FolderSnapshot.Kind.CONNECTION);
        } else if (hasKey(text, "host")) {
            return Optional.of(FolderSnapshot.Kind.SFTP);
        }
        return hasKey(text, "url") ? Optional.of(FolderSnapshot.Kind.SERVICE) : Optional.empty();
    }

    /** In text that is not YAML, a key at the start of a line counts. */
    private static boolean hasKey(String text, String keys) {
        try {
            return YamlParser.parse("", text).entries().stream()
                    .anyMatch(entry -> entry.key().matches(keys));
        } catch (ConnectorException e) {
            return Pattern.compile("(?m)^(" + keys + ")\\s*:").matcher(text).find();
        }
    }

    private static Stream<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return Stream.empty();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files
                    .filter(file ->
                            YAML.matcher(String.valueOf(file.getFileName())).matches() && Files.isRegularFile(file))
                    .sorted()
                    .toList()
                    .stream();
        } catch (IOException e) {
            throw FileFailure.reading(folder, e);
        }
    }
}
