package io.hcmconnect.wire.http;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;
import static io.hcmconnect.spi.SupportedFor.Audience.NOBODY;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.SupportedFor;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.jspecify.annotations.Nullable;

/** One HTTP request. Immutable. It prints without its query string, headers and body. */
@SupportedFor(CONNECTORS)
public final class Request {
    private static final int SHORTEST_KEY = 12;

    private static final Pattern SEPARATOR = Pattern.compile("[/?&=]");

    private static final Pattern CREDENTIAL_HEADER = Pattern.compile("(?i)auth|token|key|secret|pass|signature");

    private final String method;
    private final URI uri;
    private final Map<String, String> headers;
    private final byte @Nullable [] body;
    private final Supplier<RetryPolicy> retryPolicy;
    private final @Nullable Cookies cookies;
    private final Privacy privacy;

    /** What messages must leave out, besides the query string and the credentials in headers. */
    private record Privacy(boolean path, List<Secret> secrets) {}

    private Request(
            String method,
            URI uri,
            Map<String, String> headers,
            byte @Nullable [] body,
            Supplier<RetryPolicy> retryPolicy,
            @Nullable Cookies cookies,
            Privacy privacy) {
        this.method = method;
        this.uri = uri;
        this.headers = headers;
        this.body = body;
        this.retryPolicy = retryPolicy;
        this.cookies = cookies;
        this.privacy = privacy;
    }

    /** Only a GET starts out {@linkplain #safeToRepeat(boolean) safe to repeat}. */
    public static Request of(String method, URI uri) {
        return new Request(
                        method, uri, Map.of(), null, () -> RetryPolicy.IF_NOT_SENT, null, new Privacy(false, List.of()))
                .safeToRepeat(method.equals("GET"));
    }

    public static Request get(URI uri) {
        return of("GET", uri);
    }

    public static Request post(URI uri, String contentType, byte[] body) {
        return of("POST", uri).body(contentType, body);
    }

    /** A POST of form fields. */
    public static Request form(URI uri, Map<String, String> fields) {
        StringJoiner form = new StringJoiner("&");
        fields.forEach((name, value) -> form.add(encode(name) + "=" + encode(value)));
        List<Secret> secrets = Stream.of("assertion", "refresh_token")
                .filter(fields::containsKey)
                .map(name -> new Secret(fields.getOrDefault(name, "")))
                .toList();
        return post(uri, "application/x-www-form-urlencoded", form.toString().getBytes(UTF_8))
                .carrying(secrets);
    }

    /** Percent-encodes one path segment, or one name or value of a query string. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Takes over the array. */
    public Request body(String contentType, byte[] bytes) {
        return new Request(method, uri, headers, bytes, retryPolicy, cookies, privacy)
                .header("Content-Type", contentType);
    }

    /** Sets a header, in place of any of that name. */
    public Request header(String name, String value) {
        Map<String, String> more = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        more.putAll(headers);
        more.put(name, checked(name, value));
        return new Request(method, uri, more, body, retryPolicy, cookies, privacy);
    }

    public Request bearer(Secret token) {
        return header("Authorization", "Bearer " + token.reveal());
    }

    public Request basic(String username, Secret password) {
        byte[] pair = (username + ":" + password.reveal()).getBytes(UTF_8);
        return header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
    }

    /**
     * Sends the cookies that the session has now, and keeps there those that the reply sets. So a repeat is the same
     * request: a cookie from a spoilt reply may be useless without the rest of it.
     */
    @SupportedFor(NOBODY)
    public Request cookies(Cookies session) {
        Request keeping = new Request(method, uri, headers, body, retryPolicy, session, privacy);
        return session.header().map(value -> keeping.header("Cookie", value)).orElse(keeping);
    }

    /**
     * Says whether it does no harm for the service to get this request twice. One that is not safe, such as a write or
     * the advance of a cursor, is repeated only after a {@link NotSentException}.
     */
    public Request safeToRepeat(boolean safe) {
        return retryPolicy(safe ? RetryPolicy.ALWAYS : RetryPolicy.IF_NOT_SENT);
    }

    public Request retryPolicy(RetryPolicy when) {
        return new Request(method, uri, headers, body, () -> when, cookies, privacy);
    }

    /** Safe to repeat until the condition holds: for a reply that is passed on while it arrives. */
    public Request retriesUnless(BooleanSupplier passedOn) {
        return new Request(
                method,
                uri,
                headers,
                body,
                () -> passedOn.getAsBoolean() ? RetryPolicy.IF_NOT_SENT : RetryPolicy.ALWAYS,
                cookies,
                privacy);
    }

    /** Names secrets in its address or body, which are masked if a failure quotes them. */
    public Request carrying(List<Secret> secrets) {
        List<Secret> all =
                Stream.concat(privacy.secrets().stream(), secrets.stream()).toList();
        return new Request(method, uri, headers, body, retryPolicy, cookies, new Privacy(privacy.path(), all));
    }

    /** Prints without its path too: for one that holds a secret, as a webhook's does, or a record's values. */
    public Request withPrivatePath() {
        return new Request(method, uri, headers, body, retryPolicy, cookies, new Privacy(true, privacy.secrets()));
    }

    /** For an address from the settings, which may hold a key. Each long part of its path or query counts as one. */
    public Request concealing(URI address) {
        List<Secret> keys = SEPARATOR
                .splitAsStream(address.getPath() + "?" + address.getQuery())
                .filter(part -> part.length() >= SHORTEST_KEY)
                .map(Secret::new)
                .toList();
        return withPrivatePath().carrying(keys);
    }

    public URI uri() {
        return uri;
    }

    /** The method and the whole address, for a plan. */
    public String line() {
        return method + " " + uri;
    }

    RetryPolicy retryPolicy() {
        return retryPolicy.get();
    }

    Origin origin() {
        return Origin.of(uri);
    }

    List<Secret> secrets() {
        List<Secret> secrets = new ArrayList<>(privacy.secrets());
        headers.forEach((name, value) -> {
            if (CREDENTIAL_HEADER.matcher(name).find()) {
                secrets.add(new Secret(value.replaceFirst("^(Basic|Bearer) ", "")));
            }
        });
        if (cookies != null) {
            secrets.addAll(cookies.secrets());
        }
        return secrets;
    }

    void keepCookie(String setCookie) {
        if (cookies != null) {
            cookies.accept(setCookie);
        }
    }

    HttpUriRequestBase toMessage() {
        HttpUriRequestBase message = new HttpUriRequestBase(method, uri);
        message.setHeader("Accept-Encoding", "gzip");
        headers.forEach(message::setHeader);
        if (body != null) {
            message.setEntity(new ByteArrayEntity(body, null));
        }
        return message;
    }

    private static String checked(String name, String value) {
        if (value.chars().anyMatch(character -> character < ' ' || character > '~')) {
            throw ConnectorException.invalid(
                    "The header " + name + " cannot carry a line break, a control character or text outside ASCII.");
        }
        return value;
    }

    @Override
    public String toString() {
        return method + " " + origin() + (privacy.path() ? "" : uri.getRawPath());
    }
}
