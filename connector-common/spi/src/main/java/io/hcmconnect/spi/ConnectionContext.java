package io.hcmconnect.spi;

import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeSet;

/**
 * What the host gives a connector to open a connection.
 *
 * @param settings as the user wrote them, with nested keys joined by dots ({@code auth.type})
 * @param directory where relative file names in the settings start
 */
public record ConnectionContext(Map<String, String> settings, Path directory, Clock clock) {
    public ConnectionContext {
        settings = Map.copyOf(settings);
    }

    public static ConnectionContext of(Map<String, String> settings) {
        return new ConnectionContext(settings, Path.of(""), Clock.system(ZoneId.systemDefault()));
    }

    public ConnectionContext withClock(Clock newClock) {
        return new ConnectionContext(settings, directory, newClock);
    }

    /** Leaves out the values: any of them may be a secret. */
    @Override
    public String toString() {
        return "ConnectionContext" + new TreeSet<>(settings.keySet());
    }
}
