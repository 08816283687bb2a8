package io.hcmconnect.engine.table;

import io.hcmconnect.spi.Json;
import java.io.IOException;

/** One format's way to spell records. */
interface Encoder extends AutoCloseable {
    void write(Json record) throws IOException;

    default void finish() throws IOException {}

    @Override
    default void close() {}
}
