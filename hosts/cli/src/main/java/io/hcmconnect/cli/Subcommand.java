package io.hcmconnect.cli;

import io.hcmconnect.spi.ConnectorException;

/** One of the commands, with its arguments already in its fields. */
public interface Subcommand {
    /** A failure is thrown, as a {@link ConnectorException}. */
    Exit run(Session session);
}
