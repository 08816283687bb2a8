package io.hcmconnect.formats.output;

import io.hcmconnect.engine.table.TextEncoding;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Lines in a file's encoding. */
final class TextOutput {
    private final TextEncoding encoding;
    private final Charset charset;
    private final OutputStream out;
    private final boolean utf8;

    /** Some charsets, such as UTF-16, put a byte order mark before every text. A file has only the first. */
    private final int markLength;

    private boolean started;

    TextOutput(TextEncoding encoding, OutputStream out) {
        this.encoding = encoding;
        this.charset = encoding.charset();
        this.out = out;
        this.utf8 = charset.equals(StandardCharsets.UTF_8);
        this.markLength = 2 * "a".getBytes(charset).length - "aa".getBytes(charset).length;
    }

    Charset charset() {
        return charset;
    }

    /** Whether a reader gets this text back. Being encodable is not enough: Shift_JIS turns a yen sign into a backslash. */
    boolean canHold(String text) {
        return utf8 || new String(text.getBytes(charset), charset).equals(text);
    }

    /** The length of a text in bytes, once it is encoded. */
    int length(String text) {
        return text.isEmpty() ? 0 : text.getBytes(charset).length - markLength;
    }

    void write(String text) throws IOException {
        if (text.isEmpty()) {
            return;
        } else if (!started && encoding.byteOrderMark() && markLength == 0) {
            out.write("\uFEFF".getBytes(charset));
        }
        byte[] bytes = text.getBytes(charset);
        int skipped = started ? markLength : 0;
        out.write(bytes, skipped, bytes.length - skipped);
        started = true;
    }

    void endLine() throws IOException {
        write(encoding.lineEnding().text());
    }
}
