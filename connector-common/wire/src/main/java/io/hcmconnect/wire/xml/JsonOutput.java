package io.hcmconnect.wire.xml;

import com.fasterxml.jackson.core.JsonGenerator;
import io.hcmconnect.engine.json.JsonTrees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * The JSON of the record being written. Jackson spells the values, while the punctuation goes in ready-made, so that
 * what has been written can be taken back and put in another order.
 */
final class JsonOutput {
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

    JsonOutput() throws IOException {
        json = JsonTrees.FACTORY.createGenerator(bytes).setRootValueSeparator(null);
    }

    JsonGenerator json() {
        return json;
    }

    int position() {
        return bytes.length() + json.getOutputBuffered();
    }

    /** Takes back all from a position on. */
    byte[] cut(int from) throws IOException {
        json.flush();
        return bytes.cut(from);
    }

    void paste(byte[] written) throws IOException {
        json.flush();
        bytes.write(written);
    }
}
