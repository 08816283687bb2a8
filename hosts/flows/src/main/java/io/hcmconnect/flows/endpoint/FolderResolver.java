package io.hcmconnect.flows.endpoint;

import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.file.FileName;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.formats.connection.FlatSettings;
import io.hcmconnect.runtime.ConnectorHost;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Takes names as files, starting from one folder, and refuses none.
 *
 * @param provider serves the endpoints that have no file
 */
public record FolderResolver(Path folder, ConnectorHost host, EndpointProvider provider, Environment environment)
        implements ResourceResolver {
    /** Where the flows of a folder keep their state, unless the user says otherwise. */
    public static Path stateFile(Path folder) {
        return folder.resolve(".hcm").resolve("state.db");
    }

    @Override
    public TenantIdentity identity(String connection) {
        return host.identity(slashed(connection), folder);
    }

    @Override
    public Connection connection(String name) {
        return host.open(slashed(name), folder);
    }

    @Override
    public ConnectionContext endpoint(String name) {
        return name.startsWith(EndpointProvider.PREFIX) ? provider.endpoint(name) : endpoint(file(name), environment);
    }

    /** The settings in an endpoint's file. */
    public static ConnectionContext endpoint(Path file, Environment environment) {
        return new ConnectionContext(
                FlatSettings.read(file, environment),
                Objects.requireNonNull(file.toAbsolutePath().getParent()),
                Clock.systemUTC());
    }

    @Override
    public Path file(String path) {
        try {
            return FileName.resolve(folder, path);
        } catch (IllegalArgumentException e) {
            throw ConnectorException.invalid("this must be " + e.getMessage() + ".");
        }
    }

    @Override
    public boolean hasFlow(String name) {
        return !flowsNamed(folder, name).isEmpty();
    }

    /** The flow files of a folder that have a name. */
    public static List<Path> flowsNamed(Path folder, String name) {
        try (Stream<Path> files = Files.list(folder.toAbsolutePath())) {
            return files.filter(file -> file.toString().matches("(?is).*\\.ya?ml"))
                    .filter(file -> isNamed(file, name))
                    .toList();
        } catch (IOException e) {
            throw FileFailure.badInput(folder, e);
        }
    }

    public static boolean isNamed(Path file, String name) {
        try {
            return FlowFile.nameOf(file).equals(name);
        } catch (ConnectorException noFlow) {
            return false;
        }
    }

    private static String slashed(String name) {
        return name.replace('\\', '/');
    }
}
