package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConcurrentDeliveryTest extends OnAWorkbench {
    private static final String FLOW = """
            name: staff
            source: {file: in.csv, columns: [id, name], key: id}
            skipUnchanged: true
            target: {rest: service, method: PUT, path: "people/{id}"}
            """;
    private static final List<Integer> ALL =
            IntStream.rangeClosed(1, 100).boxed().toList();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Integer> taken = new CopyOnWriteArrayList<>();
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger underWay = new AtomicInteger();
    private final AtomicInteger mostUnderWay = new AtomicInteger();
    private volatile IntUnaryOperator status = id -> 200;
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
        bench.endpoints.put(
                "service",
                Map.of("url", "http://127.0.0.1:" + server.getAddress().getPort(), "http.retries", "0"));
        bench.write("in.csv", ALL.stream().map(id -> id + ",Ada\n").collect(Collectors.joining("", "id,name\n", "")));
    }

    @AfterEach
    void stop() {
        server.stop(0);
        threads.shutdownNow();
    }

    @Test
    void fourCallsOverlapAndNoMore() {
        CountDownLatch together = new CountDownLatch(4);
        status = id -> {
            if (id > 1) {
                together.countDown();
                return Uninterruptibles.awaitUninterruptibly(together, Duration.ofSeconds(20)) ? 200 : 401;
            }
            return 200;
        };

        assertThat(bench.run(FLOW).delivered()).isEqualTo(100);
        assertThat(taken).containsExactlyInAnyOrderElementsOf(ALL);
        assertThat(mostUnderWay).hasValue(4);
    }

    @Test
    void eachRecordKeepsItsOwnOutcome() {
        status = id -> id % 10 == 0 ? 422 : id % 17 == 0 ? 500 : 200;
        assertThat(bench.run(FLOW).parked()).isEqualTo(15);

        status = id -> 200;
        assertThat(bench.run(FLOW).delivered()).isEqualTo(15);
        assertThat(taken).containsExactlyInAnyOrderElementsOf(ALL);
    }

    @Test
    void whatArrivedBeforeTheTargetFailedIsNotSentAgain() {
        status = id -> id == 40 ? 401 : 200;
        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("401");

        status = id -> 200;
        bench.run(FLOW);
        assertThat(taken).containsExactlyInAnyOrderElementsOf(ALL);
    }

    @Test
    void refusedCredentialsAreTriedOnce() {
        status = id -> 401;

        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("401");
        assertThat(requests).hasValue(1);
    }

    @Test
    void aLongSeriesOfBadRecordsDoesNotStopTheOthers() {
        status = id -> id >= 20 && id < 50 ? 500 : 200;

        assertThat(bench.run(FLOW).delivered()).isEqualTo(70);
    }

    @Test
    void rowsWithoutAKeyGoInTheirOrder() {
        bench.run(FLOW.replace(", key: id", ""));

        assertThat(taken).isEqualTo(ALL);
        assertThat(mostUnderWay).hasValue(1);
    }

    @Test
    void aSortedSourceGoesInItsOrder() {
        MemoryAccounts accounts = new MemoryAccounts();
        ALL.forEach(id -> accounts.account("%03d".formatted(id)));
        bench.connections.put("accounts", accounts);

        bench.run("""
                name: sorted
                source: {connection: accounts, object: Account, orderBy: id}
                target: {rest: service, method: PUT, path: "people/{id}"}
                """);

        assertThat(taken).isEqualTo(ALL);
        assertThat(mostUnderWay).hasValue(1);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.incrementAndGet();
            mostUnderWay.accumulateAndGet(underWay.incrementAndGet(), Math::max);
            int id = Integer.parseInt(exchange.getRequestURI().getPath().substring("/people/".length()));
            int answer = status.applyAsInt(id);
            if (answer == 200) {
                taken.add(id);
            }
            underWay.decrementAndGet();
            exchange.sendResponseHeaders(answer, -1);
        }
    }
}
