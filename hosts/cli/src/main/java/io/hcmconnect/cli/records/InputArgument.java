package io.hcmconnect.cli.records;

import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.formats.input.TextFile;
import io.hcmconnect.formats.input.ValueList;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The text of a file that an argument names, where {@code -} is standard input. */
public record InputArgument(String name, String text) {
    private static final int MAX_MEGABYTES = 32;

    /** The values of a list, in text or in a workbook. */
    public static List<String> values(String argument, DecryptOptions keys, Terminal terminal, Set<String> headings) {
        Optional<PgpReader> pgp = keys.reader(terminal);
        try {
            if (pgp.isEmpty()) {
                // Without a copy, an endless pipe meets the limit and does not fill the disk.
                try (InputStream file = argument.equals("-") ? null : Files.newInputStream(Path.of(argument))) {
                    return ValueList.read(
                            nameOf(argument), file == null ? terminal.in() : file, MAX_MEGABYTES, headings);
                }
            }
            try (InputFile file = InputFile.of(argument, pgp, terminal);
                    InputStream in = file.open()) {
                return ValueList.read(file.name(), in, MAX_MEGABYTES, headings);
            }
        } catch (IOException e) {
            throw FileFailure.badInput(nameOf(argument), e);
        }
    }

    static String nameOf(String argument) {
        return argument.equals("-") ? "standard input" : argument;
    }

    public static InputArgument read(String argument, Terminal terminal) {
        if (argument.equals("-")) {
            String name = nameOf(argument);
            return new InputArgument(name, TextFile.read(name, terminal.in(), MAX_MEGABYTES));
        }
        return new InputArgument(argument, TextFile.read(Path.of(argument), MAX_MEGABYTES));
    }
}
