package io.hcmconnect.engine.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file of keys or certificates. */
public final class PemFile {
    private static final int MAX_MEGABYTES = 4;

    private PemFile() {}

    /**
     * All that counts in it is ASCII, and dropping the rest undoes a byte order mark, UTF-16 and any code page alike.
     * Line ends that a JSON string has turned into {@code \n} are restored.
     */
    public static String read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(MAX_MEGABYTES << 20), StandardCharsets.ISO_8859_1);
            if (in.read() >= 0) {
                throw new IOException("it is larger than " + MAX_MEGABYTES + " MB");
            }
            return text.replaceAll("[^ -~\r\n]", "").replaceAll("(\\\\r)?\\\\n", "\n");
        }
    }
}
