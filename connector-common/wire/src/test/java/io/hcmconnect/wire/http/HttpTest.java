package io.hcmconnect.wire.http;

import static io.hcmconnect.wire.http.Stub.raw;
import static io.hcmconnect.wire.http.Stub.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.hcmconnect.engine.paging.BackgroundThreads;
import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.wire.soap.SoapReply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class HttpTest {
    private static final ReplyHandler<String> DATA =
            reply -> new String(reply.data().readAllBytes(), UTF_8);
    private static final Stub.Answer CUT_OFF = raw("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n<a>half");

    private final Http http = Stub.client();

    @AfterEach
    void close() {
        http.close();
    }

    private static ConnectorException failure(Http http, Request request) {
        ConnectorException failure = catchThrowableOfType(ConnectorException.class, () -> http.call(request, DATA));
        assertThat(failure).isNotNull().hasMessageNotContaining("hush");
        return failure;
    }

    private static Request write(Stub stub) {
        return Request.form(stub.uri(), Map.of("a", "b &c"));
    }

    private static byte[] gzip(byte[] bytes, int times) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            for (int i = 0; i < times; i++) {
                out.write(bytes);
            }
        }
        return packed.toByteArray();
    }

    @Test
    void repeatsAReadAfterEveryPassingFailure() throws IOException {
        try (Stub stub =
                        new Stub(reply(503, ""), raw(""), CUT_OFF, reply(200, "<html>Back soon"), reply(200, "whole"));
                Http patient = Stub.client("http.retries", "4")) {
            assertThat(patient.call(Request.get(stub.uri()), DATA)).isEqualTo("whole");
            assertThat(patient.requestCount()).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "400,REFUSED,1",
        "401,AUTHENTICATION,1",
        "403,PERMISSION,1",
        "404,VERSION,1",
        "302,UNAVAILABLE,1",
        "429,THROTTLED,3",
        "500,UNAVAILABLE,3"
    })
    void classifiesAStatusAndFollowsNoRedirect(int status, Kind kind, int attempts) throws IOException {
        try (Stub stub = new Stub(reply(status, "hush", "Location: /elsewhere?token=hush"))) {
            assertThat(failure(http, Request.get(stub.uri())).kind()).isEqualTo(kind);
            assertThat(stub.requests).hasSize(attempts);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            200 | <?xml version='1.0'?> <!-- notice --> <html/> | HTML page
            503 | <!DOCTYPE html><p>Back soon | HTML page
            502 | <error>gateway | HTTP 502
            200 | fine | expected data
            500 | <Fault xmlns='http://schemas.xmlsoap.org/soap/envelope/'><faultstring>Invalid ID</faultstring></Fault> | Invalid ID
            """)
    void tellsASoapFaultFromWhatIsNotSoap(int status, String body, String message) throws IOException {
        try (Stub stub = new Stub(reply(status, body))) {
            assertThatThrownBy(() -> http.call(
                            write(stub), reply -> SoapReply.read(reply).body()))
                    .hasMessageContaining(message);
        }
    }

    @Test
    void repeatsAWriteOnlyIfItWasTurnedAway() throws IOException {
        try (Stub stub = new Stub(reply(429, ""), raw(""), reply(200, "twice"))) {
            assertThat(failure(http, write(stub)))
                    .isNotInstanceOf(NotSentException.class)
                    .hasMessageContaining("broke");
            assertThat(stub.requests).hasSize(2).allMatch(request -> request.endsWith("a=b%20%26c"));
        }
    }

    @Test
    void aClosedPortMeansNotSent() throws IOException {
        try (Socket bound = new Socket()) {
            bound.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            URI uri = URI.create("http://127.0.0.1:" + bound.getLocalPort());
            assertThat(failure(http, Request.of("POST", uri)))
                    .isInstanceOf(NotSentException.class)
                    .hasMessageContaining("refused");
            assertThat(http.requestCount()).isZero();
        }
    }

    @Test
    void aCutOffBodyFailsEvenIfTheHandlerHidesIt() throws IOException {
        try (Stub stub = new Stub(CUT_OFF)) {
            assertThatThrownBy(() -> http.call(write(stub), reply -> catchThrowable(reply::text)))
                    .hasMessageContaining("cut off");
        }
    }

    @Test
    void givesUpWhenAskedToWaitTooLong() throws IOException {
        String date = "Date: Sun, 01 Mar 2026 10:00:00 GMT";
        try (Stub stub = new Stub(
                reply(429, "", "Retry-After: 0"), reply(503, "", date, "Retry-After: Sun, 01 Mar 2026 12:00:00 GMT"))) {
            assertThat(failure(http, Request.get(stub.uri())).kind()).isEqualTo(Kind.UNAVAILABLE);
            assertThat(stub.requests).hasSize(2);
            assertThat(http.call(Request.get(stub.uri()), Reply::date)).contains(Instant.parse("2026-03-01T10:00:00Z"));
        }
    }

    @Test
    void unzipsAndRefusesACutOffOrExplosiveArchive() throws IOException {
        byte[] packed = gzip("Zoë".getBytes(UTF_8), 1);
        String encoding = "Content-Encoding: gzip";
        try (Stub stub = new Stub(
                reply(200, packed, encoding),
                reply(200, Arrays.copyOf(packed, packed.length - 3), encoding),
                reply(200, gzip(new byte[1 << 20], 34), encoding))) {
            assertThat(http.call(write(stub), DATA)).isEqualTo("Zoë");
            assertThat(failure(http, write(stub)).kind()).isEqualTo(Kind.INCOMPLETE);
            assertThat(failure(http, write(stub)).kind()).isEqualTo(Kind.LIMIT);
        }
    }

    @Test
    void aReplyThatIsNotCompressedCanBeOfAnySize() throws IOException {
        try (Stub stub = new Stub(reply(200, new byte[34 << 20]))) {
            long size = http.call(write(stub), reply -> reply.data().transferTo(OutputStream.nullOutputStream()));
            assertThat(size).isEqualTo(34 << 20);
        }
    }

    @ParameterizedTest
    @CsvSource({"<a/>", "text"})
    void endsASchemaOfEndlessTagsOrBytes(String piece) throws IOException {
        Stub.Answer endless = client -> {
            raw("HTTP/1.1 200 OK\r\n\r\n").write(client);
            Stub.Answer block = raw(piece.repeat(10_000));
            while (true) {
                block.write(client);
            }
        };
        try (Stub stub = new Stub(endless)) {
            ReplyHandler<Long> schema = reply -> reply.asSchema().data().transferTo(OutputStream.nullOutputStream());
            ConnectorException failure =
                    catchThrowableOfType(ConnectorException.class, () -> http.call(Request.get(stub.uri()), schema));

            assertThat(failure.kind()).isEqualTo(Kind.LIMIT);
            assertThat(failure).hasMessageContainingAll("The schema", "a third of the heap");
        }
    }

    @Test
    void endsSilenceAndATrickle() throws IOException {
        Stub.Answer trickle = client -> {
            raw("HTTP/1.1 200 OK\r\n\r\n").write(client);
            while (true) {
                raw("x").write(client);
            }
        };
        try (Stub silent = new Stub(Stub.silence());
                Stub slow = new Stub(trickle);
                Http hasty = Stub.client("http.readTimeout", "50ms");
                Http strict = Stub.client("http.bodyTimeout", "50ms")) {
            assertThat(failure(hasty, write(silent))).hasMessageContaining("http.readTimeout");
            assertThat(failure(strict, write(slow))).hasMessageContaining("http.bodyTimeout");
        }
    }

    @Test
    void anInterruptAbortsTheRequest() throws Exception {
        CountDownLatch arrived = new CountDownLatch(1);
        try (Stub stub = new Stub(client -> {
            arrived.countDown();
            Stub.silence().write(client);
        })) {
            FutureTask<ConnectorException> call = new FutureTask<>(() -> failure(http, Request.get(stub.uri())));
            Thread worker = BackgroundThreads.start(call);
            arrived.await();
            worker.interrupt();
            assertThat(call.get().kind()).isEqualTo(Kind.INTERRUPTED);
        }
    }

    @Test
    void reusesTheConnection() throws IOException {
        Stub.Answer chunked = raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n0\r\n\r\n");
        try (Stub stub = new Stub(client -> {
            chunked.write(client);
            Stub.readRequest(client);
            reply(200, "same connection").write(client);
        })) {
            assertThat(http.call(write(stub), Reply::status)).isEqualTo(200);
            assertThat(http.call(write(stub), DATA)).isEqualTo("same connection");
        }
    }

    @Test
    void throttlingLowersTheCapWhichThenRecovers() throws IOException {
        try (Stub stub = new Stub(reply(429, ""), reply(200, "ok"))) {
            http.call(Request.get(stub.uri()), DATA);
            assertThat(http.currentConcurrency()).isEqualTo(2);
            for (int i = 0; i < 30; i++) {
                http.call(Request.get(stub.uri()), DATA);
            }
            assertThat(http.currentConcurrency()).isEqualTo(4);
        }
    }

    @Test
    void holdsOtherThreadsAtTheCapButNotAHandlersOwnCall() throws Exception {
        Stub.Answer whole = reply(200, gzip("ok".getBytes(UTF_8), 1), "Content-Encoding: gzip");
        try (Stub stub = new Stub(reply(200, "ok"), whole);
                Http narrow = Stub.client("http.concurrency", "1")) {
            Request request = Request.get(stub.uri());
            FutureTask<String> other = new FutureTask<>(() -> narrow.call(request, DATA));
            narrow.call(request, reply -> {
                // This one leaves early, as its reply has arrived whole. The outer one keeps its place.
                narrow.call(request, DATA);
                Thread thread = BackgroundThreads.start(other);
                while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
                    Thread.yield();
                }
                assertThat(stub.requests).hasSize(2);
                return narrow.call(request, DATA);
            });
            assertThat(other.get()).isEqualTo("ok");
        }
    }

    @Test
    void echoesCookiesOnlyWithinTheirSession() throws IOException {
        try (Stub stub =
                new Stub(reply(200, "", "Set-Cookie: id=7; Path=/; HttpOnly", "Set-Cookie: route=b; Max-Age=60"))) {
            Cookies session = new Cookies();
            http.call(Request.get(stub.uri()).cookies(session), DATA);
            http.call(Request.get(stub.uri()).cookies(session), DATA);
            http.call(Request.get(stub.uri()), DATA);
            assertThat(stub.requests.get(1)).contains("Cookie: id=7; route=b\r\n");
            assertThat(stub.requests.get(2)).doesNotContain("Cookie");
        }
    }

    @Test
    void signsInToAProxy() throws IOException {
        try (Stub service = new Stub(reply(500, ""));
                Stub proxy = new Stub(reply(407, "", "Proxy-Authenticate: Basic realm=\"p\""), reply(200, "proxied"));
                Http proxied = Stub.client(
                        "http.proxy",
                        "http://127.0.0.1:" + proxy.port(),
                        "http.proxyUsername",
                        "u",
                        "http.proxyPassword",
                        "p")) {
            assertThat(proxied.call(write(service), DATA)).isEqualTo("proxied");
            assertThat(proxy.requests.get(1)).contains("Proxy-Authorization: Basic dTpw");
        }
    }

    @Test
    void aRefusedTunnelMeansNotSent() throws IOException {
        try (Stub proxy = new Stub(reply(407, "", "Proxy-Authenticate: Basic realm=\"p\""));
                Http proxied = Stub.client("http.proxy", "127.0.0.1:" + proxy.port())) {
            assertThat(failure(proxied, Request.of("POST", URI.create("https://127.0.0.1:" + proxy.port()))))
                    .isInstanceOf(NotSentException.class)
                    .hasMessageContaining("http.proxyPassword");
        }
    }

    @Test
    void refusesBadSettingsAndHeadersWithoutQuotingThem() {
        assertThatThrownBy(() -> Stub.client("http.proxy", "http://u:hush@127.0.0.1:1"))
                .hasMessageContaining("http.proxy")
                .hasMessageNotContaining("hush");
        assertThatThrownBy(() -> Request.get(URI.create("http://127.0.0.1")).bearer(new Secret("hush\r\nX: y")))
                .hasMessageContaining("Authorization")
                .hasMessageNotContaining("hush");
    }

    @ParameterizedTest
    @CsvSource({
        "https://A.example:443/x,true",
        "https://a.example:444,false",
        "http://a.example:443,false",
        "https://a.example@b.example,false",
        "/x,false"
    })
    void comparesOrigins(URI other, boolean same) {
        assertThat(Origin.same(URI.create("https://a.example/y"), other)).isEqualTo(same);
    }

    @Test
    void aCheckBlamesTheSubjectThatTheFailurePointsAt() throws IOException {
        try (Stub stub = new Stub(reply(401, ""))) {
            Checklist check = new Checklist(stub.uri())
                    .step(Checklist.VERSION, () -> http.call(Request.get(stub.uri()), DATA))
                    .step(Checklist.CREDENTIALS, () -> "unreached")
                    .step(Checklist.PERMISSION, () -> "unreached");
            assertThat(check.findings())
                    .map(finding -> finding.subject() + " " + finding.status())
                    .containsExactly(
                            "host PASSED",
                            "TLS SKIPPED",
                            "version SKIPPED",
                            "credentials FAILED",
                            "permission SKIPPED");
        }
    }

    @ParameterizedTest
    @CsvSource({"429,ALWAYS", "503,UNTIL_SECOND_BREAK"})
    void waitsAsLongAsItIsAskedTo(int status, RetryPolicy retryPolicy) throws IOException {
        SkippingTimer timer = new SkippingTimer();
        try (Stub stub = new Stub(reply(status, "", "Retry-After: 30"), reply(200, "ok"));
                Http client = Stub.client(timer)) {
            assertThat(client.call(Request.get(stub.uri()).retryPolicy(retryPolicy), DATA))
                    .isEqualTo("ok");
            assertThat(timer.elapsed()).isEqualTo(Duration.ofSeconds(30));
        }
    }

    @Test
    void theNextCallWaitsOutAPauseThatNoRetryUsed() throws IOException {
        SkippingTimer timer = new SkippingTimer();
        try (Stub stub = new Stub(reply(429, "", "Retry-After: 30"), reply(200, "ok"));
                Http client = Stub.client(timer, "http.retries", "0")) {
            assertThat(failure(client, Request.get(stub.uri())).kind()).isEqualTo(Kind.THROTTLED);
            assertThat(timer.elapsed()).isZero();

            assertThat(client.call(Request.get(stub.uri()), DATA)).isEqualTo("ok");
            assertThat(timer.elapsed()).isCloseTo(Duration.ofSeconds(30), Duration.ofMillis(1));
        }
    }

    @Test
    void aCallThatAwaitsItsTurnAlsoWaitsOutAnothersPause() throws Exception {
        SkippingTimer timer = new SkippingTimer();
        try (Stub stub = new Stub(reply(429, "", "Retry-After: 30"), reply(200, "ok"));
                Http client = Stub.client(timer, "http.retries", "0", "http.concurrency", "1")) {
            Request request = Request.get(stub.uri());
            FutureTask<Duration> other = new FutureTask<>(() -> client.call(request, reply -> timer.elapsed()));

            assertThatThrownBy(() -> client.call(request, reply -> {
                        Thread thread = BackgroundThreads.start(other);
                        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
                            Thread.yield();
                        }
                        throw reply.failure();
                    }))
                    .hasMessageContaining("429");

            assertThat(other.get()).isGreaterThanOrEqualTo(Duration.ofSeconds(30));
        }
    }

    @Test
    void givesUpAtTheSecondBreakIfTheCallerCanAskForLess() throws IOException {
        try (Stub stub = new Stub(reply(503, ""), CUT_OFF, reply(429, ""), raw(""), reply(200, "late"));
                Http patient = Stub.client("http.retries", "9")) {
            assertThat(failure(patient, Request.get(stub.uri()).retryPolicy(RetryPolicy.UNTIL_SECOND_BREAK)))
                    .matches(RetryPolicy::isBreak);
            assertThat(stub.requests).hasSize(4);
        }
    }

    @Test
    void theLibrarysDebugLogHoldsNoCredentialsAndNoData() throws IOException {
        Logger log = Logger.getLogger("org.apache.hc");
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        StreamHandler handler = new StreamHandler(lines, new SimpleFormatter());
        handler.setLevel(Level.ALL);
        log.setLevel(Level.ALL);
        log.addHandler(handler);
        try (Stub stub = new Stub(reply(200, "private-reply", "Set-Cookie: id=private-cookie"))) {
            http.call(
                    Request.form(stub.uri(), Map.of("password", "private-form")).bearer(new Secret("private-token")),
                    DATA);
        } finally {
            log.removeHandler(handler);
            log.setLevel(null);
            handler.close();
        }

        assertThat(lines.toString(UTF_8)).contains("127.0.0.1").doesNotContain("private-", "hush", "/data");
    }
}
