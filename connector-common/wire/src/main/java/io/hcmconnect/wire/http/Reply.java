package io.hcmconnect.wire.http;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.limit.HeapLimit;
import io.hcmconnect.engine.limit.MeteredInput;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.SupportedFor;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.jspecify.annotations.Nullable;

/** A reply whose body is still arriving. */
@SupportedFor(CONNECTORS)
public final class Reply {

    private static final int GLANCE = 512;
    private static final Pattern WEB_PAGE = Pattern.compile("(<[?!][^>]*>\\s*)*<(!doctype html|html)");

    private final Request request;
    private final HttpResponse response;
    private final BufferedInputStream body;
    private @Nullable String beginning;

    Reply(Request request, HttpResponse response, InputStream body) {
        this.request = request;
        this.response = response;
        this.body = new BufferedInputStream(body);
    }

    public int status() {
        return response.getCode();
    }

    public boolean isSuccess() {
        return status() / 100 == 2;
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(response.getFirstHeader(name)).map(Header::getValue);
    }

    /** The server's clock, to the second. */
    public Optional<Instant> date() {
        return header("Date").map(DateUtils::parseStandardDate);
    }

    /** In lower case and without parameters; empty if the reply does not say. */
    public String mediaType() {
        return header("Content-Type").orElse("").split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    /** Whether the body is a web page, whatever it is labelled. Ask before reading the body. */
    public boolean isHtml() {
        String start = beginning();
        return WEB_PAGE.matcher(start).lookingAt()
                || (mediaType().equals("text/html") && start.startsWith("<") && !start.startsWith("<?xml"));
    }

    /** Whether the body starts like XML that is no web page. Ask before reading the body. */
    public boolean isXml() {
        return beginning().startsWith("<") && !isHtml();
    }

    /** Decompressed. A read throws a {@link ConnectorException} if it is cut off or stalls. It needs no closing. */
    public InputStream body() {
        beginning();
        return body;
    }

    /** The body of a success that is no web page. Otherwise throws {@link #failure()}. */
    public InputStream data() {
        if (!isSuccess() || isHtml()) {
            throw failure();
        }
        return body();
    }

    /** This reply, limited as a whole to what a WSDL, an XSD or OData metadata may take. Ask before reading the body. */
    public Reply asSchema() {
        return new Reply(request, response, new SchemaInput(body, request));
    }

    /** {@link #data()}, parsed as a whole. */
    public JsonNode json() throws IOException {
        return JsonTrees.mapper().readTree(whole(data()));
    }

    /** The whole body, of any status. */
    public byte[] bytes() throws IOException {
        return whole(body()).readAllBytes();
    }

    private InputStream whole(InputStream bytes) {
        return new MeteredInput(bytes, HeapLimit.TREE, "The reply to " + request);
    }

    /** The whole body, of any status, as UTF-8. */
    public String text() throws IOException {
        return new String(bytes(), UTF_8);
    }

    /** What to throw for a reply that holds neither data nor a fault of the vendor's. It quotes none of the body. */
    public ConnectorException failure() {
        int status = status();
        if (status / 100 == 3) {
            return failure(
                    Kind.UNAVAILABLE,
                    false,
                    "a redirect" + redirectTarget()
                            + ". Redirects are not followed: check the url, or whether the tenant is under maintenance");
        }
        return switch (status) {
            case 401 -> failure(Kind.AUTHENTICATION, false, "the credentials were refused. Check the auth settings");
            case 403 -> failure(Kind.PERMISSION, false, "access is not permitted. Check the account's permissions");
            case 404 -> failure(Kind.VERSION, false, "there is no such service at this address. Check the url");
            case 407 ->
                failure(Kind.NETWORK, false, "the proxy refused. Check http.proxyUsername and http.proxyPassword");
            case 408 -> failure(Kind.NETWORK, true, "the request took too long to arrive");
            case 429 -> failure(Kind.THROTTLED, true, "the service is throttling requests");
            default -> {
                if (status / 100 == 4) {
                    yield failure(Kind.REFUSED, false, "the request was refused");
                } else if (isHtml()) {
                    yield failure(
                            Kind.UNAVAILABLE,
                            true,
                            "an HTML page came in place of data. The tenant may be under maintenance, or the url may be that of its web site");
                }
                yield failure(
                        Kind.UNAVAILABLE,
                        true,
                        isSuccess()
                                ? "the reply does not hold the expected data"
                                : "the service is failing or unavailable");
            }
        };
    }

    private ConnectorException failure(Kind kind, boolean retryable, String meaning) {
        String code = "HTTP " + status();
        return new ConnectorException(kind, code + " from " + request + ": " + meaning + ".", code, retryable, null);
    }

    private String redirectTarget() {
        try {
            return header("Location")
                    .map(target -> " to " + Origin.of(request.uri().resolve(target)))
                    .orElse("");
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    /** How long the service asks to be left alone. A date counts from the server's own clock. */
    Optional<Duration> retryAfter() {
        return header("Retry-After")
                .map(String::strip)
                .flatMap(value -> value.matches("\\d{1,15}")
                        ? Optional.of(Duration.ofSeconds(Long.parseLong(value)))
                        : Optional.ofNullable(DateUtils.parseStandardDate(value))
                                .flatMap(until -> date().map(now ->
                                        until.isAfter(now) ? Duration.between(now, until) : Duration.ZERO)));
    }

    private String beginning() {
        if (beginning == null) {
            try {
                body.mark(GLANCE);
                String start = new String(body.readNBytes(GLANCE), UTF_8);
                body.reset();
                beginning = start.replace("\uFEFF", "").strip().toLowerCase(Locale.ROOT);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return beginning;
    }
}
