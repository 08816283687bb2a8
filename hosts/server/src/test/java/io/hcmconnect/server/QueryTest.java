package io.hcmconnect.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest extends Served {
    private static final String EVERYONE = "{'connection':'hr.yaml','object':'Person'%s}";

    @Test
    void recordsComeOneALine() {
        String query = EVERYONE.formatted(",'where':'id in :ids','params':{'ids':['001']}");

        assertThat(builder.post("/api/query", query).is(200).text()).isEqualTo("{\"id\":\"001\",\"name\":\"Ada\"}\n");
        assertThat(builder.post("/api/query/plan", query).at("/requests/0/body"))
                .isEqualTo("id in ('001')");
    }

    @Test
    void aFilterThatWouldNotApplyIsRefused() {
        for (String more : List.of(",'whre':'id = 1'", ",'params':{'ids':['001']}", ",'where':''")) {
            builder.post("/api/query", EVERYONE.formatted(more)).is(400);
        }
        assertThat(staff.reads).hasValue(0);
    }

    @Test
    void anEarlyFailureOrRejectionIsAnError() {
        staff.tamper = items -> Stream.concat(items, Stream.of(Rejected.of("003", "Unreadable.")));
        assertThat(builder.post("/api/query", EVERYONE.formatted("")).is(502).at("/error"))
                .contains("003: Unreadable.");

        staff.goDown();
        assertThat(builder.post("/api/query", EVERYONE.formatted("")).is(502).at("/error"))
                .isEqualTo("The tenant is down.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLateFailureOrRejectionCutsTheStream(boolean failure) throws IOException {
        IntStream.range(1000, 9000).forEach(i -> staff.people.put("" + i, "Somebody"));
        staff.tamper = items -> items.map(item -> {
            if (!item.toString().contains("8000")) {
                return item;
            } else if (failure) {
                throw Staff.down();
            }
            return Rejected.of("8000", "Unreadable.");
        });
        String query = EVERYONE.formatted("").replace('\'', '"');

        assertThatThrownBy(() -> builder.send("POST", "/api/query", query)).isInstanceOf(UncheckedIOException.class);
        assertThat(raw("HTTP/1.1", query)).containsPattern("\n! .*" + (failure ? "down" : "8000"));
        assertThat(raw("HTTP/1.0", query))
                .containsPattern("^HTTP/1.. 502")
                .contains(failure ? "down" : "8000")
                .doesNotContain("Somebody");
    }

    @Test
    void overHttp10AnAnswerStatesItsLength() throws IOException {
        IntStream.range(1000, 9000).forEach(i -> staff.people.put("" + i, "Somebody"));
        String lines = builder.post("/api/query", EVERYONE.formatted("")).text();

        assertThat(raw("HTTP/1.0", EVERYONE.formatted("").replace('\'', '"')))
                .contains("Content-Length: " + lines.getBytes(UTF_8).length + "\r\n")
                .endsWith("\r\n\r\n" + lines);
    }

    @Test
    void aLackOfMemoryEndsTheStreamAsAFailure() throws IOException {
        IntStream.range(1000, 9000).forEach(i -> staff.people.put("" + i, "Somebody"));
        staff.tamper = items -> items.map(item -> {
            if (item.toString().contains("8000")) {
                throw new OutOfMemoryError();
            }
            return item;
        });

        assertThat(raw("HTTP/1.0", EVERYONE.formatted(",'envelope':true").replace('\'', '"'))
                        .lines())
                .last()
                .asString()
                .startsWith("! ");
    }

    @Test
    void anEnvelopeTellsRecordsFromRejections() {
        staff.tamper = items ->
                Stream.concat(items.limit(1), Stream.of(Rejected.of("003", "Unreadable."), Notice.of("Mind.")));

        assertThat(builder.post("/api/query", EVERYONE.formatted(",'envelope':true"))
                        .is(200)
                        .text()
                        .replace('"', '\'')
                        .lines())
                .containsExactly(
                        "{'record':{'id':'001','name':'Ada'}}",
                        "{'rejected':{'key':'003','reason':'Unreadable.'}}",
                        "{'notice':'Mind.'}",
                        "{'end':{'records':1,'rejected':1,'complete':false}}");
    }

    /** Some proxies ask in HTTP/1.0, where a cut connection looks like the end of the body. */
    private String raw(String version, String query) throws IOException {
        try (Socket socket =
                new Socket(server().address().getHost(), server().address().getPort())) {
            socket.getOutputStream()
                    .write(String.join(
                                    "\r\n",
                                    "POST /api/query " + version,
                                    "Host: " + server().address().getAuthority(),
                                    "Authorization: " + builder.headers().get("Authorization"),
                                    "Content-Type: application/json",
                                    "Content-Length: " + query.length(),
                                    "",
                                    query)
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
