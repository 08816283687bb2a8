package io.hcmconnect.tenants.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** An HTTP server on 127.0.0.1 that hands each request to a function, on a thread of its own. */
public final class LoopbackServer implements AutoCloseable {
    static final String MAINTENANCE_PATH = "/maintenance";

    private static final System.Logger LOG = System.getLogger(LoopbackServer.class.getName());

    static {
        // Without this, Nagle's algorithm and delayed ACKs add 40 ms to every small reply.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer http;
    private final ServerOptions options;
    private final Function<Request, Reply> service;
    private final Faults faults = new Faults();
    private final RequestLog requests = new RequestLog();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "simulated-tenant");
        thread.setDaemon(true);
        return thread;
    });

    private LoopbackServer(ServerOptions options, Function<Request, Reply> service) throws IOException {
        this.options = options;
        this.service = service;
        options.faults().stream().sorted().forEach(fault -> fault.addTo(faults));
        http = HttpServer.create(
                new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), options.port()), 256);
        http.setExecutor(threads);
        http.createContext("/", this::serve);
    }

    /** Starts serving. A service that throws gives a 500 in plain text, and the exception is logged. */
    public static LoopbackServer start(ServerOptions options, Function<Request, Reply> service) {
        try {
            LoopbackServer server = new LoopbackServer(options, service);
            server.http.start();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen on port " + options.port() + ": " + e.getMessage(), e);
        }
    }

    /** Scheme, host and port, with no trailing slash. */
    public URI url() {
        return URI.create("http://127.0.0.1:" + http.getAddress().getPort());
    }

    public Faults faults() {
        return faults;
    }

    public RequestLog requests() {
        return requests;
    }

    /** Drops every connection, stalled ones too, and waits for the threads to end. */
    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
        try {
            threads.awaitTermination(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** An exception that leaves here makes the JDK's server drop the connection, which is how faults do it. */
    private void serve(HttpExchange exchange) throws IOException {
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(exchange.getRequestHeaders());
        byte[] body = exchange.getRequestBody().readAllBytes();
        Request request = new Request(exchange.getRequestMethod(), exchange.getRequestURI(), headers, body);
        boolean gzip =
                options.gzip() && request.header("Accept-Encoding").orElse("").contains("gzip");
        Transmission transmission = new Transmission(exchange, gzip);
        requests.begin(request);
        try {
            Transmission.pause(options.latency());
            transmission.send(faults.next(request).orElse(null), () -> process(request));
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.ERROR, "The simulated tenant failed while answering " + request, e);
            throw e;
        } finally {
            // Before the last byte leaves, so that a client's next request never overlaps this one in the counts.
            requests.end();
        }
        transmission.finish();
    }

    private Reply process(Request request) {
        if (request.path().equals(MAINTENANCE_PATH)) {
            return ((Fault.Answer) Fault.html(200)).reply();
        }
        try {
            return service.apply(request);
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.ERROR, "The simulated tenant failed on " + request, e);
            return Reply.of(500, Reply.TEXT, "The simulated tenant failed: " + e);
        }
    }
}
