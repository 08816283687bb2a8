package io.hcmconnect.wire.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.engine.limit.HeapLimit;
import io.hcmconnect.wire.io.BulkInput;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The bytes on their way to the parser. A parser gives up at an illegal character, so each is replaced here by its
 * {@linkplain XmlText stand-in}. A parser also holds a whole text in memory, so the size limit is kept here too.
 */
final class XmlInput extends BulkInput {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;
    /** Longer than any sequence that has to be seen whole. */
    private static final int LOOK_AHEAD = 24;

    /** In bytes. The parser cannot step back over a character of the declaration that came in two pieces. */
    private static final int WIDEST_CHARACTER = 4;

    private static final Pattern REFERENCE = Pattern.compile("&#(?:x0*([0-9a-fA-F]{1,6})|0*([0-9]{1,7}));");

    private enum Section {
        /** The parser is still finding the encoding. It gets a few bytes at a time, so that it takes no more than it needs. */
        DECLARATION,
        /** The whole of a document whose characters are wider than a byte. It goes to the parser as it is. */
        WIDE,
        MARKUP,
        CDATA,
        COMMENT
    }

    private final InputStream source;
    private final byte[] buffer = new byte[32 << 10];
    private final AttributeLimit attributes = new AttributeLimit();
    private int position;
    /** Bytes before this have been looked at, and can go out as they are. */
    private int checked;

    private int end;
    private boolean exhausted;
    private byte beforeBuffer;
    private Section section = Section.DECLARATION;
    private ByteBuffer replacement = ByteBuffer.allocate(0);
    private int replacedLength;
    private boolean hasStandIns;
    private long allowance = HeapLimit.TEXT.bytes();

    XmlInput(InputStream source) {
        this.source = source;
    }

    /** Takes the encoding that the parser has found. Nothing is replaced before this. */
    void encodedAs(String encoding) {
        section = encoding.startsWith("UTF-16") || encoding.startsWith("UTF-32") ? Section.WIDE : Section.MARKUP;
    }

    /** Whether anything has been replaced so far. Until then no text needs searching. */
    boolean hasStandIns() {
        return hasStandIns;
    }

    /** False if the parser's buffer, and the thousand bytes after it, have been checked already. */
    boolean mayReplaceSoon() {
        return checked - position < 1000;
    }

    /** Starts the count toward the size limit afresh. */
    void renewAllowance() {
        allowance = HeapLimit.TEXT.bytes();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (allowance < 0) {
            throw HeapLimit.TEXT.exceededBy("A record in the reply");
        }
        if (position == checked && !replacement.hasRemaining()) {
            position += replacedLength;
            checked = position;
            replacedLength = 0;
            fill();
            check();
        }
        int count;
        if (position < checked) {
            count = Math.min(length, checked - position);
            System.arraycopy(buffer, position, into, offset, count);
            attributes.check(into, offset, offset + count);
            position += count;
        } else if (replacement.hasRemaining()) {
            count = Math.min(length, replacement.remaining());
            replacement.get(into, offset, count);
        } else {
            return -1;
        }
        allowance -= count;
        return count;
    }

    private void fill() throws IOException {
        if (exhausted || end - position > LOOK_AHEAD) {
            return;
        }
        beforeBuffer = position > 0 ? buffer[position - 1] : beforeBuffer;
        System.arraycopy(buffer, position, buffer, 0, end - position);
        end -= position;
        position = 0;
        while (!exhausted && end <= LOOK_AHEAD) {
            int count = source.read(buffer, end, buffer.length - end);
            exhausted = count < 0;
            end += Math.max(count, 0);
        }
    }

    /** Moves {@code checked} as far as it can go: to the next illegal character, or near the end of the buffer. */
    private void check() {
        if (section == Section.DECLARATION || section == Section.WIDE) {
            checked = section == Section.WIDE ? end : Math.min(position + WIDEST_CHARACTER, end);
            return;
        }
        int stop = exhausted ? end : end - LOOK_AHEAD;
        int at = position;
        while (at < stop) {
            if (section == Section.MARKUP) {
                at = skipPlain(at, stop);
            }
            if (at < stop) {
                int length = inspect(at);
                if (length == 0) {
                    break;
                }
                at += length;
            }
        }
        checked = at;
    }

    /** Passes, sixteen at a time, the bytes that are ASCII but not a control, {@code !} or {@code &}. */
    private int skipPlain(int from, int stop) {
        int at = from;
        for (; at < stop - 2 * Long.BYTES; at += 2 * Long.BYTES) {
            long first = suspects((long) WORDS.get(buffer, at));
            long second = suspects((long) WORDS.get(buffer, at + Long.BYTES));
            if ((first | second) != 0) {
                return at
                        + (first != 0
                                        ? Long.numberOfTrailingZeros(first)
                                        : Long.SIZE + Long.numberOfTrailingZeros(second))
                                / Byte.SIZE;
            }
        }
        return at;
    }

    /** Sets the high bit of the first byte that is not plain, and of none before it. */
    private static long suspects(long word) {
        // Flipping the lowest bit swaps the space with '!', so that one subtraction finds '!' and the controls.
        return (((word ^ ONES) - ONES * '!') | ((word ^ (ONES * '&')) - ONES)) & HIGH_BITS;
    }

    /** How many bytes from here are in order; 0 if a replacement has been prepared. */
    private int inspect(int at) {
        int first = buffer[at] & 0xFF;
        if (first < ' ') {
            return XmlText.isLegal(first) ? 1 : replace(first, 1);
        } else if (first == 0xEF && (startsWith(at + 1, "\u00BF\u00BE") || startsWith(at + 1, "\u00BF\u00BF"))) {
            return replace(0xFFFF, 3);
        } else if (section != Section.MARKUP) {
            if (startsWith(at, section == Section.CDATA ? "]]>" : "-->")) {
                section = Section.MARKUP;
            }
        } else if (first == '&' && startsWith(at, "&#")) {
            return inspectReference(at);
        } else if (first == '!' && (at > 0 ? buffer[at - 1] : beforeBuffer) == '<') {
            if (startsWith(at, "![CDATA[")) {
                section = Section.CDATA;
            } else if (startsWith(at, "!--")) {
                section = Section.COMMENT;
                return 3;
            }
        }
        return 1;
    }

    private int inspectReference(int at) {
        Matcher reference =
                REFERENCE.matcher(new String(buffer, at, Math.min(LOOK_AHEAD, end - at), StandardCharsets.ISO_8859_1));
        if (!reference.lookingAt()) {
            return 1;
        }
        int character = reference.group(1) != null
                ? Integer.parseInt(reference.group(1), 16)
                : Integer.parseInt(reference.group(2));
        return XmlText.isLegal(character) ? reference.end() : replace(character, reference.end());
    }

    /** The stand-in goes as a character reference, which means the same in every encoding. */
    private int replace(int illegal, int length) {
        String reference = "&#" + XmlText.standIn(illegal) + ";";
        String text = section == Section.CDATA ? "]]>" + reference + "<![CDATA[" : reference;
        replacement = ByteBuffer.wrap(text.getBytes(UTF_8));
        replacedLength = length;
        hasStandIns = true;
        return 0;
    }

    private boolean startsWith(int at, String bytes) {
        for (int i = 0; i < bytes.length(); i++) {
            if (at + i >= end || (buffer[at + i] & 0xFF) != bytes.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
