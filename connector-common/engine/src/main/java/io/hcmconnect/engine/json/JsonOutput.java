package io.hcmconnect.engine.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * The JSON of the record being written. Jackson spells the values, while the punctuation goes in ready-made. That is
 * quicker, and what has been written can be taken back.
 */
public final class JsonOutput {
    private final Bytes bytes = new Bytes();
    private final JsonGenerator json;

    private static final class Bytes extends ByteArrayOutputStream {
        int length() {
            return count;
        }

        byte[] cut(int from) {
            byte[] tail = Arrays.copyOfRange(buf, from, count);
            count = from;
            return tail;
        }
    }

    public JsonOutput() throws IOException {
        json = JsonTrees.FACTORY.createGenerator(bytes).setRootValueSeparator(null);
    }

    /** What stands before a member's value: the mark, which is a brace or a comma, and the name. */
    public static SerializedString before(char mark, String name, boolean array) {
        String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(name));
        return new SerializedString(mark + "\"" + quoted + (array ? "\":[" : "\":"));
    }

    /** For single values and raw punctuation. */
    public JsonGenerator json() {
        return json;
    }

    public int position() {
        return bytes.length() + json.getOutputBuffered();
    }

    /** Takes back all from a position on. */
    public byte[] cut(int from) throws IOException {
        json.flush();
        return bytes.cut(from);
    }

    public void paste(byte[] written) throws IOException {
        json.flush();
        bytes.write(written);
    }
}
