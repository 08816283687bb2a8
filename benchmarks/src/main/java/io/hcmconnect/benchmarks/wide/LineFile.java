package io.hcmconnect.benchmarks.wide;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Takes the records of an interface that hands them over one by one, so that it ends with a file as the others do. */
final class LineFile implements Closeable {
    private final OutputStream out;

    LineFile(Path file) throws IOException {
        out = new BufferedOutputStream(Files.newOutputStream(file), 64 << 10);
    }

    void add(byte[] line) {
        try {
            out.write(line);
            out.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
