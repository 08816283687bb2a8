package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.result.Document;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ReceiptTest extends Served {
    @Test
    void anUnknownIdIsCountedApartAndKeptAsAWarning() {
        String run = operator.post("/api/flows/staff/resend", "{'ids':['001','999']}")
                .is(207)
                .at("/receipts/0/run");

        Client.Answer receipt = operator.get("/api/runs/" + run);

        assertThat(receipt.at("/counts/created")).isEqualTo("1");
        assertThat(receipt.at("/counts/notFound")).isEqualTo("1");
        assertThat(receipt.at("/counts/parked")).isEqualTo("0");
        assertThat(receipt.at("/warnings/0")).startsWith("999 was not sent.");
    }

    @Test
    void whatIsNotReadyIsCountedAsWaiting() throws IOException {
        write("staff.yaml", FLOW + "once: true\nwaitUntil: name == 'Ada'\n");

        Client.Answer job = operator.post("/api/flows/staff/runs", "").is(200);

        assertThat(job.at("/receipts/0/counts/waiting")).isEqualTo("1");
        assertThat(job.at("/receipts/0/counts/filtered")).isEqualTo("0");
    }

    @Test
    void peopleAreNamedByEmployeeIdWhereTheKeyIsOpaque() throws IOException {
        write("staff.yaml", FLOW.replace("name: name", "name: required(name)"));
        staff.people.put("003", "");
        staff.tamper = items -> items.map(Document.class::cast)
                .map(person -> new Document(person.key().map(id -> "wid" + id), person.json()));

        assertThat(operator.post("/api/flows/staff/runs", "").is(207).each("/parked", "/name"))
                .containsExactly("003");
        assertThat(operator.get("/api/flows/staff/parked").each("/records", "/name"))
                .containsExactly("003");
        assertThat(operator.get("/api/flows/staff/why?key=wid003").each("/answers", "/name"))
                .containsExactly("003");
    }

    @Test
    void aRunThatDiedHasNoCounts() {
        server().api()
                .store()
                .record(Receipt.empty(
                        "staff", Receipt.Kind.ONE_OFF, Trigger.schedule(), Receipt.Status.RUNNING, Instant.EPOCH));

        Client.Answer receipt = operator.get("/api/runs/1");

        assertThat(receipt.at("/status")).isEqualTo("died");
        assertThat(receipt.json().has("counts")).isFalse();
        assertThat(receipt.at("/summary")).contains("unknown");
    }
}
