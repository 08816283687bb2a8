package io.hcmconnect.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.ByteStreams;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.limit.HeapLimit;
import io.hcmconnect.server.input.JsonFields;
import io.hcmconnect.server.input.WholeNumber;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** A request and its answer, for one thread, which blocks. A broken connection is an {@link UncheckedIOException}. */
public final class HttpCall {
    private static final int MAX_MEGABYTES = 4;

    private final Request request;
    private final Response response;
    private final boolean behindProxy;
    private Optional<JsonFields> fieldsRead = Optional.empty();

    /** @param behindProxy whether a proxy that is trusted has ended TLS, and names the client */
    public HttpCall(Request request, Response response, boolean behindProxy) {
        this.request = request;
        this.response = response;
        this.behindProxy = behindProxy;
    }

    public String method() {
        return request.getMethod();
    }

    /** Decoded, and without dot segments. */
    public String path() {
        return Objects.requireNonNullElse(request.getHttpURI().getDecodedPath(), "");
    }

    /** Whether the client can tell a cut connection from the end of a body of unknown length. In HTTP/1.0 it cannot. */
    public boolean takesChunks() {
        return request.getConnectionMetaData().getHttpVersion().getVersion() > HttpVersion.HTTP_1_0.getVersion();
    }

    public boolean isSecure() {
        return behindProxy || request.isSecure();
    }

    /** The client's address. Of those that a proxy lists, only the last is its own word. */
    public String address() {
        List<String> forwarded = request.getHeaders().getCSV("X-Forwarded-For", false);
        return behindProxy && !forwarded.isEmpty()
                ? forwarded.get(forwarded.size() - 1)
                : Request.getRemoteAddr(request);
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeaders().get(name));
    }

    public Optional<String> cookie(String name) {
        return Request.getCookies(request).stream()
                .filter(cookie -> cookie.getName().equals(name))
                .map(HttpCookie::getValue)
                .findFirst();
    }

    /** A parameter of the query string. A blank one is absent. */
    public Optional<String> parameter(String name) {
        try {
            return Optional.ofNullable(Request.extractQueryParameters(request).getValue(name))
                    .filter(value -> !value.isBlank());
        } catch (RuntimeException e) {
            throw new HttpFailure(400, "The query string is not well encoded.");
        }
    }

    public String required(String name) {
        return parameter(name).orElseThrow(() -> new HttpFailure(400, "The parameter '" + name + "' is missing."));
    }

    public long number(String name, long min, long max, long otherwise) {
        return parameter(name)
                .map(text -> WholeNumber.parse(name, text, min, max))
                .orElse(otherwise);
    }

    public int limit() {
        return (int) number("limit", 1, 1000, 50);
    }

    /** The request's body. It can be read once. */
    public byte[] bytes() {
        return bytes(MAX_MEGABYTES << 20);
    }

    /** A JSON object with no other keys than these. No body is an empty one. */
    public JsonFields body(String... keys) {
        return body(Math.min(MAX_MEGABYTES << 20, HeapLimit.TREE.bytes()), keys);
    }

    public JsonFields body(int maxBytes, String... keys) {
        byte[] bytes = bytes(maxBytes);
        if (bytes.length > 0 && !header("Content-Type").orElse("").matches("(?i)application/json\\s*(;.*)?")) {
            throw new HttpFailure(415, "Send JSON, with the header 'Content-Type: application/json'.");
        }
        fieldsRead = Optional.of(JsonFields.of(bytes.length == 0 ? JsonTrees.object() : parse(bytes), keys));
        return fieldsRead.orElseThrow();
    }

    /** The JSON body, once it has been read. */
    public Optional<JsonFields> fieldsRead() {
        return fieldsRead;
    }

    /** Passes the body on as it comes. If this throws, only a part has been written. */
    public void copyBody(OutputStream out, long max) {
        try {
            if (request.getLength() <= max
                    && ByteStreams.limit(Content.Source.asInputStream(request), max + 1)
                                    .transferTo(out)
                            <= max) {
                return;
            }
        } catch (IOException e) {
            throw new HttpFailure(
                    400, "The file did not arrive whole, or could not be stored: " + FileFailure.reason(e) + ".");
        }
        throw new HttpFailure(413, "The file is larger than " + (max >> 20) + " MB.");
    }

    /** The parser's own message quotes the body, which may hold a password. */
    private static JsonNode parse(byte[] bytes) {
        try {
            return JsonTrees.mapper()
                    .reader()
                    .with(
                            DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                            DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
                    .readTree(bytes);
        } catch (IOException | NumberFormatException e) {
            throw new HttpFailure(400, "The body is not well-formed JSON, or has a key twice.");
        }
    }

    private byte[] bytes(int max) {
        try {
            if (request.getLength() <= max) {
                byte[] bytes = Content.Source.asInputStream(request).readNBytes(max + 1);
                if (bytes.length <= max) {
                    return bytes;
                }
            }
        } catch (IOException e) {
            throw new HttpFailure(400, "The request did not arrive whole.");
        }
        throw new HttpFailure(413, "The request is larger than " + (max >> 10) + " KB.");
    }

    public void setHeader(String name, String value) {
        response.getHeaders().put(name, value);
    }

    public void answer(Object body) {
        answer(200, body);
    }

    /** @param body a record, which {@link ApiJson} writes */
    public void answer(int status, Object body) {
        answer(status, "application/json", ApiJson.write(body).bytes());
    }

    public void answer(int status, String type, byte[] body) {
        response.setStatus(status);
        setHeader("Content-Type", type);
        write(true, body);
    }

    /** Has the browser save the bytes under a name, and never show them. */
    public void answerDownload(String name, FileChannel content) throws IOException {
        long size = content.size();
        response.setStatus(200);
        setHeader("Content-Type", "application/octet-stream");
        setHeader("Content-Length", String.valueOf(size));
        setHeader(
                "Content-Disposition",
                "attachment; filename*=UTF-8''"
                        + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A"));
        ByteStreams.limit(Channels.newInputStream(content), size).transferTo(Content.Sink.asOutputStream(response));
        write(true, new byte[0]);
    }

    public int status() {
        return response.getStatus();
    }

    public void answerEmpty(int status) {
        response.setStatus(status);
        write(true, new byte[0]);
    }

    /** Sends a part of the answer's body. */
    public void write(boolean last, byte[] bytes) {
        try {
            if (!response.isCommitted() && !request.consumeAvailable()) {
                setHeader("Connection", "close");
            }
            Content.Sink.write(response, last, ByteBuffer.wrap(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether the status has been sent. */
    public boolean isAnswering() {
        return response.isCommitted();
    }
}
