package io.hcmconnect.wire.auth;

import io.hcmconnect.engine.settings.Secret;
import java.time.Duration;
import java.util.Optional;

/**
 * What signing in gave: an access token, or a session. It never prints.
 *
 * @param lifetime empty if it lasts until it is refused
 */
public record Grant<T>(T token, Optional<Duration> lifetime) {
    public static <T> Grant<T> lasting(T token, Duration lifetime) {
        return new Grant<>(token, Optional.of(lifetime));
    }

    public static <T> Grant<T> untilRefused(T token) {
        return new Grant<>(token, Optional.empty());
    }

    @Override
    public String toString() {
        return Secret.MASK;
    }
}
