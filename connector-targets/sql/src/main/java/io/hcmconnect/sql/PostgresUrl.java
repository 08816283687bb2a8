package io.hcmconnect.sql;

import io.hcmconnect.engine.settings.Loopback;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGProperty;

/**
 * A JDBC URL, taken apart. The driver gets only the address, and the rest as properties, because it logs and quotes a URL
 * that it dislikes, with any password in it.
 *
 * @param hosts each with its port, if that is given
 */
record PostgresUrl(List<String> hosts, String database, Map<String, String> parameters) {
    static final String PREFIX = "jdbc:postgresql:";

    private static final Pattern URL = Pattern.compile(PREFIX + "//([^/?]+)/([^/?&;=@:]*)(?:\\?(.*))?");
    private static final Pattern HOST = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(:[1-9]\\d{0,4})?");

    static PostgresUrl parse(String text) {
        Matcher url = URL.matcher(text);
        if (!url.matches() || !Stream.of(url.group(1).split(",", -1)).allMatch(HOST.asMatchPredicate())) {
            throw SqlConnector.badUrl("look like jdbc:postgresql://HOST:PORT/DATABASE. The user and the password go in"
                    + " auth.username and auth.password");
        }
        Map<String, String> parameters = new HashMap<>();
        for (String parameter : Objects.requireNonNullElse(url.group(3), "").split("&")) {
            String[] parts = parameter.split("=", 2);
            if (PGProperty.forName(parts[0]) != null) {
                parameters.put(parts[0], parts.length == 1 ? "" : decode(parts[1]));
            } else if (!parameter.isEmpty()) {
                // The driver would ignore a misspelt sslmode. The name is not shown, as it may be half of a password.
                throw SqlConnector.badUrl(
                        "have only parameters that PostgreSQL's driver knows. Write & in a value as %26");
            }
        }
        return new PostgresUrl(List.of(url.group(1).split(",")), decode(url.group(2)), parameters);
    }

    /** What says whose tables a URL leads to. A new password or timeout must not make them another target. */
    static String identity(String text) {
        if (!text.startsWith(PREFIX)) {
            return text;
        }
        PostgresUrl url = parse(text);
        return url.address() + " " + url.parameters().getOrDefault(PGProperty.CURRENT_SCHEMA.getName(), "");
    }

    /** A JDBC URL without parameters. */
    String address() {
        return PREFIX + "//"
                + hosts.stream()
                        .map(host -> host.toLowerCase(Locale.ROOT).replaceFirst(":5432$", ""))
                        .collect(Collectors.joining(","))
                + "/" + URLEncoder.encode(database, StandardCharsets.UTF_8);
    }

    boolean isLoopback() {
        return hosts.stream().allMatch(host -> Loopback.isHost(host.replaceFirst(":\\d+$", "")));
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw SqlConnector.badUrl("spell a percent sign as %25");
        }
    }

    @Override
    public String toString() {
        return address();
    }
}
