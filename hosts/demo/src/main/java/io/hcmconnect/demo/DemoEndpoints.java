package io.hcmconnect.demo;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hcmconnect.flows.endpoint.EndpointProvider;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Serves {@code demo:rest}, {@code demo:sftp} and two PGP keys. Each starts on first use, and tells what arrives. Thread-safe. */
public final class DemoEndpoints implements EndpointProvider, AutoCloseable {
    private static final String REST = PREFIX + "rest";
    private static final String SFTP = PREFIX + "sftp";

    private final Consumer<String> arrivals;
    private final String secret = UUID.randomUUID().toString();
    private @Nullable HttpServer rest;
    private @Nullable DemoSftp sftp;
    private volatile @Nullable DemoKeys keys;

    /** @param arrivals is told each request and file, as lines of text, on the servers' threads */
    public DemoEndpoints(Consumer<String> arrivals) {
        this.arrivals = arrivals;
    }

    @Override
    public Map<String, Kind> names() {
        return Map.of(REST, Kind.SERVICE, SFTP, Kind.SFTP);
    }

    /** @throws ConnectorException of kind {@code INVALID} for any other name */
    @Override
    public synchronized ConnectionContext endpoint(String name) {
        try {
            return ConnectionContext.of(
                    switch (name) {
                        case REST -> restSettings();
                        case SFTP -> {
                            sftp = sftp != null
                                    ? sftp
                                    : new DemoSftp(
                                            secret,
                                            arrivals,
                                            file -> Optional.ofNullable(keys).flatMap(made -> made.open(file)));
                            yield sftp.settings();
                        }
                        case DemoKeys.OURS, DemoKeys.VENDORS -> {
                            DemoKeys made = Objects.requireNonNullElseGet(keys, DemoKeys::new);
                            keys = made;
                            yield made.settings(name).settings();
                        }
                        default ->
                            throw ConnectorException.invalid("The demo endpoints are %s and %s.".formatted(REST, SFTP));
                    });
        } catch (IOException e) {
            throw new ConnectorException(ConnectorException.Kind.NETWORK, "Cannot start " + name + ".", e);
        }
    }

    @Override
    public synchronized void close() {
        if (rest != null) {
            rest.stop(0);
        }
        if (sftp != null) {
            sftp.close();
        }
    }

    private Map<String, String> restSettings() throws IOException {
        if (rest == null) {
            rest = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            rest.createContext("/", this::receive);
            rest.start();
        }
        return Map.of(
                "url", "http://localhost:" + rest.getAddress().getPort(), "auth.type", "bearer", "auth.token", secret);
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean known =
                    ("Bearer " + secret).equals(exchange.getRequestHeaders().getFirst("Authorization"));
            // A HEAD request is a check, and delivers nothing.
            if (known && !exchange.getRequestMethod().equals("HEAD")) {
                String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
                arrivals.accept("demo:rest got %s %s %s"
                        .formatted(exchange.getRequestMethod(), exchange.getRequestURI(), body)
                        .strip());
            }
            exchange.sendResponseHeaders(known ? 204 : 401, -1);
        }
    }
}
