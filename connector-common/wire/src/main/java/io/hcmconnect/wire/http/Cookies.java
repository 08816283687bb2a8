package io.hcmconnect.wire.http;

import io.hcmconnect.engine.settings.Secret;
import java.net.HttpCookie;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The cookies of one session with one service: what replies set, later requests send back. Thread-safe. */
public final class Cookies {
    private final Map<String, String> values = new LinkedHashMap<>();

    public synchronized void put(String name, Secret value) {
        values.put(name, value.reveal());
    }

    synchronized void accept(String setCookie) {
        try {
            for (HttpCookie cookie : HttpCookie.parse(setCookie)) {
                if (cookie.getMaxAge() == 0) {
                    values.remove(cookie.getName());
                } else {
                    values.put(cookie.getName(), cookie.getValue());
                }
            }
        } catch (IllegalArgumentException e) {
            System.getLogger(Cookies.class.getName()).log(System.Logger.Level.DEBUG, "Ignored a malformed cookie.");
        }
    }

    synchronized Optional<String> header() {
        StringJoiner header = new StringJoiner("; ");
        values.forEach((name, value) -> header.add(name + "=" + value));
        return values.isEmpty() ? Optional.empty() : Optional.of(header.toString());
    }
}
