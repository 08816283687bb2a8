package io.hcmconnect.server.monitor;

import io.hcmconnect.engine.file.FileFailure;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Appends lines to a file, which it opens for each, so that it can be rotated by moving it away. Thread-safe. */
public final class LogFile implements Consumer<String> {
    private static final System.Logger LOG = System.getLogger(LogFile.class.getName());

    private final Path file;
    private boolean failing;

    /** @throws io.hcmconnect.spi.ConnectorException if it cannot be written */
    public LogFile(Path file) {
        this.file = file;
        try {
            append("");
        } catch (IOException e) {
            throw FileFailure.writing(file, e);
        }
    }

    /** A full disk stops no run, and is warned of once. */
    @Override
    public synchronized void accept(String line) {
        try {
            append(line + "\n");
            failing = false;
        } catch (IOException e) {
            if (!failing) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        FileFailure.writing(file, e).getMessage());
            }
            failing = true;
        }
    }

    /** Not through a channel, which would refuse the thread of a run that was interrupted. */
    private void append(String text) throws IOException {
        try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }
}
