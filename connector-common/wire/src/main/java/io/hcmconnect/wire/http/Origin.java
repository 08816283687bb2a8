package io.hcmconnect.wire.http;

import java.net.URI;
import java.util.Locale;
import java.util.Objects;

/** Whom a request goes to. Credentials may follow an address only within one origin. */
public record Origin(String scheme, String host, int port) {
    /** Letter case and a default port make no difference. */
    public static Origin of(URI address) {
        String scheme = Objects.toString(address.getScheme(), "").toLowerCase(Locale.ROOT);
        String host = Objects.toString(address.getHost(), "").toLowerCase(Locale.ROOT);
        return new Origin(scheme, host, address.getPort() < 0 ? defaultPort(scheme) : address.getPort());
    }

    public static boolean same(URI one, URI other) {
        return one.getHost() != null && of(one).equals(of(other));
    }

    private static int defaultPort(String scheme) {
        return scheme.equals("https") ? 443 : 80;
    }

    @Override
    public String toString() {
        return scheme + "://" + host + (port == defaultPort(scheme) ? "" : ":" + port);
    }
}
