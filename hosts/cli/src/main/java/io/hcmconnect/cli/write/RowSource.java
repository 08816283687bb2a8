package io.hcmconnect.cli.write;

import io.hcmconnect.cli.Terminal;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.input.ByteSource;
import io.hcmconnect.engine.spill.TempFiles;
import io.hcmconnect.spi.ConnectorException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The bytes of {@code --input}. What can be read only once, such as a pipe, is kept in a private temporary file. */
final class RowSource implements ByteSource, AutoCloseable {
    private final String name;
    private final Optional<Path> file;
    private final @Nullable FileChannel copy;

    private RowSource(String name, Optional<Path> file, @Nullable FileChannel copy) {
        this.name = name;
        this.file = file;
        this.copy = copy;
    }

    /** @param argument a file, or {@code -} for standard input */
    static RowSource of(String argument, Terminal terminal) {
        boolean piped = argument.equals("-");
        Path path = Path.of(argument);
        if (!piped && Files.isRegularFile(path)) {
            return new RowSource(argument, Optional.of(path), null);
        }
        FileChannel copy = TempFiles.open();
        RowSource source = new RowSource(piped ? "standard input" : argument, Optional.empty(), copy);
        try (InputStream in = piped ? terminal.in() : Files.newInputStream(path)) {
            in.transferTo(Channels.newOutputStream(copy));
            return source;
        } catch (IOException e) {
            source.close();
            throw ConnectorException.invalid("Cannot read %s: %s.".formatted(source.name, FileFailure.reason(e)));
        }
    }

    String name() {
        return name;
    }

    /** Absent for a pipe. */
    Optional<Path> file() {
        return file;
    }

    @Override
    public InputStream open() throws IOException {
        if (copy == null) {
            return Files.newInputStream(file.orElseThrow());
        }
        return new FilterInputStream(Channels.newInputStream(copy.position(0))) {
            @Override
            public void close() {
                // The copy serves the next reading too.
            }
        };
    }

    @Override
    public void close() {
        try {
            if (copy != null) {
                copy.close();
            }
        } catch (IOException e) {
            throw TempFiles.failure(e);
        }
    }
}
