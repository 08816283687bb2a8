package io.hcmconnect.spi;

/**
 * A connector's entry point. It has a public constructor without arguments, holds no state, and is shared by all
 * connections and threads.
 */
public interface Connector {
    /** Rises whenever this contract changes so that an archive must be rebuilt. */
    int SPI_VERSION = 1;

    Descriptor descriptor();

    /**
     * Checks the settings and sends nothing.
     *
     * @throws ConnectorException of kind {@code INVALID}, listing every wrong setting
     */
    Connection open(ConnectionContext context);
}
