package io.hcmconnect.benchmarks.deliver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hcmconnect.benchmarks.pages.PageServer;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAccumulator;

/** A service on loopback that accepts every call, and notes what came and when. */
final class Receiver implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Long> firstCall = new CompletableFuture<>();
    private final LongAccumulator lastReply = new LongAccumulator(Math::max, Long.MIN_VALUE);
    private final Duration latency;
    private final String reply;
    private final byte[] schema;
    private final HttpServer server;

    record Call(String path, String body) {}

    /**
     * @param reply the XML that answers each call; empty for status 204
     * @param schema what a GET is given, at once
     */
    Receiver(Duration latency, String reply, byte[] schema) throws IOException {
        this.latency = latency;
        this.reply = reply;
        this.schema = schema;
        server = PageServer.onLoopback();
        // With nothing to wait for, a handover to another thread would only take time from the contender.
        server.setExecutor(latency.isZero() ? null : threads);
        server.createContext("/", this::serve);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Completes with {@link System#nanoTime}. */
    CompletableFuture<Long> firstCall() {
        return firstCall;
    }

    /** From the first call to the last reply. */
    double seconds() {
        return (lastReply.get() - firstCall.join()) / 1e9;
    }

    /** The calls since the last time, in an order that does not depend on when they came. */
    List<Call> takeCalls() {
        List<Call> sorted = calls.stream()
                .sorted(Comparator.comparing(Call::path).thenComparing(Call::body))
                .toList();
        calls.clear();
        return sorted;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (exchange.getRequestMethod().equals("GET")) {
                answer(exchange, schema);
                return;
            }
            firstCall.complete(System.nanoTime());
            calls.add(new Call(
                    exchange.getRequestURI().getPath(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            TimeUnit.MILLISECONDS.sleep(latency.toMillis());
            lastReply.accumulate(System.nanoTime());
            answer(exchange, reply.getBytes(UTF_8));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void answer(HttpExchange exchange, byte[] xml) throws IOException {
        if (xml.length == 0) {
            exchange.sendResponseHeaders(204, -1);
            return;
        }
        exchange.getResponseHeaders().set("Content-Type", "text/xml;charset=UTF-8");
        exchange.sendResponseHeaders(200, xml.length);
        exchange.getResponseBody().write(xml);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
