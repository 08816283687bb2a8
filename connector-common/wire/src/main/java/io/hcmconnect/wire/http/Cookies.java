package io.hcmconnect.wire.http;

import io.hcmconnect.engine.settings.Secret;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.utils.DateUtils;

/** The cookies of one session with one service: what replies set, later requests send back. Thread-safe. */
public final class Cookies {
    private static final Pattern SET_COOKIE =
            Pattern.compile("(?s) *+(?<name>[!-~&&[^=;]]++) *+=(?<value>[ -~&&[^;]]*+)(?<attributes>(?:;.*)?)");
    private static final Pattern MAX_AGE = Pattern.compile("(?i); *max-age *= *(-?\\d++) *(?:;|$)");
    private static final Pattern EXPIRES = Pattern.compile("(?i); *expires=([^;]+)");

    /** A shorter value, such as a language or a route, names no session. */
    private static final int SHORTEST_SECRET = 12;

    private final Map<String, String> values = new LinkedHashMap<>();

    public synchronized void put(String name, Secret value) {
        values.put(name, value.reveal());
    }

    /** A value goes back exactly as it came (RFC 6265). The JDK's parser would cut it at a comma, and drop its quotes. */
    synchronized void accept(String setCookie) {
        Matcher cookie = SET_COOKIE.matcher(setCookie);
        if (!cookie.matches()) {
            System.getLogger(Cookies.class.getName()).log(System.Logger.Level.DEBUG, "Ignored a malformed cookie.");
        } else if (hasExpired(cookie.group("attributes"))) {
            values.remove(cookie.group("name"));
        } else {
            values.put(cookie.group("name"), cookie.group("value").strip());
        }
    }

    private static boolean hasExpired(String attributes) {
        Matcher maxAge = MAX_AGE.matcher(attributes);
        if (maxAge.find()) {
            return maxAge.group(1).matches("-\\d+|0+");
        }
        Matcher expires = EXPIRES.matcher(attributes);
        // Servers also spell the day 01-Jan-1970.
        Instant end = expires.find()
                ? DateUtils.parseStandardDate(expires.group(1).strip().replaceFirst("-(\\w{3})-(?=\\d{4})", " $1 "))
                : null;
        return end != null && end.isBefore(Instant.now());
    }

    synchronized List<Secret> secrets() {
        return values.values().stream()
                .filter(value -> value.length() >= SHORTEST_SECRET)
                .map(Secret::new)
                .toList();
    }

    synchronized Optional<String> header() {
        StringJoiner header = new StringJoiner("; ");
        values.forEach((name, value) -> header.add(name + "=" + value));
        return values.isEmpty() ? Optional.empty() : Optional.of(header.toString());
    }
}
