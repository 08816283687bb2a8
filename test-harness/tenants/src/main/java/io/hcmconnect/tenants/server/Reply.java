package io.hcmconnect.tenants.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A reply, whose body is written as it is sent. A body that throws drops the connection. */
public record Reply(int status, List<Map.Entry<String, String>> headers, Body body) {
    public static final String XML = "text/xml;charset=UTF-8";
    public static final String JSON = "application/json;charset=UTF-8";
    public static final String HTML = "text/html;charset=UTF-8";
    public static final String TEXT = "text/plain;charset=UTF-8";

    static final Body NO_BODY = out -> {};

    private static final DateTimeFormatter HTTP_DATE =
            DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US);

    /** Writes to a buffered stream, which the server closes. */
    @FunctionalInterface
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    public static Reply empty(int status) {
        return new Reply(status, List.of(), NO_BODY);
    }

    public static Reply of(int status, String contentType, String body) {
        return of(status, contentType, body.getBytes(UTF_8));
    }

    public static Reply of(int status, String contentType, byte[] body) {
        return streamed(status, contentType, out -> out.write(body));
    }

    public static Reply streamed(int status, String contentType, Body body) {
        return new Reply(status, List.of(Map.entry("Content-Type", contentType)), body);
    }

    /** Sets {@code Date}, which is otherwise real time. */
    public Reply sentAt(Instant now) {
        return withHeader("Date", HTTP_DATE.format(now.atOffset(ZoneOffset.UTC)));
    }

    /** Adds a header; one of the same name stays. */
    public Reply withHeader(String name, String value) {
        return new Reply(
                status,
                Stream.concat(headers.stream(), Stream.of(Map.entry(name, value)))
                        .toList(),
                body);
    }
}
