package io.hcmconnect.benchmarks.peers;

import java.io.InputStream;
import java.io.OutputStream;

/** Turns one page into a JSON line for each record. */
@FunctionalInterface
public interface Decoder {
    void decode(InputStream page, OutputStream lines) throws Exception;
}
