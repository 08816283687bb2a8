package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuditTest extends Served {
    private List<String> trail(String query) {
        await(() -> !operator.get("/api/audit").each("/entries", "/status").contains(""));
        return operator.get("/api/audit" + query)
                .json()
                .get("entries")
                .valueStream()
                .map(entry -> String.join(
                        " ",
                        entry.get("user").asText(),
                        entry.get("operation").asText(),
                        entry.path("flow").asText("-"),
                        entry.get("details").toString().replace("\"", ""),
                        entry.get("status").asText()))
                .toList();
    }

    @Test
    void changesAndDownloadsAreRecordedWithTheirOutcomeAndOutlastARestart() throws IOException {
        write("out/pay.csv", "id");
        operator.get("/api/flows").is(200);
        builder.post("/api/drafts/check", "{'flow': 'staff', 'text': 'name: x'}");
        operator.post("/api/flows/staff/resend", "{'ids': ['001', '002'], 'reason': 'Ticket 7'}")
                .is(200);
        builder.get("/api/files/content?path=out/pay.csv").is(200);
        builder.post("/api/flows/staff/rename", "{'name': 'hr'}").is(409);
        builder.send("DELETE", "/api/flows/staff", "").is(200);
        start();

        assertThat(trail(""))
                .containsExactly(
                        "builder DELETE /api/flows/{flow} staff {} 200",
                        "builder POST /api/flows/{flow}/rename staff {name:hr} 409",
                        "builder GET /api/files/content - {path:out/pay.csv} 200",
                        "operator POST /api/flows/{flow}/resend staff {reason:Ticket 7,ids:001, 002} 200");
        assertThat(trail("?search=TICKET")).singleElement().asString().contains("resend");
        assertThat(trail("?search=staff&before="
                        + operator.get("/api/audit?limit=1").at("/next")))
                .hasSize(2);
    }

    @Test
    void noPasswordOrFilterIsKept() {
        stranger.post("/api/session", "{'name': 'builder', 'password': '" + PASSWORD + "'}")
                .is(200);
        builder.post(
                "/api/query",
                "{'connection': 'hr.yaml', 'object': 'Person', 'where': 'name = :n', 'params': {'n': 'Ada'}}");

        assertThat(trail("")).containsExactly("builder POST /api/query - {connection:hr.yaml,object:Person} 200");
    }

    @Test
    void whatCannotBeRecordedIsNotDone() {
        server().api().audit().close();

        operator.post("/api/flows/staff/runs", "").is(500);

        assertThat(sent).isEmpty();
    }
}
