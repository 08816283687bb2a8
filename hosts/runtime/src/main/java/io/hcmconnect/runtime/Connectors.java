package io.hcmconnect.runtime;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.runtime.archive.ConnectorArchive;
import io.hcmconnect.spi.Connector;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The connectors that a host has, by ID. An archive is loaded when first asked for. Thread-safe. */
public final class Connectors implements AutoCloseable {
    private final Map<String, ConnectorArchive> archives = new TreeMap<>();
    private final Map<String, Supplier<Connector>> byId = new TreeMap<>();

    private Connectors() {}

    /**
     * Takes every {@code *.zip} directly in the folders.
     *
     * @throws ConnectorException of kind {@code INVALID} if a folder or an archive is unusable, or two have one ID
     */
    public static Connectors in(List<Path> folders, Environment environment) {
        Connectors connectors = new Connectors();
        folders.stream().flatMap(folder -> zips(folder).stream()).distinct().forEach(zip -> {
            ConnectorArchive archive = ConnectorArchive.open(zip, environment);
            ConnectorArchive other = connectors.archives.put(archive.id(), archive);
            if (other != null) {
                throw ConnectorException.invalid("Two archives hold the connector '%s': %s and %s. Remove one."
                        .formatted(archive.id(), other.file(), zip));
            }
            connectors.byId.put(archive.id(), archive::connector);
        });
        return connectors;
    }

    /** Those that are registered as services, for a host whose users declare connectors as dependencies. */
    public static Connectors onClassPath(ClassLoader loader) {
        Connectors connectors = new Connectors();
        ServiceLoader.load(Connector.class, loader)
                .forEach(connector -> connectors.byId.put(connector.descriptor().id(), () -> connector));
        return connectors;
    }

    /** The folder that the system property {@code hcm.connectors} names, or else {@code connectors} beside a class's jar. */
    public static Path folderBeside(Class<?> host) {
        String named = System.getProperty("hcm.connectors");
        if (named != null) {
            return Path.of(named);
        }
        URI jar = URI.create(
                host.getProtectionDomain().getCodeSource().getLocation().toString());
        return Path.of(jar).resolveSibling("connectors");
    }

    private static List<Path> zips(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw ConnectorException.invalid(folder + " is not a folder of connector archives.");
        }
        try (Stream<Path> files = Files.list(folder.toRealPath())) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches("(?i)[^.].*\\.zip"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw FileFailure.badInput(folder, e);
        }
    }

    public Set<String> ids() {
        return Collections.unmodifiableSet(byId.keySet());
    }

    /** @throws ConnectorException of kind {@code INVALID}, with the nearest known ID, if there is no such connector */
    public Connector get(String id) {
        Supplier<Connector> connector = byId.get(id);
        if (connector == null) {
            throw ConnectorException.invalid("There is no connector '%s'.%s Installed: %s."
                    .formatted(id, Spelling.suggestion(id, ids()), byId.isEmpty() ? "none" : Spelling.list(ids())));
        }
        return connector.get();
    }

    /** Close their connections first. */
    @Override
    public void close() {
        archives.values().forEach(ConnectorArchive::close);
    }
}
