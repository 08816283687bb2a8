package io.hcmconnect.formats.input;

import io.hcmconnect.engine.spill.TempFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.function.Consumer;

/** Lets what can be read only once, such as a pipe, be read again from a private temporary file. */
public final class StreamCopy implements ByteSource, AutoCloseable {
    private final FileChannel copy = TempFiles.open();

    private StreamCopy() {}

    /** A copy of all that is written to the stream. If the writer fails, nothing is kept. */
    public static StreamCopy filledBy(Consumer<OutputStream> writer) {
        StreamCopy filled = new StreamCopy();
        try {
            writer.accept(Channels.newOutputStream(filled.copy));
            return filled;
        } catch (RuntimeException e) {
            filled.close();
            throw e;
        }
    }

    /** Reads the stream to its end, and leaves it open. */
    public StreamCopy(InputStream in) throws IOException {
        try {
            in.transferTo(Channels.newOutputStream(copy));
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** One reading at a time. */
    @Override
    public InputStream open() throws IOException {
        return TempFiles.fromStart(copy);
    }

    @Override
    public void close() {
        TempFiles.close(copy);
    }
}
