package io.hcmconnect.benchmarks.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;

/** A reply that is ready to send. */
public final class Page {
    private static final int SLICE = 64 << 10;

    private final String type;
    private final byte[] bytes;
    private final boolean gzipped;

    private Page(String type, byte[] bytes, boolean gzipped) {
        this.type = type;
        this.bytes = bytes;
        this.gzipped = gzipped;
    }

    static Page xml(byte[] bytes) {
        return new Page("text/xml;charset=UTF-8", bytes, false);
    }

    static Page xml(String text) {
        return xml(text.getBytes(UTF_8));
    }

    static Page json(byte[] bytes) {
        return new Page("application/json;charset=UTF-8", bytes, false);
    }

    Page gzipped() {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed, SLICE)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Page(type, packed.toByteArray(), true);
    }

    /** As they are sent; not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    void send(HttpExchange exchange) throws IOException {
        if (gzipped) {
            if (!Objects.toString(exchange.getRequestHeaders().getFirst("Accept-Encoding"))
                    .contains("gzip")) {
                throw new IllegalArgumentException("The client does not accept gzip.");
            }
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
        }
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(200, bytes.length);
        // The server copies whatever it is given into a buffer of that size.
        for (int from = 0; from < bytes.length; from += SLICE) {
            exchange.getResponseBody().write(bytes, from, Math.min(SLICE, bytes.length - from));
        }
    }
}
