package io.hcmconnect.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * The JSON of the record being written. Punctuation and plain ASCII go in as they are, and Jackson spells all other text.
 * That is quicker than a generator, and what has been written can be taken back.
 */
public final class JsonOutput {
    private final JsonGenerator escaper;
    private byte[] bytes = new byte[256];
    private int length;

    public JsonOutput() throws IOException {
        OutputStream appender = new OutputStream() {
            @Override
            public void write(int one) {
                raw((char) one);
            }

            @Override
            public void write(byte[] escaped, int from, int count) {
                raw(escaped, from, count);
            }
        };
        escaper = JsonTrees.FACTORY.createGenerator(appender).setRootValueSeparator(null);
    }

    /** What stands before a member's value: the mark, which is a brace or a comma, and the name. */
    public static byte[] before(char mark, String name, boolean array) {
        String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(name));
        return (mark + "\"" + quoted + (array ? "\":[" : "\":")).getBytes(UTF_8);
    }

    public void raw(char ascii) {
        makeRoom(1);
        bytes[length++] = (byte) ascii;
    }

    /** For punctuation, numbers, booleans and null. */
    public void raw(String ascii) {
        makeRoom(ascii.length());
        for (int i = 0; i < ascii.length(); i++) {
            bytes[length + i] = (byte) ascii.charAt(i);
        }
        length += ascii.length();
    }

    public void raw(char[] ascii, int from, int count) {
        makeRoom(count);
        for (int i = 0; i < count; i++) {
            bytes[length + i] = (byte) ascii[from + i];
        }
        length += count;
    }

    public void raw(byte[] json) {
        raw(json, 0, json.length);
    }

    private void raw(byte[] json, int from, int count) {
        makeRoom(count);
        System.arraycopy(json, from, bytes, length, count);
        length += count;
    }

    public void string(String text) throws IOException {
        string(text.toCharArray(), 0, text.length());
    }

    public void string(char[] text, int from, int count) throws IOException {
        makeRoom(count + 2);
        byte[] into = bytes;
        int start = length + 1;
        for (int i = 0; i < count; i++) {
            char character = text[from + i];
            if (character < ' ' || character > '~' || character == '"' || character == '\\') {
                escaper.writeString(text, from, count);
                escaper.flush();
                return;
            }
            into[start + i] = (byte) character;
        }
        into[start - 1] = '"';
        into[start + count] = '"';
        length = start + count + 1;
    }

    public int position() {
        return length;
    }

    /** Takes back all from a position on. */
    public byte[] cut(int from) {
        byte[] tail = Arrays.copyOfRange(bytes, from, length);
        length = from;
        return tail;
    }

    private void makeRoom(int count) {
        if (count > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + count, bytes.length * 2));
        }
    }
}
