package io.hcmconnect.tenants.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LoopbackServerTest {
    private static final String BODY = "0123456789".repeat(100);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final AtomicInteger processed = new AtomicInteger();

    @AutoClose
    private final LoopbackServer server = LoopbackServer.start(ServerOptions.DEFAULT, request -> {
        processed.incrementAndGet();
        return Reply.of(200, Reply.TEXT, BODY);
    });

    @Test
    void compressesForClientsThatAsk() throws Exception {
        HttpRequest request = HttpRequest.newBuilder(server.url())
                .header("Accept-Encoding", "gzip")
                .build();
        try (InputStream in = new GZIPInputStream(
                HTTP.send(request, HttpResponse.BodyHandlers.ofInputStream()).body())) {
            assertThat(in).hasContent(BODY);
        }
    }

    @Test
    void strikesOnlyTheChosenRequest() {
        server.faults().on("page").nth(2, Fault.throttled(Duration.ofSeconds(3)));
        List<HttpResponse<String>> replies = Stream.of("page", "other", "page", "page")
                .map(body -> post(server.url(), body).join())
                .toList();
        assertThat(replies).extracting(HttpResponse::statusCode).containsExactly(200, 200, 429, 200);
        assertThat(replies.get(2).headers().firstValue("Retry-After")).contains("3");
        assertThat(server.requests().containing("page")).hasSize(3);
    }

    @Test
    void dropsConnectionsBeforeAfterAndDuringAReply() {
        List<Integer> counts = new ArrayList<>();
        for (Fault fault : List.of(Fault.reset(), Fault.lostReply(), Fault.cutOff())) {
            server.faults().onAny().once(fault);
            assertThatThrownBy(() -> post(server.url(), "").join()).hasCauseInstanceOf(IOException.class);
            counts.add(processed.get());
        }
        assertThat(counts).containsExactly(0, 1, 2);
    }

    @Test
    void endsAShortBodyCleanlyAndATrickleWhole() {
        server.faults().onAny().nth(1, Fault.shortBody());
        server.faults().onAny().nth(2, Fault.trickle(300, Duration.ofMillis(1)));
        assertThat(post(server.url(), "").join().body()).isEqualTo(BODY.substring(0, 500));
        assertThat(post(server.url(), "").join().body()).isEqualTo(BODY);
    }

    @Test
    void closingEndsAStalledReply() throws Exception {
        server.faults().onAny().once(Fault.stallInBody());
        try (InputStream in = HTTP.send(
                        HttpRequest.newBuilder(server.url()).build(), HttpResponse.BodyHandlers.ofInputStream())
                .body()) {
            assertThat(in.readNBytes(500)).hasSize(500);
            server.close();
            assertThatThrownBy(in::readAllBytes).isInstanceOf(IOException.class);
            assertThat(server.requests().inFlight()).isZero();
        }
    }

    @Test
    void countsConcurrentRequests() {
        Phaser together = new Phaser(3);
        server.faults().onAny().always(Fault.before(together::arriveAndAwaitAdvance));
        Stream.generate(() -> post(server.url(), "")).limit(3).toList().forEach(CompletableFuture::join);
        assertThat(server.requests().peakConcurrency()).isEqualTo(3);
        assertThat(server.requests().inFlight()).isZero();
    }

    @Test
    void startsWithNamedFaults() {
        ServerOptions options = ServerOptions.DEFAULT.withFaults(List.of(NamedFault.named("redirect")));
        try (LoopbackServer down = LoopbackServer.start(options, request -> Reply.empty(204))) {
            String location =
                    post(down.url(), "").join().headers().firstValue("Location").orElseThrow();
            assertThat(post(down.url().resolve(location), "").join().body()).contains("maintenance");
        }
        assertThatThrownBy(() -> NamedFault.named("nope")).hasMessageContaining("cut-off");
    }

    @Test
    void everyNamedFaultIsInTheManual() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("hcm.root"), "docs/reference/simulator.md"));
        assertThat(NamedFault.values())
                .allSatisfy(fault ->
                        assertThat(manual).contains("| `%s` | %s |".formatted(fault.label(), fault.description())));
    }

    @Test
    void servesCannedRepliesInTurn() {
        try (CannedServer canned =
                CannedServer.start().on("page", Reply.of(200, Reply.TEXT, "one"), Reply.of(200, Reply.TEXT, "two"))) {
            assertThat(Stream.generate(() -> post(canned.url(), "page").join().body())
                            .limit(3))
                    .containsExactly("one", "two", "two");
            assertThat(post(canned.url(), "other").join().statusCode()).isEqualTo(404);
        }
    }

    private static CompletableFuture<HttpResponse<String>> post(URI url, String body) {
        return HTTP.sendAsync(
                HttpRequest.newBuilder(url)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
