package io.hcmconnect.formats.input;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.file.UnicodeText;
import io.hcmconnect.engine.limit.HeapLimit;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a person wrote: UTF-8, or whatever its byte order mark says. */
public final class TextFile {
    private TextFile() {}

    /** @throws ConnectorException of kind {@code INVALID} if it cannot be read, or is larger than the limit */
    public static String read(Path file, int maxMegabytes) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in, maxMegabytes);
        } catch (IOException e) {
            throw FileFailure.badInput(file, e);
        }
    }

    /** The same for a stream, which is left open. */
    public static String read(String name, InputStream in, int maxMegabytes) {
        String text;
        try {
            byte[] bytes = in.readNBytes(Math.min(maxMegabytes << 20, HeapLimit.TEXT.bytes()));
            FileSignature.refuse(name, bytes);
            if (in.read() >= 0) {
                boolean smallHeap = bytes.length < maxMegabytes << 20;
                throw unreadable(
                        name, "it is larger than " + (smallHeap ? HeapLimit.TEXT.limit() : maxMegabytes + " MB"));
            }
            text = UnicodeText.of(bytes);
        } catch (IOException e) {
            throw FileFailure.badInput(name, e);
        }
        if (text.contains("\0")) {
            throw unreadable(name, "it is not UTF-8 text; save it as UTF-8");
        }
        return text;
    }

    private static ConnectorException unreadable(String name, String reason) {
        return ConnectorException.invalid("Cannot read %s: %s.".formatted(name, reason));
    }
}
