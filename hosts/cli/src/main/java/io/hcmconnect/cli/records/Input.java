package io.hcmconnect.cli.records;

import io.hcmconnect.cli.Terminal;
import io.hcmconnect.engine.file.TextFile;
import java.nio.file.Path;

/** The text of a file that an argument names, where {@code -} is standard input. */
public record Input(String name, String text) {
    private static final int MAX_MEGABYTES = 32;

    public static Input read(String argument, Terminal terminal) {
        if (argument.equals("-")) {
            String name = "standard input";
            return new Input(name, TextFile.read(name, terminal.in(), MAX_MEGABYTES));
        }
        return new Input(argument, TextFile.read(Path.of(argument), MAX_MEGABYTES));
    }
}
