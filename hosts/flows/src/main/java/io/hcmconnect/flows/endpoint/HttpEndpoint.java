package io.hcmconnect.flows.endpoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.Setting.Kind;
import io.hcmconnect.wire.auth.HttpAuth;
import io.hcmconnect.wire.http.Http;
import io.hcmconnect.wire.http.HttpSettings;
import io.hcmconnect.wire.http.Origin;
import io.hcmconnect.wire.http.Reply;
import io.hcmconnect.wire.http.ReplyHandler;
import io.hcmconnect.wire.http.Request;
import io.hcmconnect.wire.soap.SoapRequest;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A REST or SOAP service, or a webhook, with its credentials. */
public final class HttpEndpoint implements AutoCloseable {
    private static final Setting URL = Setting.required("url", Kind.URL, "The address. A flow's path goes below it.");
    static final List<Setting> SETTINGS = Stream.of(List.of(URL), HttpAuth.settingsWithWsSecurity(), HttpSettings.ALL)
            .flatMap(List::stream)
            .toList();

    private static final Pattern TOKEN = Pattern.compile("(?<![^/])(?:[^/]{13,}|(?=[^/]*\\d)[^/]{6,})");
    private static final String MASK = "********";
    private static final Pattern ESCAPING = Pattern.compile("(?i)(.*/)?(\\.|%2e){1,2}([/;].*)?|\\w+://.*");
    private static final CharMatcher SLASH = CharMatcher.is('/');

    private final Settings settings;
    private final URI base;
    private final Http http;
    private final HttpAuth auth;

    /** Sends nothing. */
    public HttpEndpoint(ConnectionContext context) {
        settings = Settings.of(SETTINGS, context);
        base = settings.url(URL);
        http = Http.open(settings);
        auth = new HttpAuth(settings, http, context.clock());
    }

    /**
     * An address at or below this endpoint's own, whose query it keeps.
     *
     * @param path already encoded, with any query; empty for the endpoint itself
     * @throws ConnectorException of kind {@code INVALID} if it would lead elsewhere
     */
    public URI address(String path) {

        String[] parts = path.split("\\?", 2);
        String below = SLASH.trimLeadingFrom(parts[0]);
        if (path.contains("#") || ESCAPING.matcher(below).matches()) {
            throw ConnectorException.invalid("a path must stay below the endpoint's url.");
        }
        String query = Stream.of(base.getRawQuery(), parts.length > 1 ? parts[1] : null)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("&"));
        try {
            return new URI(base.getScheme() + "://" + base.getRawAuthority()
                    + (below.isEmpty() ? base.getRawPath() : SLASH.trimTrailingFrom(base.getRawPath()) + "/" + below)
                    + (query.isEmpty() ? "" : "?" + query));
        } catch (URISyntaxException e) {
            throw ConnectorException.invalid("this is not a valid path: " + e.getReason() + ".");
        }
    }

    /**
     * The same for people. The endpoint's own part can hold a key, as a webhook's does. So its query's values are masked,
     * and each part of its path that is long, or has digits and is more than a version:
     * {@code /hooks/T0AB12CD34EF56GH} shows as {@code /hooks/********}.
     */
    public String shownAddress(String path) {
        URI base = settings.url(URL);
        URI whole = address(path);
        int ownPath = base.getRawPath().length();
        String ownQuery = Objects.requireNonNullElse(base.getRawQuery(), "");
        return Origin.of(whole)
                + TOKEN.matcher(base.getRawPath()).replaceAll(MASK)
                + whole.getRawPath()
                        .substring(Math.min(ownPath, whole.getRawPath().length()))
                + Optional.ofNullable(whole.getRawQuery())
                        .map(query -> "?" + ownQuery.replaceAll("([^&=]*=)?[^&]+", "$1" + MASK)
                                + query.substring(ownQuery.length()))
                        .orElse("");
    }

    /** A message with WS-Security, if this endpoint takes that. */
    public SoapRequest soapRequest() {
        return auth.soapRequest();
    }

    /**
     * As {@link Http#call}, signed in. A failure names only the origin, since the rest of the address can hold a secret
     * or a record's values, and the message is stored.
     */
    public <T> T call(Request request, ReplyHandler<T> handler) {
        return auth.call(request.concealing(base), handler);
    }

    /** Posts JSON to the endpoint itself, as to a webhook, for which a repeat does no harm. */
    public void tell(JsonNode news) {
        Request request = Request.post(
                address(""), "application/json", JsonTrees.write(news).bytes());
        call(request.safeToRepeat(true), reply -> {
            if (!reply.isSuccess()) {
                throw reply.failure();
            }
            return true;
        });
    }

    /** The status of a HEAD request to the endpoint itself, which changes nothing there. */
    int head(boolean withCredentials) {
        Request request = Request.of("HEAD", address("")).safeToRepeat(false).concealing(base);
        return withCredentials ? auth.call(request, Reply::status) : http.call(request, Reply::status);
    }

    /** The value of {@code auth.type}. */
    String authType() {
        return auth.type();
    }

    Optional<X509Certificate> serverCertificate() {
        return http.serverCertificate();
    }

    public int concurrency() {
        return http.concurrency();
    }

    public long requestCount() {
        return http.requestCount();
    }

    @Override
    public void close() {
        http.close();
    }
}
