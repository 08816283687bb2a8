package io.hcmconnect.tenants.server;

import java.net.URI;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Serves fixed replies, such as real captures and schemas. The newest rule that matches wins; with none, the answer is
 * 404.
 */
public final class CannedServer implements AutoCloseable {
    private final Deque<Rule> rules = new ConcurrentLinkedDeque<>();
    private final LoopbackServer server = LoopbackServer.start(ServerOptions.DEFAULT, this::answer);

    private record Rule(Predicate<Request> matches, Function<Request, Reply> reply) {}

    private CannedServer() {}

    public static CannedServer start() {
        return new CannedServer();
    }

    /** Answers requests that {@linkplain Request#contains contain} the text with these replies in turn, then the last. */
    public CannedServer on(String text, Reply first, Reply... later) {
        List<Reply> replies = Stream.concat(Stream.of(first), Stream.of(later)).toList();
        AtomicInteger served = new AtomicInteger();
        return on(
                request -> request.contains(text),
                request -> replies.get(Math.min(served.getAndIncrement(), later.length)));
    }

    public CannedServer on(Predicate<Request> matches, Function<Request, Reply> reply) {
        rules.addFirst(new Rule(matches, reply));
        return this;
    }

    public URI url() {
        return server.url();
    }

    public Faults faults() {
        return server.faults();
    }

    public RequestLog requests() {
        return server.requests();
    }

    @Override
    public void close() {
        server.close();
    }

    private Reply answer(Request request) {
        return rules.stream()
                .filter(rule -> rule.matches().test(request))
                .findFirst()
                .map(rule -> rule.reply().apply(request))
                .orElseGet(() -> Reply.of(404, Reply.TEXT, "No canned reply for " + request));
    }
}
