package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.tenants.server.LoopbackServer;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.server.ServerOptions;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/**
 * Stands before a service whose clock stands still. It passes each distinct request on once, and from then on answers
 * with the same bytes, still compressed.
 */
final class Replay implements AutoCloseable {
    private static final Set<String> PER_HOP = Set.of("connection", "content-length", "transfer-encoding");

    /** What differs from trial to trial: the seconds of the time that a client reckons the service has, and a batch's boundaries. */
    private static final Pattern VARYING =
            Pattern.compile("(T\\d\\d(?::|%3A)\\d\\d)(?::|%3A)[\\d.]+|(?:batch|changeset)_[\\w-]+");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, Reply> recorded = new ConcurrentHashMap<>();
    private final AtomicLong passedOn = new AtomicLong();
    private final AtomicLong rows = new AtomicLong();
    private final URI service;
    private final LoopbackServer front;

    /** Needs {@code jdk.httpclient.allowRestrictedHeaders=host}, so that the service's links lead back here. */
    Replay(URI service) {
        this.service = service;
        front = LoopbackServer.start(ServerOptions.DEFAULT.withoutGzip(), this::answer);
    }

    URI url() {
        return front.url();
    }

    /** How many requests the service itself has answered since the last call. */
    long takePassedOn() {
        return passedOn.getAndSet(0);
    }

    /** How many written rows have come since the last call. */
    long takeRows() {
        return rows.getAndSet(0);
    }

    private Reply answer(Request request) {
        String body = request.text();
        rows.addAndGet(body.split(Job.Write.KEY, -1).length - 1);
        String key = VARYING.matcher(request + "\n" + body).replaceAll("$1");
        Reply reply = recorded.get(key);
        if (reply == null) {
            reply = passOn(request);
            recorded.put(key, reply);
        }
        return reply;
    }

    private Reply passOn(Request request) {
        passedOn.incrementAndGet();
        HttpRequest.Builder copy = HttpRequest.newBuilder(service.resolve(request.uri()))
                .method(request.method(), HttpRequest.BodyPublishers.ofByteArray(request.body()));
        // Later trials get the recorded sign-in, so its session must outlive a logout.
        boolean logsOut = request.text().contains("logout");
        endToEnd(request.headers()).stream()
                .filter(header -> !(logsOut && header.getKey().equalsIgnoreCase("cookie")))
                .forEach(header -> copy.header(header.getKey(), header.getValue()));
        HttpResponse<byte[]> reply = client.sendAsync(copy.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
        return new Reply(reply.statusCode(), endToEnd(reply.headers().map()), out -> out.write(reply.body()));
    }

    private static List<Map.Entry<String, String>> endToEnd(Map<String, List<String>> headers) {
        return headers.entrySet().stream()
                .filter(header -> !PER_HOP.contains(header.getKey().toLowerCase(Locale.ROOT)))
                .flatMap(header -> header.getValue().stream().map(value -> Map.entry(header.getKey(), value)))
                .toList();
    }

    @Override
    public void close() {
        front.close();
    }
}
