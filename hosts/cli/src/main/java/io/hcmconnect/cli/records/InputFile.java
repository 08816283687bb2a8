package io.hcmconnect.cli.records;

import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.formats.input.ByteSource;
import io.hcmconnect.formats.input.StreamCopy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The bytes of {@code --input} or of a list. What is decrypted, or can be read only once, is kept in a private temporary file. */
public final class InputFile implements ByteSource, AutoCloseable {
    private final String name;
    private final Optional<Path> file;
    private final @Nullable StreamCopy copy;

    private InputFile(String name, Optional<Path> file, @Nullable StreamCopy copy) {
        this.name = name;
        this.file = file;
        this.copy = copy;
    }

    /** @param argument a file, or {@code -} for standard input */
    public static InputFile of(String argument, Optional<PgpReader> pgp, Terminal terminal) {
        InputFile given = of(argument, terminal);
        return pgp.map(keys -> {
                    try (given) {
                        return new InputFile(given.name, given.file, keys.plainCopy(given.name, given));
                    }
                })
                .orElse(given);
    }

    private static InputFile of(String argument, Terminal terminal) {
        boolean piped = argument.equals("-");
        Path path = Path.of(argument);
        if (!piped && Files.isRegularFile(path)) {
            return new InputFile(argument, Optional.of(path), null);
        }
        String name = InputArgument.nameOf(argument);
        try (InputStream in = piped ? terminal.in() : Files.newInputStream(path)) {
            return new InputFile(name, Optional.empty(), new StreamCopy(in));
        } catch (IOException e) {
            throw FileFailure.badInput(name, e);
        }
    }

    public String name() {
        return name;
    }

    /** Absent for a pipe. */
    public Optional<Path> file() {
        return file;
    }

    @Override
    public InputStream open() throws IOException {
        return copy == null ? Files.newInputStream(file.orElseThrow()) : copy.open();
    }

    @Override
    public void close() {
        if (copy != null) {
            copy.close();
        }
    }
}
