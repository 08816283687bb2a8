package io.hcmconnect.runtime;

import io.hcmconnect.formats.connection.ConnectionFile;
import io.hcmconnect.spi.ConnectorException;

/** Serves the connection names that start with one prefix, such as {@code demo:}, in place of files. */
public interface ConnectionProvider extends AutoCloseable {
    /** What the names of this provider's connections start with, including the colon. */
    String prefix();

    /**
     * @param name what follows the prefix
     * @throws ConnectorException of kind {@code INVALID} if it has no such connection
     */
    ConnectionFile resolve(String name);

    /** Stops whatever it started for its connections. */
    @Override
    default void close() {}
}
