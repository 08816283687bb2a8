package io.hcmconnect.tenants.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A request as it arrived.
 *
 * @param uri the path and query, still encoded
 * @param headers looked up in any letter case
 */
@SuppressWarnings("ArrayRecordComponent") // Bodies are parsed as bytes, and requests are never compared.
public record Request(String method, URI uri, Map<String, List<String>> headers, byte[] body) {
    /** The decoded path. */
    public String path() {
        return uri.getPath();
    }

    public Optional<String> header(String name) {
        return headers.getOrDefault(name, List.of()).stream().findFirst();
    }

    /** The credentials of an {@code Authorization} header with this scheme, such as {@code Bearer}. */
    public Optional<String> authorization(String scheme) {
        return header("Authorization")
                .filter(value -> value.regionMatches(true, 0, scheme + " ", 0, scheme.length() + 1))
                .map(value -> value.substring(scheme.length() + 1).strip());
    }

    /** The decoded {@code user:password} of HTTP Basic. */
    public Optional<String> basicCredentials() {
        try {
            return authorization("Basic")
                    .map(value -> new String(Base64.getDecoder().decode(value), UTF_8));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    /** The query parameters, decoded once, with {@code +} as a space. One without a value maps to the empty text. */
    public Map<String, String> query() {
        return decode(Objects.requireNonNullElse(uri.getRawQuery(), ""));
    }

    /** The fields of a form post. */
    public Map<String, String> form() {
        return decode(text());
    }

    public String text() {
        return new String(body, UTF_8);
    }

    /** Whether the decoded path, the decoded query or the body has this text. */
    public boolean contains(String text) {
        return path().contains(text)
                || (uri.getQuery() != null && uri.getQuery().contains(text))
                || text().contains(text);
    }

    @Override
    public String toString() {
        return method + " " + uri;
    }

    private static Map<String, String> decode(String encoded) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String pair : encoded.split("&")) {
            if (!pair.isEmpty()) {
                String[] parts = pair.split("=", 2);
                values.put(
                        URLDecoder.decode(parts[0], UTF_8),
                        parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return values;
    }
}
