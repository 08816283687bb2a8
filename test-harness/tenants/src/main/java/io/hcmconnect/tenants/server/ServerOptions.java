package io.hcmconnect.tenants.server;

import java.time.Duration;
import java.util.Collection;
import java.util.Set;

/**
 * How a tenant's server starts.
 *
 * @param port 0 for any free one
 * @param latency added to every request
 * @param gzip whether replies are compressed for clients that accept it
 */
public record ServerOptions(int port, Duration latency, boolean gzip, Set<NamedFault> faults) {
    public static final ServerOptions DEFAULT = new ServerOptions(0, Duration.ZERO, true, Set.of());

    public ServerOptions {
        faults = Set.copyOf(faults);
    }

    public ServerOptions withPort(int other) {
        return new ServerOptions(other, latency, gzip, faults);
    }

    public ServerOptions withLatency(Duration other) {
        return new ServerOptions(port, other, gzip, faults);
    }

    public ServerOptions withoutGzip() {
        return new ServerOptions(port, latency, false, faults);
    }

    public ServerOptions withFaults(Collection<NamedFault> others) {
        return new ServerOptions(port, latency, gzip, Set.copyOf(others));
    }
}
