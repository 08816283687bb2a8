package io.hcmconnect.engine.spill;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.spi.ConnectorException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Scratch files that only their owner can read, and that do not outlive the process. */
public final class TempFiles {
    private TempFiles() {}

    /** An empty file to read and write. It is gone once the channel is closed. */
    public static FileChannel open() {
        try {
            return FileChannel.open(
                    Files.createTempFile("hcm-", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Reads a file from its start. Closing the stream leaves the file open, so that it can be read again. */
    public static InputStream fromStart(FileChannel file) throws IOException {
        return new FilterInputStream(Channels.newInputStream(file.position(0))) {
            @Override
            public void close() {
                // Closing the channel would delete the file.
            }
        };
    }

    /** What to throw when such a file fails. */
    public static ConnectorException failure(IOException cause) {
        if (Thread.currentThread().isInterrupted()) {
            return new ConnectorException(ConnectorException.Kind.INTERRUPTED, "Interrupted.", cause);
        }
        return new ConnectorException(
                ConnectorException.Kind.STORAGE,
                "Cannot use a temporary file in " + System.getProperty("java.io.tmpdir") + ": "
                        + FileFailure.reason(cause) + ". Make room there, or set java.io.tmpdir to another folder.",
                cause);
    }

    static void write(FileChannel file, ByteBuffer bytes, long position) throws IOException {
        long next = position;
        while (bytes.hasRemaining()) {
            next += file.write(bytes, next);
        }
    }

    public static void close(@Nullable FileChannel file) {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
