package io.hcmconnect.benchmarks.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves a {@link Service} on loopback. It runs in the JVM of the suites, and so apart from every contender. */
public final class PageServer implements AutoCloseable {
    private final Service service;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger requests = new AtomicInteger();
    private volatile Duration latency = Duration.ZERO;

    private PageServer(Service service, HttpServer server) {
        this.service = service;
        this.server = server;
    }

    /** A server on a free port, yet to be started. */
    public static HttpServer onLoopback() throws IOException {
        // Otherwise a small reply waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        return HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    }

    public static PageServer start(Service service) throws IOException {
        HttpServer server = onLoopback();
        PageServer pages = new PageServer(service, server);
        server.setExecutor(pages.threads);
        server.createContext("/", pages::handle);
        server.start();
        return pages;
    }

    public String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    /** The settings of a connection to it. */
    public Map<String, String> settings() {
        return settings(service.settings(), url());
    }

    /** A vendor's settings, with an address and with credentials that nothing checks. */
    public static Map<String, String> settings(Map<String, String> vendor, String url) {
        Map<String, String> settings = new HashMap<>(vendor);
        settings.putAll(
                Map.of("url", url, "auth.type", "password", "auth.username", "user", "auth.password", "unchecked"));
        return settings;
    }

    /** From now on, every request waits so long for its reply. */
    public void delay(Duration each) {
        latency = each;
    }

    /** How many requests have come since the last call. */
    public int takeRequestCount() {
        return requests.getAndSet(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try {
            requests.incrementAndGet();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Thread.sleep(latency.toMillis());
            service.answer(exchange.getRequestURI(), body).send(exchange);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            System.err.println("No page for " + exchange.getRequestURI().getPath() + ": " + e);
            exchange.sendResponseHeaders(400, -1);
        } finally {
            exchange.close();
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
