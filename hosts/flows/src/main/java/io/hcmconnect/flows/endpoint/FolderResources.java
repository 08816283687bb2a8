package io.hcmconnect.flows.endpoint;

import io.hcmconnect.engine.connection.Environment;
import io.hcmconnect.engine.connection.FlatSettings;
import io.hcmconnect.flows.demo.DemoEndpoints;
import io.hcmconnect.runtime.ConnectorHost;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;

/**
 * Takes names as files, starting from one folder, and refuses none.
 *
 * @param demo serves {@code demo:rest} and {@code demo:sftp}
 */
public record FolderResources(Path folder, ConnectorHost host, DemoEndpoints demo, Environment environment)
        implements Resources {
    /** Where the flows of a folder keep their state, unless the user says otherwise. */
    public static Path stateFile(Path folder) {
        return folder.resolve(".hcm").resolve("state.db");
    }

    @Override
    public String identity(String connection) {
        return host.identity(connection, folder);
    }

    @Override
    public Connection connection(String name) {
        return host.open(name, folder);
    }

    @Override
    public ConnectionContext endpoint(String name) {
        if (name.startsWith(DemoEndpoints.PREFIX)) {
            return demo.endpoint(name);
        }
        Path file = file(name);
        return new ConnectionContext(
                FlatSettings.read(file, environment),
                Objects.requireNonNull(file.toAbsolutePath().getParent()),
                Clock.systemUTC());
    }

    @Override
    public Path file(String path) {
        try {
            return folder.resolve(path);
        } catch (InvalidPathException e) {
            throw ConnectorException.invalid("This is not a file's name: " + e.getReason() + ".");
        }
    }
}
