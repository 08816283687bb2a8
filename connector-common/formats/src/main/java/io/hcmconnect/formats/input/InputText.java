package io.hcmconnect.formats.input;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.file.UnicodeText;
import io.hcmconnect.engine.limit.HeapLimit;
import io.hcmconnect.engine.limit.MeteredInput;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** A file as characters, and the wording of what is wrong with it. */
final class InputText {
    private static final Place ENCODING = Place.option(InputSettings.ENCODING.name());
    private static final int HEAD_CHARACTERS = 256 << 10;
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final String name;
    private final ByteSource bytes;
    private final Optional<Charset> encoding;

    InputText(String name, ByteSource bytes, Settings settings) {
        this.name = name;
        this.bytes = bytes;
        this.encoding =
                settings.optional(InputSettings.ENCODING, Settings::text).map(InputText::charset);
    }

    static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw ConnectorException.invalid(
                    Code.BAD_VALUE,
                    ENCODING,
                    "'encoding' must be a name such as UTF-8, UTF-16LE or windows-1252, not '" + name + "'.");
        }
    }

    String name() {
        return name;
    }

    ByteSource source() {
        return bytes;
    }

    boolean isWorkbook() {
        try (InputStream in = bytes.open()) {
            return FileSignature.isZip(in.readNBytes(FileSignature.BYTES));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    Charset charset() {
        return encoding.orElse(StandardCharsets.UTF_8);
    }

    /** The bytes, which a reader must tell of each row that it has finished with. */
    MeteredInput bytes() throws IOException {
        return new MeteredInput(bytes.open(), HeapLimit.TREE, "A row of " + name);
    }

    BufferedReader decoded(InputStream in) throws IOException {
        BufferedReader reader = new BufferedReader(
                encoding.isPresent() ? new InputStreamReader(in, charset().newDecoder()) : UnicodeText.reader(in));
        try {
            reader.mark(1);
            if (reader.read() != BYTE_ORDER_MARK) {
                reader.reset();
            }
            return reader;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Enough of the start to hold a title and a header. */
    String head() {
        StringBuilder head = new StringBuilder();
        try (InputStream in = new BufferedInputStream(bytes.open())) {
            in.mark(FileSignature.BYTES);
            FileSignature.refuse(name, in.readNBytes(FileSignature.BYTES));
            in.reset();
            Reader reader = decoded(in);
            for (int next = reader.read(); next >= 0 && head.length() < HEAD_CHARACTERS; next = reader.read()) {
                head.append((char) next);
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        if (head.indexOf("-----BEGIN PGP ") == 0) {
            throw FileSignature.pgpMessage(name);
        }
        int nul = head.indexOf("\0");
        if (nul >= 0) {
            throw error(
                    Code.BAD_VALUE,
                    ENCODING,
                    head.substring(0, nul + 1).lines().count(),
                    "there is a NUL character, so this is not plain " + charset()
                            + " text. Save it as CSV in UTF-8, or set 'encoding' (to UTF-16LE, say).");
        }
        return head.toString();
    }

    /** Whether the last row is closed, by a line break or by the quote that ends its last cell. */
    boolean endsClosed(char separator) {
        boolean inRow = false;
        char last = '\n';
        try (Reader reader = decoded(bytes.open())) {
            char[] buffer = new char[8192];
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    last = buffer[i];
                    inRow = last != '\n' && last != '\r' && (inRow || (last > ' ' && last != separator));
                }
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return !inRow || last == '"';
    }

    ConnectorException error(long line, String what) {
        return error(Code.BAD_VALUE, Place.NONE, line, what);
    }

    /** @param place the setting that may mend it, if there is one */
    ConnectorException error(Code code, Place place, long line, String what) {
        // Line 0 stands for the columns that the settings name.
        return ConnectorException.invalid(code, place, (line == 0 ? name : name + ", line " + line) + ": " + what);
    }

    ConnectorException unreadable(IOException cause) {
        return cause instanceof CharacterCodingException
                ? ConnectorException.invalid(
                        Code.BAD_VALUE,
                        ENCODING,
                        "%s is not %s text. Save the file as UTF-8, or set 'encoding' (to windows-1252, say)."
                                .formatted(name, charset()))
                : FileFailure.badInput(name, cause);
    }
}
