package io.hcmconnect.wire.xml;

import io.hcmconnect.engine.json.JsonOutput;
import java.io.IOException;
import java.util.Arrays;
import javax.xml.stream.XMLStreamReader;

/** The text of the elements that are open, the innermost last, so that no string need be made of it. */
final class OpenText {
    private char[] characters = new char[256];
    private int length;

    int length() {
        return length;
    }

    void append(XMLStreamReader stax) {
        int count = stax.getTextLength();
        makeRoom(count);
        System.arraycopy(stax.getTextCharacters(), stax.getTextStart(), characters, length, count);
        length += count;
    }

    void append(String text) {
        makeRoom(text.length());
        text.getChars(0, text.length(), characters, length);
        length += text.length();
    }

    void drop(int from) {
        length = from;
    }

    boolean isBlank(int from) {
        for (int i = from; i < length; i++) {
            if (characters[i] > ' ') {
                return false;
            }
        }
        return true;
    }

    /** Drops a last line that is only indentation. */
    void dropIndentation(int from) {
        int end = length;
        while (end > from && (characters[end - 1] == ' ' || characters[end - 1] == '\t')) {
            end--;
        }
        if (end < length && end > from && characters[end - 1] == '\n') {
            length = end - 1;
        }
    }

    String string(int from) {
        return new String(characters, from, length - from);
    }

    void write(int from, JsonOutput out) throws IOException {
        out.string(characters, from, length - from);
    }

    private void makeRoom(int count) {
        if (length + count > characters.length) {
            characters = Arrays.copyOf(characters, Math.max(length + count, characters.length * 3 / 2));
        }
    }
}
