package io.hcmconnect.benchmarks.deliver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hcmconnect.benchmarks.pages.PageServer;
import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.engine.json.JsonTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A first load of users, with their managers, into a SCIM service that takes 100 ms a call. */
public final class ScimUsers implements AutoCloseable {
    private static final Duration LATENCY = Duration.ofMillis(100);
    private static final int REPORTS = 8;
    private static final Pattern LOOKUP = Pattern.compile("filter=(\\w+) eq \"([^\"]*)\"");
    private static final String FLOW = """
            name: users-%1$s
            source: {file: staff.csv, columns: [externalId, userName, title, manager], key: externalId}
            target: {connection: service-%1$s.yaml, object: User, action: upsert}
            """;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, JsonNode> users = new ConcurrentHashMap<>();
    private final LongAccumulator firstCall = new LongAccumulator(Math::min, Long.MAX_VALUE);
    private final LongAccumulator lastReply = new LongAccumulator(Math::max, Long.MIN_VALUE);
    private final HttpServer server = PageServer.onLoopback();

    private record Delivered(double seconds, Map<String, JsonNode> users) {}

    private ScimUsers() throws IOException {
        server.setExecutor(threads);
        server.createContext("/Users", this::serve);
        server.start();
    }

    public static List<Suite> suites() {
        return List.of(new Suite("deliver-scim", ScimUsers::measure));
    }

    private static void measure(Bench bench) throws Exception {
        int count = bench.size(200, 30);
        Files.writeString(
                bench.file("staff.csv"),
                IntStream.range(0, count)
                        .mapToObj(id ->
                                "%1$d,user%1$d,Title %1$d,%2$s\n".formatted(id, id == 0 ? "" : (id - 1) / REPORTS))
                        .collect(Collectors.joining("", "externalId,userName,title,manager\n", "")));
        Delivered serial = deliver(bench, "1", Map.of("http.concurrency", "1"));
        long linked = serial.users().values().stream()
                .filter(user -> user.findValue("manager") != null)
                .count();
        if (serial.users().size() != count || linked != count - 1) {
            throw new IllegalStateException(
                    "The service has " + serial.users().size() + " users, and " + linked + " links.");
        }
        LaneTimes.report(
                bench,
                "SCIM, with managers",
                count,
                serial.seconds(),
                secondsBeside(serial, deliver(bench, "default", Map.of())),
                secondsBeside(serial, deliver(bench, "16", Map.of("http.concurrency", "16"))));
    }

    private static double secondsBeside(Delivered serial, Delivered ours) {
        if (!ours.users().equals(serial.users())) {
            throw new IllegalStateException("The service holds other users after calls that came at once.");
        }
        return ours.seconds();
    }

    private static Delivered deliver(Bench bench, String name, Map<String, String> more) throws Exception {
        try (ScimUsers service = new ScimUsers()) {
            Map<String, String> settings = new HashMap<>(more);
            settings.put("connector", "scim");
            settings.put(
                    "url", "http://127.0.0.1:" + service.server.getAddress().getPort());
            bench.connection("service-" + name + ".yaml", settings);
            Path flow = Files.writeString(bench.file("flow-" + name + ".yaml"), FLOW.formatted(name));
            bench.hcm("run", flow).run();
            return new Delivered((service.lastReply.get() - service.firstCall.get()) / 1e9, Map.copyOf(service.users));
        }
    }

    /** It takes no PATCH, so a report who overtook their manager would fail the run. */
    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            firstCall.accumulate(System.nanoTime());
            Thread.sleep(LATENCY.toMillis());
            boolean creates = exchange.getRequestMethod().equals("POST");
            byte[] reply =
                    JsonTrees.write(creates ? create(exchange) : find(exchange)).bytes();
            lastReply.accumulate(System.nanoTime());
            exchange.getResponseHeaders().set("Content-Type", "application/scim+json");
            exchange.sendResponseHeaders(creates ? 201 : 200, reply.length);
            exchange.getResponseBody().write(reply);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private JsonNode create(HttpExchange exchange) throws IOException {
        ObjectNode user = (ObjectNode) JsonTrees.mapper().readTree(exchange.getRequestBody());
        String id = "id-" + user.path("externalId").asText();
        if (users.putIfAbsent(id, user.put("id", id)) != null) {
            throw new IllegalStateException(id + " came twice.");
        }
        return user;
    }

    private JsonNode find(HttpExchange exchange) {
        Matcher lookup = LOOKUP.matcher(exchange.getRequestURI().getQuery());
        if (!lookup.find()) {
            throw new IllegalArgumentException("No lookup: " + exchange.getRequestURI());
        }
        List<JsonNode> found = users.values().stream()
                .filter(user -> user.path(lookup.group(1)).asText().equals(lookup.group(2)))
                .toList();
        ObjectNode list = JsonTrees.object().put("totalResults", found.size());
        list.putArray("Resources").addAll(found);
        return list;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
